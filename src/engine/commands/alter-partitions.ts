import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { TableChange } from '../../hiveql/syntax/alterations.ts';
import type { PartitionSpec } from '../../hiveql/syntax/names.ts';
import { existingPartition, partitionsMatching, specValues } from '../../planner/analysis/partition-specs.ts';
import { withPartitions, withTable } from '../../warehouse/metastore.ts';
import type { Partition, StoredTable } from '../../warehouse/state.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { withColumnChange } from './alter-columns.ts';
import { withStorageChange } from './alter-storage.ts';
import { renamePartition } from './partitions.ts';
import { stamped } from './properties.ts';
import { unsupportedChange } from './results.ts';

/** ALTER TABLE … PARTITION (…). A change of columns or of format reaches every partition that a partial spec fits. */
export function alterPartitions(
  table: StoredTable,
  spec: PartitionSpec,
  change: TableChange,
  context: CommandContext,
): CommandResult {
  const result = (altered: readonly Partition[]): CommandResult => {
    const partitions = altered.map((partition) => stamped(partition, context.clock));
    return { warehouse: withTable(context.warehouse, withPartitions(table, partitions)) };
  };
  switch (change.kind) {
    case 'rename-partition':
      return renamePartition(table, spec, change.to, context);
    case 'touch':
      return result([existingPartition(table, spec)]);
    case 'set-location':
      checkIsWhole(table, spec);
      return result([withStorageChange(existingPartition(table, spec), change, table, context)]);
    case 'set-file-format':
    case 'set-serde':
      return result(partitionsMatching(table, spec).map((each) => withStorageChange(each, change, table, context)));
    case 'add-columns':
    case 'replace-columns':
    case 'change-column': {
      const changed = (partition: Partition): Partition => {
        const asTable = { ...table, columns: partition.columns ?? table.columns, partitions: new Map() };
        return { ...partition, columns: withColumnChange(asTable, change, context).columns };
      };
      return result(partitionsMatching(table, spec).map(changed));
    }
    default:
      throw unsupportedChange(change, 'one partition');
  }
}

function checkIsWhole(table: StoredTable, spec: PartitionSpec): void {
  if (!specValues(table, spec).includes(undefined)) return;
  throw new HiveError('Alter table partition type alter location does not allow partial partition spec', {
    code: ERROR_CODES.partialPartitionSpec,
    span: spec.span,
    hint: `Give a value for each of ${table.partitionColumns.map(({ name }) => name).join(', ')}.`,
  });
}
