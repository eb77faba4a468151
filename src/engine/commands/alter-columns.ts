import { isImplicitlyConvertible } from '../../hive/conversion.ts';
import { HiveError } from '../../hive/errors.ts';
import { settingFlag } from '../../hive/settings.ts';
import { isText } from '../../hive/type-groups.ts';
import { type HiveType, isPrimitive, isSameType, typeName } from '../../hive/types.ts';
import type { TableChange } from '../../hiveql/syntax/alterations.ts';
import type { ColumnDefinition } from '../../hiveql/syntax/storage.ts';
import { asType } from '../../planner/analysis/partition-specs.ts';
import { DEFAULT_PARTITION, isPartitioned, qualifiedName, withPartitions } from '../../warehouse/metastore.ts';
import type { Bucketing, StoredTable, TableColumn } from '../../warehouse/state.ts';
import type { CommandContext } from '../session/session.ts';
import { checkDistinct, checkNames, columnPosition, type PlacedColumn, plainColumn } from './columns.ts';
import { ddlError } from './results.ts';

export type ColumnChange = TableChange & { readonly kind: 'add-columns' | 'replace-columns' | 'change-column' };

/** The metastore keeps no types for these SerDes' columns, and asks the SerDe each time. */
const DERIVING_SERDES = ['open-csv', 'regex', 'json'];
const REPLACEABLE_SERDES = ['lazy-simple', 'columnar', 'orc', 'parquet'];

/** Changes only the metastore. The files stay as they are, and are read by position under the new columns. */
export function withColumnChange(table: StoredTable, change: ColumnChange, context: CommandContext): StoredTable {
  if (DERIVING_SERDES.includes(table.storage.serde)) {
    throw ddlError(`Unable to alter table. The columns of ${table.name} are derived from its deserializer`, {
      hint: 'Hive 2.3 cannot change columns under this SerDe. Create an external table with the new ones over the same files.',
    });
  }
  if (change.cascade && !isPartitioned(table))
    throw new HiveError(`CASCADE is for partitioned tables, and ${table.name} is not one`, { hint: 'Leave it out.' });
  if (change.kind !== 'change-column') checkNames(change.columns);
  const placed = changedColumns(table, change);
  checkDistinct(placed);
  const clash = placed.find(({ name }) => table.partitionColumns.some((column) => column.name === name));
  if (clash) throw ddlError(`Partition column name ${clash.name} conflicts with table columns.`, { span: clash.span });
  const columns = placed.map(plainColumn);
  if (settingFlag(context.session.settings, 'hive.metastore.disallow.incompatible.col.type.changes')) {
    checkCompatible(table.columns, columns);
  }
  // Each partition has columns of its own, which only CASCADE reaches. ORC is read with the table's regardless.
  const partitions = [...table.partitions.values()].map((partition) => ({
    ...partition,
    columns: change.cascade || partition.storage.format === 'orc' ? undefined : (partition.columns ?? table.columns),
  }));
  const bucketing = table.bucketing && bucketingAfter(table.bucketing, change, columns);
  return withPartitions({ ...table, columns, bucketing, columnStatistics: undefined }, partitions);
}

/** Gives a partition column another type, which every value that it already has must fit. */
export function withPartitionColumn(table: StoredTable, column: ColumnDefinition): StoredTable {
  const at = columnPosition(table.partitionColumns, column);
  const { name, type, span } = column;
  if (!isPrimitive(type)) throw ddlError(`Partition column must be of primitive type: ${name}`, { span });
  const misfit = [...table.partitions.values()]
    .map(({ values }) => values[at] ?? DEFAULT_PARTITION)
    .find((value) => value !== DEFAULT_PARTITION && asType(value, type) === null);
  if (misfit !== undefined)
    throw ddlError(`Converting from string to ${typeName(type)} for value : ${misfit} resulted in NULL object`, {
      span,
    });
  return { ...table, partitionColumns: table.partitionColumns.with(at, plainColumn(column)) };
}

/** Buckets follow a column that is renamed, and end with one that is gone. */
function bucketingAfter(old: Bucketing, change: ColumnChange, columns: readonly TableColumn[]): Bucketing | undefined {
  const renamed = (name: string): string =>
    change.kind === 'change-column' && name === change.column.name ? change.to.name : name;
  const sortedBy = old.sortedBy.map((key) => ({ ...key, column: renamed(key.column) }));
  const bucketing = { ...old, columns: old.columns.map(renamed), sortedBy };
  const named = [...bucketing.columns, ...sortedBy.map(({ column }) => column)];
  return named.every((name) => columns.some((column) => column.name === name)) ? bucketing : undefined;
}

function changedColumns(table: StoredTable, change: ColumnChange): readonly PlacedColumn[] {
  const incompatible = (what: string): Error =>
    ddlError(`${what} for table ${qualifiedName(table)}. SerDe may be incompatible`);
  const isOrc = table.storage.format === 'orc';
  if (change.kind !== 'change-column') {
    if (change.kind === 'add-columns') return [...table.columns, ...change.columns];
    if (!REPLACEABLE_SERDES.includes(table.storage.serde)) throw incompatible('Replace columns is not supported');
    if (isOrc && change.columns.length < table.columns.length)
      throw incompatible('Replacing columns cannot drop columns');
    return change.columns;
  }
  const { column, to, position } = change;
  const at = columnPosition(table.columns, column);
  const changed = { ...to, comment: to.comment ?? table.columns[at]?.comment };
  if (!position) return table.columns.with(at, changed);
  if (isOrc) throw incompatible('Reordering columns is not supported');
  const others = table.columns.toSpliced(at, 1);
  return others.toSpliced(position === 'first' ? 0 : columnPosition(others, position.after) + 1, 0, changed);
}

function checkCompatible(before: readonly TableColumn[], after: readonly TableColumn[]): void {
  const clashes = after.flatMap(({ name, type }, at) => {
    const old = before[at]?.type;
    const fits = !old || mayBecome(old, type);
    return fits ? [] : [`${name} (${typeName(old)} to ${typeName(type)})`];
  });
  if (clashes.length === 0) return;
  throw ddlError(
    `Unable to alter table. The following columns have types incompatible with the existing columns in their respective positions: ${clashes.join(', ')}`,
    { hint: 'SET hive.metastore.disallow.incompatible.col.type.changes=false allows it.' },
  );
}

/** The metastore lets text become a DOUBLE, but not a DECIMAL. */
function mayBecome(from: HiveType, to: HiveType): boolean {
  return isSameType(from, to) || (isImplicitlyConvertible(from, to) && !(isText(from) && to.kind === 'decimal'));
}
