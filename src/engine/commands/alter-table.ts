import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { AlterTable, TableChange } from '../../hiveql/syntax/alterations.ts';
import { withoutKeys, withTable } from '../../warehouse/metastore.ts';
import type { Properties, StoredTable, Table } from '../../warehouse/state.ts';
import { distrusted } from '../../warehouse/statistics.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { withColumnChange, withPartitionColumn } from './alter-columns.ts';
import { alterPartitions } from './alter-partitions.ts';
import { withStorageChange } from './alter-storage.ts';
import { bucketingFrom, checkSkewed, columnPosition, columnsUnder, withBucketCount } from './columns.ts';
import { NO_EFFECT } from './create-table.ts';
import { existingTable, tableIfAny } from './lookup.ts';
import { addPartitions, dropPartitions, exchangePartitions } from './partitions.ts';
import { checkProperties, stamped } from './properties.ts';
import { renameTable } from './rename-table.ts';
import { unsupportedChange } from './results.ts';
import { redefineView } from './views.ts';

type PropertyChange = TableChange & { readonly kind: 'set-properties' | 'unset-properties' };

const COUNTS = ['numRows', 'rawDataSize'];

export async function alterTable(syntax: AlterTable, context: CommandContext): Promise<CommandResult> {
  const { change } = syntax;
  const partition = syntax.partition ?? (change.kind === 'touch' ? change.partition : undefined);
  if (change.kind === 'set-query' && !tableIfAny(syntax.table, context)) {
    const message = 'Cannot ALTER VIEW AS SELECT if view currently does not exist';
    throw new HiveError(message, { code: ERROR_CODES.alterMissingView, span: syntax.table.span });
  }
  const table = existingTable(syntax.table, context);
  checkCommand(syntax, table);
  const result = (altered: Table): CommandResult => ({
    warehouse: withTable(context.warehouse, stamped(altered, context.clock)),
  });

  if (table.kind === 'view') {
    if (change.kind === 'rename') return renameTable(table, change.to, context);
    if (change.kind === 'set-query') return redefineView(table, change.query, context);
    if (change.kind !== 'set-properties' && change.kind !== 'unset-properties')
      throw unsupportedChange(change, 'a view');
    return result({ ...table, properties: changedProperties(table, change) });
  }
  if (change.kind === 'concatenate') return (await import('./concatenate.ts')).concatenate(table, syntax, context);
  if (partition) return alterPartitions(table, partition, change, context);
  switch (change.kind) {
    case 'rename':
      return renameTable(table, change.to, context);
    case 'add-partitions':
      return addPartitions(table, change, context);
    case 'drop-partitions':
      return dropPartitions(table, change, context);
    case 'exchange-partition':
      return exchangePartitions(table, change, context);
    case 'set-keys':
    case 'set-skew':
      if (change.kind === 'set-skew') checkSkewed(change.columns, table.columns);
      for (const name of change.columns) columnPosition([...table.columns, ...table.partitionColumns], name);
      return { ...result(table), notes: [NO_EFFECT[change.kind]] };
    default:
      return result(alteredTable(table, change, context));
  }
}

function checkCommand({ what, change, table: { span } }: AlterTable, table: Table): void {
  if (what === 'table' && table.kind === 'view') {
    throw new HiveError('To alter a view you need to use the ALTER VIEW command.', {
      code: ERROR_CODES.alterCommandForViews,
      span,
    });
  }
  if (what === 'table' || table.kind === 'view') return;
  if (change.kind === 'set-query')
    throw new HiveError(`Existing table is not a view: ${table.name}`, {
      code: ERROR_CODES.existingTableNotView,
      span,
    });
  throw new HiveError('To alter a base table you need to use the ALTER TABLE command.', {
    code: ERROR_CODES.alterCommandForTables,
    span,
  });
}

function alteredTable(table: StoredTable, change: TableChange, context: CommandContext): StoredTable {
  const { bucketing } = table;
  switch (change.kind) {
    case 'set-properties':
    case 'unset-properties':
      return withPropertyChange(table, change);
    case 'add-columns':
    case 'replace-columns':
    case 'change-column':
      return withColumnChange(table, change, context);
    case 'set-location':
    case 'set-file-format':
    case 'set-serde': {
      const altered = withStorageChange(table, change, table, context);
      return { ...altered, columns: columnsUnder(altered.storage, altered.columns) };
    }
    case 'set-bucketing':
      return { ...table, bucketing: bucketingFrom(change.bucketing, table.columns) };
    case 'set-bucket-count':
      if (bucketing) return { ...table, bucketing: withBucketCount(bucketing, change.count) };
      throw new HiveError('Table is not bucketized.', {
        code: ERROR_CODES.notBucketed,
        hint: 'Name the columns with CLUSTERED BY.',
      });
    case 'retype-partition-column':
      return withPartitionColumn(table, change.column);
    case 'not-clustered':
      return { ...table, bucketing: undefined };
    case 'not-sorted':
      return { ...table, bucketing: bucketing && { ...bucketing, sortedBy: [] } };
    case 'touch':
      return table;
    default:
      throw unsupportedChange(change, 'a whole table');
  }
}

function withPropertyChange(table: StoredTable, change: PropertyChange): StoredTable {
  const properties = changedProperties(table, change);
  // Only the exact word TRUE makes a table external in Hive 2.3.
  const ownership = properties.get('EXTERNAL') === 'TRUE' ? 'external' : 'managed';
  const altered: StoredTable = {
    ...table,
    properties,
    kind: table.kind === 'managed' || table.kind === 'external' ? ownership : table.kind,
  };
  const isRecounted = COUNTS.some((name) => properties.get(name) !== table.properties.get(name));
  return isRecounted ? distrusted(altered) : altered;
}

function changedProperties({ name, properties }: Table, change: PropertyChange): Properties {
  if (change.kind === 'set-properties') {
    checkProperties(change.properties);
    checkCounts(change.properties);
    return new Map([...properties, ...change.properties]);
  }
  const absent = change.keys.find((key) => !properties.has(key));
  if (absent === undefined || change.ifExists) return withoutKeys(properties, ...change.keys);
  throw new HiveError(`The following property ${absent} does not exist in ${name}`, {
    code: ERROR_CODES.propertyNotFound,
    hint: 'UNSET TBLPROPERTIES IF EXISTS passes over those that are not there.',
  });
}

function checkCounts(properties: Properties): void {
  for (const name of COUNTS) {
    const value = properties.get(name) ?? '0';
    if (!/^[-+]?\d+$/.test(value))
      throw new HiveError(`AlterTable ${name} failed with value ${value}`, { hint: 'Give a whole number.' });
  }
}
