import { constant, convertedConstant } from '../../hive/constants.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { parseDecimal } from '../../hive/java/decimal.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { decimalType, isInteger, isNumeric, MAX_PRECISION } from '../../hive/type-groups.ts';
import { type HiveType, STRING, typeName } from '../../hive/types.ts';
import type { PartitionSpec, PartitionValue } from '../../hiveql/syntax/names.ts';
import { partitionName } from '../../warehouse/metastore.ts';
import type { Partition, StoredTable, TableColumn } from '../../warehouse/state.ts';

const VALIDATION = 'ValidationFailureSemanticException';

/** Such as `{yr=2021, bay=east}`, as Hive's messages have it. */
export function specText({ values }: PartitionSpec): string {
  return `{${values.map(({ name, value }) => `${name}=${value ?? 'null'}`).join(', ')}}`;
}

/** The partition column that one part of a spec names. */
export function partitionColumn(table: StoredTable, part: PartitionValue, spec: PartitionSpec): TableColumn {
  const names = table.partitionColumns.map(({ name }) => name);
  const column = table.partitionColumns[names.indexOf(part.name)];
  if (column) return column;
  if (names.length === 0) {
    throw new HiveError(`table is not partitioned but partition spec exists: ${specText(spec)}`, {
      errorClass: VALIDATION,
      span: spec.span,
    });
  }
  throw new HiveError(`Partition spec ${specText(spec)} contains non-partition columns`, {
    errorClass: VALIDATION,
    span: part.span,
    hint: didYouMean(part.name, names) ?? `${table.name} is partitioned by ${names.join(', ')}.`,
  });
}

/** A spec's value for each of the table's partition columns, in the table's order, or `undefined` where it has none. */
export function specValues(table: StoredTable, spec: PartitionSpec): (string | undefined)[] {
  const given = new Map(spec.values.map((part) => [part.name, typedValue(part, partitionColumn(table, part, spec))]));
  return table.partitionColumns.map(({ name }) => given.get(name));
}

/** Like `specValues`, for a spec that must name one partition. */
export function fullSpecValues(table: StoredTable, spec: PartitionSpec): string[] {
  const values = specValues(table, spec).filter((value) => value !== undefined);
  const { length } = table.partitionColumns;
  if (values.length === length) return values;
  throw new HiveError(`partition spec ${specText(spec)} doesn't contain all (${length}) partition columns`, {
    errorClass: VALIDATION,
    span: spec.span,
    hint: `Give a value for each of ${table.partitionColumns.map(({ name }) => name).join(', ')}.`,
  });
}

/** The partitions that agree with a spec, or all of them. A spec that names one partition must find it. */
export function partitionsMatching(table: StoredTable, spec: PartitionSpec | undefined): Partition[] {
  const values = spec ? specValues(table, spec) : [];
  if (spec && !values.includes(undefined)) return [existingPartition(table, spec)];
  return partitionsWith(table, values);
}

export function partitionsWith(table: StoredTable, values: readonly (string | undefined)[]): Partition[] {
  const agrees = (partition: Partition): boolean =>
    values.every((value, at) => value === undefined || value === partition.values[at]);
  return [...table.partitions.values()].filter(agrees);
}

export function existingPartition(table: StoredTable, spec: PartitionSpec): Partition {
  const partition = table.partitions.get(partitionName(table, fullSpecValues(table, spec)));
  if (partition) return partition;
  throw new HiveError(`Partition not found ${specText(spec)}`, {
    code: ERROR_CODES.invalidPartition,
    span: spec.span,
    hint: `SHOW PARTITIONS ${table.name} lists those that exist.`,
  });
}

/** Hive casts a value to its column's type and back, so `'07'` in an INT column names the directory `=7`. */
function typedValue({ value, span }: PartitionValue, { name, type }: TableColumn): string | undefined {
  if (value === undefined || value === '__HIVE_DEFAULT_PARTITION__') return value;
  const text = asType(value, type);
  if (text !== null) return text;
  throw new HiveError(
    `Cannot add partition column ${name} of type string as it cannot be converted to type ${typeName(type)}`,
    {
      code: ERROR_CODES.partitionTypeMismatch,
      span,
    },
  );
}

/** A stored value, unless it is a fraction in an integer column. Hive reads that as NULL, where CAST would cut it short. */
export function storedValue(value: string, type: HiveType): string | null {
  return isInteger(type) && value.includes('.') ? null : value;
}

/** Hive's text for a partition value as a value of `type`, or null where it is none. */
export function asType(value: string, type: HiveType): string | null {
  if (type.kind === 'varchar') return [...value].slice(0, type.length).join('');
  if (isNumeric(type) && !parseDecimal(value)) return null;
  const from = constant(isNumeric(type) ? decimalType(MAX_PRECISION, 0) : STRING, value);
  const whole = /int$/.test(type.kind) ? constant({ kind: 'bigint' }, value.replace(/\.\d*$/, '')) : from;
  const converted = convertedConstant(whole, type);
  return converted ? converted.value : value;
}

/** A spec with a gap for each value, for hints. */
export function exampleSpec({ partitionColumns }: StoredTable): string {
  return `PARTITION (${partitionColumns.map(({ name }) => `${name}=…`).join(', ')})`;
}
