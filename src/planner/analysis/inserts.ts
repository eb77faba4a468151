import { constant } from '../../hive/constants.ts';
import { convert } from '../../hive/conversion.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Column, columnRef, type Expression } from '../../hive/expression.ts';
import { settingFlag } from '../../hive/settings.ts';
import type { Span } from '../../hive/span.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { isPrimitive, isSameType, typeName } from '../../hive/types.ts';
import type { PartitionSpec } from '../../hiveql/syntax/names.ts';
import type { TableTarget } from '../../hiveql/syntax/queries.ts';
import { dataFilesIn } from '../../warehouse/files.ts';
import { isPartitioned, partitionName } from '../../warehouse/metastore.ts';
import type { StoredTable, TableColumn, Warehouse } from '../../warehouse/state.ts';
import { columnsOf, type Destination, type Relation } from '../relations.ts';
import { checkDynamicComesLast, checkDynamicIsAllowed, isDynamic } from './dynamic-partitions.ts';
import { type Environment, placed } from './environment.ts';
import { isTypedInLowerCase } from './names.ts';
import { exampleSpec, specText, specValues } from './partition-specs.ts';
import { findTable } from './tables.ts';

export type TableDestination = Extract<Destination, { kind: 'table' }>;

export function tableDestination(target: TableTarget, environment: Environment): TableDestination {
  const table = findTable(target.table, environment);
  if (table.kind === 'view' || table.kind === 'materialized-view') {
    throw new HiveError('A view cannot be used as target table for LOAD or INSERT', {
      code: ERROR_CODES.loadIntoView,
      span: target.table.span,
      hint: 'Insert into the table that the view reads.',
    });
  }
  const { overwrite, ifNotExists, span } = target;
  if (table.kind === 'external' && !settingFlag(environment.settings, 'hive.insert.into.external.tables')) {
    throw new HiveError(`Inserting into a external table is not allowed ${table.name}`, {
      code: ERROR_CODES.insertIntoExternal,
      span,
      hint: 'SET hive.insert.into.external.tables=true.',
    });
  }
  const staticPartition = staticValues(table, target, environment);
  if (!overwrite && isSealed(table, staticPartition, environment.warehouse)) {
    throw new HiveError(`Inserting into a non-empty immutable table is not allowed: ${table.name}`, {
      code: ERROR_CODES.immutableTable,
      span,
      hint: "Use INSERT OVERWRITE, or SET TBLPROPERTIES ('immutable'='false').",
    });
  }
  return { kind: 'table', table, overwrite, staticPartition, ifNotExists };
}

/** Hive notices this only once it has analyzed the query. */
export function checkNamesPartition({ table }: TableDestination, target: TableTarget): void {
  if (target.partition || !isPartitioned(table)) return;
  throw new HiveError('Need to specify partition columns because the destination table is partitioned', {
    span: target.table.span,
    hint: `Add ${exampleSpec(table)} after the table's name.`,
  });
}

/** An immutable table, or a partition of one, takes rows only while it has none. */
function isSealed(table: StoredTable, partition: readonly string[], warehouse: Warehouse): boolean {
  if (table.properties.get('immutable')?.toLowerCase() !== 'true') return false;
  const segment = isPartitioned(table) ? table.partitions.get(partitionName(table, partition)) : table;
  return segment !== undefined && dataFilesIn(warehouse, segment.location).length > 0;
}

function staticValues(
  table: StoredTable,
  { partition: spec, ifNotExists }: TableTarget,
  { settings, text }: Environment,
): string[] {
  if (!spec) return [];
  const { span } = spec;
  if (ifNotExists) checkIsLowerCase(spec, text);
  const values = specValues(table, spec);
  const given = values.filter((value) => value !== undefined);
  const isWhole = table.partitionColumns.every(({ name }) => spec.values.some((part) => part.name === name));
  if (!isDynamic(spec)) {
    if (isWhole && !given.includes('')) return given;
    const hint = `Give every partition column a value that is not empty: ${exampleSpec(table)}.`;
    throw new HiveError('Partition not found', { code: ERROR_CODES.invalidPartition, span, hint });
  }
  checkDynamicIsAllowed(spec, settings);
  checkDynamicComesLast(table, spec);
  if (ifNotExists)
    throw new HiveError('Dynamic partitions do not support IF NOT EXISTS', {
      code: ERROR_CODES.dynamicPartitionIfNotExists,
      span,
    });
  return given;
}

function checkIsLowerCase(spec: PartitionSpec, text: string): void {
  const part = spec.values.find((name) => !isTypedInLowerCase(name, text));
  if (!part) return;
  throw new HiveError(`Partition spec ${specText(spec)} contains non-partition columns`, {
    span: part.span,
    hint: `With IF NOT EXISTS, Hive 2.3 knows partition columns only in lower case. Write ${part.name}.`,
  });
}

/** Lines a query's columns up with its table's, by position or by the INSERT's column list, and converts them. */
export function fittedTo(
  input: Relation,
  { table, staticPartition }: TableDestination,
  target: TableTarget,
  { ledger, text }: Environment,
): Relation {
  const dynamic = table.partitionColumns.slice(staticPartition.length);
  const wanted = [...table.columns, ...dynamic];
  const given = columnsOf(input);
  const filled = target.columns ? listedNames(target, wanted, text) : wanted.map(({ name }) => name);
  const { span } = target;
  if (given.length !== filled.length) {
    throw mismatch(
      `Table ${table.name} has ${filled.length} columns to fill, but query has ${given.length} columns.`,
      span,
      countHint(filled, staticPartition.length > 0),
    );
  }
  const named = wanted.map((column) => {
    const source = given[filled.indexOf(column.name)];
    if (!source) return { name: column.name, expression: constant(column.type, null) };
    // A dynamic partition's directory is named after the value as it is, whatever the column's type.
    const expression = dynamic.includes(column) ? columnRef(source) : converted(source, column, span);
    return { name: source.name, expression };
  });
  const isAsItWas = named.every(
    ({ expression }, at) => expression.kind === 'column' && expression.id === given[at]?.id,
  );
  return isAsItWas ? input : { kind: 'select', input, columns: ledger.projected(named), span };
}

/** Whether Hive adds a step to convert the rows. */
export function needsConversion(input: Relation, { table }: TableDestination): boolean {
  const given = columnsOf(input);
  return table.columns.some(({ type }, at) => !isSameType(given[at]?.type ?? type, type));
}

function mismatch(detail: string, span: Span, hint: string): HiveError {
  return new HiveError(`Cannot insert into target table because column number/types are different: ${detail}`, {
    code: ERROR_CODES.targetTableColumnMismatch,
    span,
    hint,
  });
}

function countHint(filled: readonly string[], hasStaticPartition: boolean): string {
  const aside = hasStaticPartition ? ' A partition column that has its value in PARTITION (…) is left out.' : '';
  return `Give ${filled.join(', ')}, in that order.${aside}`;
}

function listedNames({ columns }: TableTarget, wanted: readonly TableColumn[], text: string): string[] {
  const known = wanted.map(({ name }) => name);
  const names = columns?.items.map(({ name }) => name) ?? [];
  for (const [at, { name, span }] of columns?.items.entries() ?? []) {
    if (names.indexOf(name) < at) throw new HiveError(`Duplicate column name ${name} in the column list`, { span });
    const written = text.slice(span.start, span.end).replaceAll('`', '');
    if (known.includes(name) && isTypedInLowerCase({ name, span }, text)) continue;
    throw new HiveError(`'${written}' is not found among regular columns nor dynamic partition columns`, {
      span,
      hint: known.includes(name)
        ? `In a column list Hive 2.3 knows names only in lower case. Write (${names.join(', ')}).`
        : (didYouMean(name, known) ?? `The table has ${known.join(', ')}.`),
    });
  }
  return names;
}

function converted(source: Column, { name, type }: TableColumn, span: Span): Expression {
  if (isPrimitive(type) || isSameType(source.type, type)) return placed(span, () => convert(columnRef(source), type));
  throw mismatch(
    `Cannot convert column ${name} from ${typeName(source.type)} to ${typeName(type)}.`,
    span,
    'An array, map or struct must have exactly the type of its column. Build it in a SELECT, with array(), map() or named_struct().',
  );
}
