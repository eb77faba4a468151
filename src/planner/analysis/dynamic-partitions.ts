import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Settings, settingFlag, settingText } from '../../hive/settings.ts';
import type { PartitionSpec } from '../../hiveql/syntax/names.ts';
import type { StoredTable } from '../../warehouse/state.ts';
import { specValues } from './partition-specs.ts';

/** Whether a spec names a partition column without a value. INSERT, LOAD and ANALYZE check such a spec alike. */
export function isDynamic({ values }: PartitionSpec): boolean {
  return values.some(({ value }) => value === undefined);
}

/** `advice` stands in for the SET, where that would not help. */
export function checkDynamicIsAllowed({ values, span }: PartitionSpec, settings: Settings, advice?: string): void {
  const isStrict = settingText(settings, 'hive.exec.dynamic.partition.mode').toLowerCase() === 'strict';
  if (isStrict && values.every(({ value }) => value === undefined)) {
    throw new HiveError('Dynamic partition strict mode requires at least one static partition column', {
      code: ERROR_CODES.dynamicPartitionStrictMode,
      span,
      hint: advice ?? 'To let the rows choose every partition, SET hive.exec.dynamic.partition.mode=nonstrict.',
    });
  }
  if (settingFlag(settings, 'hive.exec.dynamic.partition')) return;
  const hint = advice ?? 'SET hive.exec.dynamic.partition=true, or give each partition column a value.';
  throw new HiveError('Dynamic partition is disabled', { span, hint });
}

export function checkDynamicComesLast(table: StoredTable, spec: PartitionSpec, advice?: string): void {
  const names = table.partitionColumns.map(({ name }) => name);
  const values = specValues(table, spec);
  const isWhole = names.every((name) => spec.values.some((part) => part.name === name));
  if (isWhole && values.slice(values.indexOf(undefined)).every((value) => value === undefined)) return;
  throw new HiveError('Dynamic partition cannot be the parent of a static partition', {
    code: ERROR_CODES.dynamicParentOfStatic,
    span: spec.span,
    hint: advice ?? `Name all of ${names.join(', ')}. Only the last of them can go without a value.`,
  });
}
