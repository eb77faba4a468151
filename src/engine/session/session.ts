import type { Database } from '../../duckdb/database.ts';
import type { Note } from '../../hive/notes.ts';
import type { Settings } from '../../hive/settings.ts';
import type { AnalysisContext, Macro } from '../../planner/analysis/context.ts';
import type { Blobs } from '../../warehouse/blobs.ts';
import { DEFAULT_DATABASE } from '../../warehouse/metastore.ts';
import type { Directory, StoredTable, Warehouse } from '../../warehouse/state.ts';
import type { Progress, ResultColumn, Row } from '../driver.ts';
import type { RowRef, Trace } from '../trace.ts';
import { localText } from './local-text.ts';
import type { LocalAccess } from './options.ts';

/** What lasts from one statement to the next, and ends with the driver. */
export interface Session {
  readonly currentDatabase: string;
  /** In the letter case that USE was given, which is how `current_database()` says it. */
  readonly databaseAsTyped: string;
  readonly settings: Settings;
  /** Under their full names, such as `hivevar:day` and `system:user.name`. */
  readonly variables: ReadonlyMap<string, string>;
  readonly macros: ReadonlyMap<string, Macro>;
  /** The driver keeps these up to date. A command finds them, and changes them, in its warehouse. */
  readonly temporary?: { readonly tables: readonly StoredTable[]; readonly files: Directory };
}

export const NEW_SESSION: Session = {
  currentDatabase: DEFAULT_DATABASE,
  databaseAsTyped: DEFAULT_DATABASE,
  settings: new Map(),
  variables: new Map(),
  macros: new Map(),
};

export interface CommandContext {
  /** The statement as it runs, which spans point into. */
  readonly text: string;
  /** With the session's temporary tables in it, hiding any lasting table of the same name. */
  readonly warehouse: Warehouse;
  /** The same without them. */
  readonly lasting: Warehouse;
  readonly session: Session;
  readonly blobs: Blobs;
  readonly localFiles: LocalAccess;
  /** Starts DuckDB on first use. The driver drops its scratch tables after each statement. */
  readonly openDatabase: () => Promise<Database>;
  readonly traceId: number;
  readonly seed: number;
  /** When the statement started, in milliseconds since 1970. */
  readonly clock: number;
  /** The driver also interrupts DuckDB when this fires. */
  readonly signal: AbortSignal;
  /** Takes the client's rows in batches. Once it returns false, the rest need only be counted. */
  readonly onRows: (rows: readonly Row[], columns: readonly ResultColumn[]) => Promise<boolean>;
  /** A log line sent here shows at once, and is kept in the outcome's log. */
  readonly onProgress: (progress: Progress) => void;
}

/** What a statement did. Whatever is left out is unchanged, or empty. */
export interface CommandResult {
  readonly warehouse?: Warehouse;
  readonly session?: Session;
  readonly columns?: readonly ResultColumn[];
  /** Rows that were not sent through `onRows`. */
  readonly rows?: readonly Row[];
  /** Needed only where rows were counted without being sent. */
  readonly rowCount?: number;
  /** Lines that were not sent through `onProgress`. The driver adds `OK` and the time taken. */
  readonly log?: readonly string[];
  readonly notes?: readonly Note[];
  readonly trace?: Trace;
  readonly explanation?: readonly string[];
  readonly quit?: true;
  /** Runs the same plan again on the same state, sampling one row's path. */
  readonly replay?: (row: RowRef) => Promise<Trace>;
}

/** Runs one kind of statement. It changes nothing itself: the driver commits what it returns. */
export type Command<Syntax> = (syntax: Syntax, context: CommandContext) => CommandResult | Promise<CommandResult>;

export function analysisContext({ warehouse, session, text, localFiles }: CommandContext): AnalysisContext {
  const { currentDatabase, settings, macros } = session;
  return { warehouse, currentDatabase, settings, macros, text, localText: (path) => localText(localFiles, path) };
}
