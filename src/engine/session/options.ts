/** How to open a driver. It is plain data, so that it can be sent to a child process. */
export interface DriverOptions {
  readonly warehouse: WarehouseChoice;
  readonly localFiles: LocalAccess;
  readonly limits?: Limits;
  /** Makes `rand()` and sampling repeatable. */
  readonly seed?: number;
}

export type WarehouseChoice =
  | { readonly kind: 'lasting'; readonly folder: string }
  /** Starts empty, and is deleted when the driver closes. */
  | { readonly kind: 'throw-away' };

/** Which of this machine's files a statement may reach. */
export type LocalAccess =
  | { readonly kind: 'anywhere'; readonly workingFolder: string }
  /** A relative path is looked for in each folder in turn. LOAD treats `staged` files as if they were in HDFS already. */
  | { readonly kind: 'read-only'; readonly folders: readonly string[]; readonly staged?: true }
  | { readonly kind: 'none' };

/** A statement that passes a limit fails, with nothing changed. Only `spawnDriver` can stop JavaScript that is stuck. */
export interface Limits {
  readonly statementSeconds?: number;
  /** For the whole child process. */
  readonly memoryMegabytes?: number;
}
