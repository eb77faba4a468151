import { isComplete } from '../../common/lists.ts';
import type { Note } from '../../hive/notes.ts';
import { settingText } from '../../hive/settings.ts';
import type { Repair } from '../../hiveql/syntax/statement.ts';
import { childrenOf, entryAt, type LocatedEntry } from '../../warehouse/files.ts';
import { isPartitioned, partitionFor, unescapePathName, withPartitions, withTable } from '../../warehouse/metastore.ts';
import { baseName, isHidden, uriOf } from '../../warehouse/paths.ts';
import type { Partition, StoredTable } from '../../warehouse/state.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { withFirstStatistics } from './create-table.ts';
import { asTyped, existingStoredTable } from './lookup.ts';
import { newProperties } from './properties.ts';
import { ddlError, textLines } from './results.ts';

/** Compares the metastore with the table's directories. REPAIR adds partitions, and in Hive 2.3 never drops one. */
export function msck(syntax: Repair, context: CommandContext): CommandResult {
  const { warehouse, clock, session } = context;
  const table = existingStoredTable(syntax.table, context);
  const entry = entryAt(warehouse, table.location);
  if (!entry) return textLines('result', [`Tables missing on filesystem:\t${table.name}`]);
  if (!isPartitioned(table)) return {};

  const known = [...table.partitions.values()];
  const knownLocations = new Set(known.map(({ location }) => location));
  const validation = settingText(session.settings, 'hive.msck.path.validation').toLowerCase();
  const isLenient = validation !== 'throw';
  const unlisted = directoriesAt(table.partitionColumns.length, { path: table.location, entry }, isLenient).filter(
    (path) => !knownLocations.has(path),
  );
  const found = unlisted.flatMap((path) => partitionAt(path, table) ?? []);
  const stray = unlisted.find((path) => !partitionAt(path, table));
  const notes = stray === undefined ? [] : [strayNote(stray, table)];
  const unknown = validation === 'ignore' ? found : found.filter((partition) => isPlain(partition, isLenient));
  const missing = known.filter(({ location }) => !entryAt(warehouse, location));
  const report = [
    ...listed('Partitions not in metastore:', unknown, table),
    ...listed('Partitions missing from filesystem:', missing, table),
  ];
  if (report.length === 0) return { notes };
  if (!syntax.repair || unknown.length === 0) return { ...textLines('result', report), notes };

  const properties = newProperties(new Map(), undefined, clock);
  // The directory that a partition was moved away from is reported, but must not take its place again.
  const added = unknown
    .filter(({ name }) => !table.partitions.has(name))
    .map((partition) => withFirstStatistics({ ...partition, properties }, true, context));
  const repairs = added.map(
    ({ name }) => `Repair: Added partition to metastore ${asTyped(syntax.table, context)}:${name}`,
  );
  return {
    ...textLines('result', [...report, ...repairs]),
    notes,
    warehouse: withTable(warehouse, withPartitions(table, added)),
  };
}

/** Hive will not take in a directory whose name has an escape in it, even one that it wrote itself. */
function isPlain({ name }: Partition, isLenient: boolean): boolean {
  if (!name.includes('%') || isLenient) return !name.includes('%');
  throw ddlError(`Repair: Cannot add partition ${name} due to invalid characters in the name`, {
    hint: 'SET hive.msck.path.validation=ignore adds it anyway.',
  });
}

function listed(title: string, partitions: readonly Partition[], table: StoredTable): string[] {
  return partitions.length === 0 ? [] : [[title, ...partitions.map(({ name }) => `${table.name}:${name}`)].join('\t')];
}

/** The directories that lie so many levels down. A file on the way there, or a dead end, is a fault. */
function directoriesAt(depth: number, directory: LocatedEntry, isLenient: boolean): string[] {
  if (depth === 0) return [directory.path];
  const refuse = (message: string): [] => {
    if (isLenient) return [];
    throw ddlError(message, { hint: 'Move what does not belong there, or SET hive.msck.path.validation=skip.' });
  };
  return visibleIn(directory).flatMap((child) => {
    if (child.entry.kind === 'file') return refuse(`MSCK finds a file rather than a directory at ${uriOf(child.path)}`);
    if (depth > 1 && visibleIn(child).length === 0)
      return refuse(`MSCK is missing partition columns under ${uriOf(child.path)}`);
    return directoriesAt(depth - 1, child, isLenient);
  });
}

function visibleIn(directory: LocatedEntry): LocatedEntry[] {
  return childrenOf(directory).filter(({ path }) => !isHidden(baseName(path)));
}

/** The partition whose `column=value` directories a path ends in. The columns' names must be in lower case. */
function partitionAt(path: string, table: StoredTable): Partition | undefined {
  const levels = path.split('/').slice(-table.partitionColumns.length);
  const values = table.partitionColumns.map(({ name }, at) => {
    const [column, value, ...extra] = levels[at]?.split('=') ?? [];
    return column === name && value && extra.length === 0 ? unescapePathName(value) : undefined;
  });
  return isComplete(values) ? { ...partitionFor(table, values), location: path } : undefined;
}

function strayNote(path: string, { partitionColumns }: StoredTable): Note {
  const form = partitionColumns.map(({ name }) => `${name}=…`).join('/');
  const text = `MSCK passed over ${path}, since it knows only directories named ${form}. Rename it, or use ALTER TABLE … ADD PARTITION … LOCATION.`;
  return { topic: 'unregistered-partition', text };
}
