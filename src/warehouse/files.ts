import { createHash } from 'node:crypto';
import { totalOf } from '../common/lists.ts';
import { HiveError } from '../hive/errors.ts';
import { expandGlob, type Tree } from './glob.ts';
import { baseName, childPath, compareNames, isHidden, namesIn, uriOf } from './paths.ts';
import type { Blob, Directory, LocatedFile, StoredFile, Warehouse } from './state.ts';

export { uriOf } from './paths.ts';

export type Entry = Directory | StoredFile;

export interface LocatedEntry {
  readonly path: string;
  readonly entry: Entry;
}

export function emptyDirectory(modified: number): Directory {
  return { kind: 'directory', entries: new Map(), modified };
}

export function storedFile({ blob, size }: Blob, modified: number): StoredFile {
  return { kind: 'file', blob, size, modified };
}

export function entryAt(warehouse: Warehouse, path: string): Entry | undefined {
  let entry: Entry | undefined = warehouse.root;
  for (const name of namesIn(path)) entry = entry?.kind === 'directory' ? entry.entries.get(name) : undefined;
  return entry;
}

/** What a directory holds, in order of name. */
export function childrenOf({ path, entry }: LocatedEntry): LocatedEntry[] {
  if (entry.kind === 'file') return [];
  const sorted = [...entry.entries].sort(([a], [b]) => compareNames(a, b));
  return sorted.map(([name, child]) => ({ path: childPath(path, name), entry: child }));
}

/** What an absolute path matches, where it may hold `*` and the like. */
export function globbed(warehouse: Warehouse, pattern: string): LocatedEntry[] {
  const tree: Tree = {
    child: childPath,
    exists: (path) => entryAt(warehouse, path) !== undefined,
    namesIn: (path) => {
      const entry = entryAt(warehouse, path);
      return entry?.kind === 'directory' ? [...entry.entries.keys()] : [];
    },
  };
  return expandGlob(tree, '/', namesIn(pattern)).flatMap((path) => {
    const entry = entryAt(warehouse, path);
    return entry ? [{ path, entry }] : [];
  });
}

/** The files that Hive reads at a location: those that are not hidden, and none in a subdirectory unless asked. */
export function dataFilesIn(warehouse: Warehouse, location: string, isRecursive = false): LocatedFile[] {
  const entry = entryAt(warehouse, location);
  if (entry?.kind !== 'directory') return entry ? [{ ...entry, path: location }] : [];
  return childrenOf({ path: location, entry }).flatMap(({ path, entry: child }) => {
    if (isHidden(baseName(path))) return [];
    if (child.kind === 'file') return [{ ...child, path }];
    return isRecursive ? dataFilesIn(warehouse, path, true) : [];
  });
}

export function totalSize(files: readonly Blob[]): number {
  return totalOf(files, (file) => file.size);
}

/** Changes whenever the data at a location does, which is how an index or a materialized view is found stale. */
export function contentsSignature(warehouse: Warehouse, location: string): string {
  const files = dataFilesIn(warehouse, location, true).map(({ path, blob }) => [path, blob]);
  return createHash('sha1').update(JSON.stringify(files)).digest('base64url');
}

/** An entry to put at a path, or `undefined` to remove what is there. */
export type Change = readonly [path: string, entry: Entry | undefined];

/** Makes changes in order, with any missing parents. Each directory is copied once, so make many in one call. */
export function withChanges(warehouse: Warehouse, changes: readonly Change[], modified: number): Warehouse {
  type Draft = { kind: 'directory'; entries: Map<string, Entry>; modified: number };
  const drafts = new Map<Entry, Draft>();
  const draftOf = (directory: Directory): Draft => {
    const draft = drafts.get(directory) ?? { ...directory, entries: new Map(directory.entries) };
    drafts.set(draft, draft);
    return draft;
  };
  const root = draftOf(warehouse.root);
  for (const [path, entry] of changes) {
    if (!entry && !entryAt({ ...warehouse, root }, path)) continue;
    const names = namesIn(path);
    const last = names.pop();
    if (last === undefined) throw fileSystemError(`Cannot replace the root directory ${uriOf('/')}`);
    let parent = root;
    for (const name of names) {
      const child = parent.entries.get(name) ?? emptyDirectory(modified);
      if (child.kind === 'file') throw fileSystemError(`Parent path is not a directory: ${name} in ${uriOf(path)}`);
      const draft = draftOf(child);
      parent.entries.set(name, draft);
      parent = draft;
    }
    if (entry) parent.entries.set(last, entry);
    else parent.entries.delete(last);
    parent.modified = modified;
  }
  return changes.length === 0 ? warehouse : { ...warehouse, root };
}

export function withFile(warehouse: Warehouse, path: string, blob: Blob, modified: number): Warehouse {
  return withChanges(warehouse, [[path, storedFile(blob, modified)]], modified);
}

/** Makes those of the directories that are missing. */
export function withDirectories(warehouse: Warehouse, paths: readonly string[], modified: number): Warehouse {
  const file = paths.find((path) => entryAt(warehouse, path)?.kind === 'file');
  if (file) throw fileSystemError(`${uriOf(file)} is not a directory or unable to create one`);
  // Parents come first, so that making one never empties it of a child that was just made.
  const missing = paths.filter((path) => !entryAt(warehouse, path)).sort(compareNames);
  const changes = missing.map((path): Change => [path, emptyDirectory(modified)]);
  return withChanges(warehouse, changes, modified);
}

export function withDirectory(warehouse: Warehouse, path: string, modified: number): Warehouse {
  return withDirectories(warehouse, [path], modified);
}

export function without(warehouse: Warehouse, path: string, modified: number): Warehouse {
  return withChanges(warehouse, [[path, undefined]], modified);
}

/** Moves whatever is at `from`, if anything, replacing whatever is at `to`. */
export function moved(warehouse: Warehouse, from: string, to: string, modified: number): Warehouse {
  const entry = entryAt(warehouse, from);
  return entry ? withChanges(without(warehouse, from, modified), [[to, entry]], modified) : warehouse;
}

/** Files on their way into one directory, as a LOAD or an INSERT brings them. */
export interface Delivery {
  readonly location: string;
  readonly files: readonly (Blob & { readonly name: string })[];
  readonly overwrite: boolean;
  /** A copy is finished a moment after its directory gains it, where a file that is moved in was finished before. */
  readonly isCopied?: boolean;
}

/** Moves files in as Hive does: where a name is taken, `000000_0.gz` becomes `000000_0_copy_1.gz`. */
export function withDeliveries(warehouse: Warehouse, deliveries: readonly Delivery[], modified: number): Warehouse {
  const changes = deliveries.map(({ location, files, overwrite, isCopied }): Change => {
    const old = entryAt(warehouse, location);
    if (old?.kind === 'file') throw fileSystemError(`${uriOf(location)} is a file, where a directory is needed`);
    const entries = new Map(overwrite ? [] : old?.entries);
    for (const file of files)
      entries.set(freeName(file.name, entries), storedFile(file, isCopied ? modified + 1 : modified));
    return [location, { kind: 'directory', entries, modified }];
  });
  return withChanges(warehouse, changes, modified);
}

function freeName(name: string, taken: ReadonlyMap<string, Entry>): string {
  const dot = name.lastIndexOf('.');
  const [stem, extension] = dot < 0 ? [name, ''] : [name.slice(0, dot), name.slice(dot)];
  let free = name;
  for (let copy = 1; taken.has(free); copy++) free = `${stem}_copy_${copy}${extension}`;
  return free;
}

/** The size of each blob that a directory tree holds. */
export function blobsIn(directory: Directory, found = new Map<string, number>()): Map<string, number> {
  for (const entry of directory.entries.values()) {
    if (entry.kind === 'file') found.set(entry.blob, entry.size);
    else blobsIn(entry, found);
  }
  return found;
}

function fileSystemError(message: string): HiveError {
  return new HiveError(message, { errorClass: 'IOException' });
}
