import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { settingFlag, settingText } from '../../hive/settings.ts';
import { didYouMean } from '../../hive/suggest.ts';
import type { Name, QualifiedName, Text } from '../../hiveql/syntax/names.ts';
import { warehousePath } from '../../planner/analysis/storage.ts';
import { findTable } from '../../planner/analysis/tables.ts';
import { databaseNamed, tableNamed } from '../../warehouse/metastore.ts';
import type { HiveDatabase, StoredTable, Table, TableName } from '../../warehouse/state.ts';
import { analysisContext, type CommandContext } from '../session/session.ts';
import { isTemporary } from '../session/temporary.ts';
import { ddlError } from './results.ts';

export function fullName({ database, name }: QualifiedName, { session }: CommandContext): TableName {
  return { database: database ?? session.currentDatabase, name };
}

/** A name in its own letter case, as a few of Hive's answers repeat it. */
export function asTyped({ span }: Name, { text }: CommandContext): string {
  return text.slice(span.start, span.end).replace(/[`\s]/g, '');
}

/** The named database, or else the current one. */
export function existingDatabase(name: Name | undefined, { warehouse, session }: CommandContext): HiveDatabase {
  if (!name || warehouse.databases.has(name.name))
    return databaseNamed(warehouse, name?.name ?? session.currentDatabase);
  throw new HiveError(`Database does not exist: ${name.name}`, {
    code: ERROR_CODES.databaseNotFound,
    span: name.span,
    hint: didYouMean(name.name, warehouse.databases.keys()),
  });
}

/** The database that a table's name puts it in. */
export function databaseOf({ database, span }: QualifiedName, context: CommandContext): HiveDatabase {
  return existingDatabase(database === undefined ? undefined : { name: database, span }, context);
}

export function tableIfAny(name: QualifiedName, context: CommandContext): Table | undefined {
  return tableNamed(context.warehouse, fullName(name, context));
}

/** A temporary table may hide a lasting one of its name, but neither kind can have two. */
export function isTaken(name: TableName, byTemporary: boolean, { warehouse, lasting }: CommandContext): boolean {
  const shown = tableNamed(warehouse, name);
  if (byTemporary) return isTemporary(shown);
  return (isTemporary(shown) ? tableNamed(lasting, name) : shown) !== undefined;
}

export function existingTable(name: QualifiedName, context: CommandContext): Table {
  return findTable(name, analysisContext(context));
}

export function existingStoredTable(name: QualifiedName, context: CommandContext): StoredTable {
  const table = existingTable(name, context);
  if (table.kind !== 'view') return table;
  throw ddlError(`${table.name} is a view, which has no files of its own`, { span: name.span });
}

/** Hive lets a DROP of what is not there pass, even without IF EXISTS. */
export function mayBeMissing(ifExists: boolean, { session }: CommandContext): boolean {
  return ifExists || settingFlag(session.settings, 'hive.exec.drop.ignorenonexistent');
}

/** The LOCATION of a table or a database, which unlike other paths does not start from the user's directory. */
export function absoluteLocation(location: Text): string {
  const path = warehousePath(location);
  if (/^(\/|\w+:)/.test(location.value)) return path;
  throw ddlError(`Relative path in absolute URI: ${location.value}`, {
    span: location.span,
    hint: `A LOCATION starts at the root of HDFS, as in '${path}'.`,
  });
}

export function warehouseDirectory({ session, text }: CommandContext): string {
  const value = settingText(session.settings, 'hive.metastore.warehouse.dir');
  return warehousePath({ value, span: { start: 0, end: text.length } });
}

export function checkName({ name, span }: Name, what: 'table' | 'database'): void {
  if (/^\w{1,128}$/.test(name)) return;
  throw ddlError(`${name} is not a valid ${what} name`, {
    span,
    hint: 'Use up to 128 letters, digits and underscores.',
  });
}
