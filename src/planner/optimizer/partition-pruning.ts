import { isComplete } from '../../common/lists.ts';
import { call, isDeterministic } from '../../hive/calls.ts';
import { readsNoColumn } from '../../hive/constants.ts';
import { HiveError } from '../../hive/errors.ts';
import { columnsIn, type Expression } from '../../hive/expression.ts';
import { readableText } from '../../hive/expression-text.ts';
import { isStrict } from '../../hive/settings.ts';
import type { HiveType } from '../../hive/types.ts';
import { DEFAULT_PARTITION } from '../../warehouse/metastore.ts';
import type { Partition } from '../../warehouse/state.ts';
import { storedValue } from '../analysis/partition-specs.ts';
import { allOf, anyOf, COMPARISONS, conjunctsOf, isCallOf, readsOnly } from '../expressions.ts';
import { operatorsUnder, type TableScan } from '../operators.ts';
import type { Planning } from '../planning.ts';
import { strictRefusal } from '../strict-checks.ts';
import { counted, figure, listed } from '../wording.ts';
import { placesWhere } from './evaluating.ts';
import { type Graph, readersIn, rewrite } from './graph.ts';

/** Tests the filter on each partition's values in the metastore, so that the other directories are never opened. */
export async function prunePartitions(graph: Graph, planning: Planning): Promise<Graph> {
  const readersOf = readersIn(graph);
  const pruned = new Map<number, TableScan>();
  for (const scan of operatorsUnder(graph)) {
    if (scan.kind !== 'table-scan' || !scan.partitions) continue;
    // The branches of a multi-insert share a scan, which must read what any of them wants.
    const tests = readersOf(scan).map((reader) =>
      reader.kind === 'filter' ? partitionTest(reader.predicate, scan) : undefined,
    );
    const test = isComplete(tests) && planning.isOn('hive.optimize.ppd') ? anyOf(tests) : undefined;
    const isFiltered = readersOf(scan).every(
      (reader) => reader.kind === 'filter' && testsPartitions(reader.predicate, scan),
    );
    if (!isFiltered || !planning.isOn('hive.optimize.ppd')) refuseFullScan(scan, planning);
    const partitions = test ? await partitionsPassing(test, scan, planning) : scan.partitions;
    explain(scan, test, partitions, planning);
    if (test) pruned.set(scan.id, { ...scan, partitions, partitionFilter: test });
  }
  return rewrite(graph, (operator) => {
    if (operator.kind !== 'filter') return pruned.get(operator.id) ?? operator;
    const scan = pruned.get(operator.input.id);
    if (!scan || readersOf(scan).length > 1 || mayKeepFailingRows(scan)) return operator;
    // What held for a whole partition need not be asked again of each of its rows.
    const predicate = allOf(conjunctsOf(operator.predicate).filter((part) => !isAboutPartitions(part, scan)));
    return predicate ? { ...operator, predicate } : scan;
  });
}

function isAboutPartitions(condition: Expression, scan: TableScan): boolean {
  return (
    isDeterministic(condition) &&
    readsOnly(
      condition,
      scan.columns.filter(({ source }) => source.kind === 'partition'),
    )
  );
}

/** Strict mode asks only for some test of a partition column, even under an OR that rules no partition out. */
function testsPartitions(condition: Expression, scan: TableScan): boolean {
  if (isCallOf(condition, 'and', 'or', 'not')) return condition.args.some((part) => testsPartitions(part, scan));
  return columnsIn(condition).length > 0 && isAboutPartitions(condition, scan);
}

/** What a partition must pass to hold any wanted row. Undefined where any partition might. */
function partitionTest(condition: Expression, scan: TableScan, isNegated = false): Expression | undefined {
  if (isAboutPartitions(condition, scan)) return isNegated ? call('not', [condition]) : condition;
  if (!isCallOf(condition, 'and', 'or', 'not')) return undefined;
  const { name, args } = condition;
  const parts = args.map((part) => partitionTest(part, scan, isNegated !== (name === 'not')));
  // Under a NOT, AND and OR change places.
  if (name === (isNegated ? 'or' : 'and')) return allOf(parts.filter((part) => part !== undefined));
  return isComplete(parts) ? anyOf(parts) : undefined;
}

/**
 * The metastore makes plain comparisons itself, on the text `__HIVE_DEFAULT_PARTITION__`. For any other test that
 * partition's value is NULL, though its rows hold the text. So IS NULL and IS NOT NULL both miss those rows.
 */
function suitsMetastore(test: Expression, isNegated = false): boolean {
  if (test.kind !== 'call') return false;
  const { name, args } = test;
  if (name === 'and' || name === 'or' || name === 'not')
    return args.every((part) => suitsMetastore(part, isNegated || name === 'not'));
  const isPlain = COMPARISONS.has(name) || (!isNegated && (name === 'in' || name === 'between'));
  return isPlain && args.every((side) => side.kind === 'column' || readsNoColumn(side));
}

function mayKeepFailingRows({ partitions = [], partitionFilter }: TableScan): boolean {
  const hasDefault = partitions.some(({ values }) => values.includes(DEFAULT_PARTITION));
  return hasDefault && partitionFilter !== undefined && !suitsMetastore(partitionFilter);
}

async function partitionsPassing(test: Expression, scan: TableScan, planning: Planning): Promise<readonly Partition[]> {
  const partitions = scan.partitions ?? [];
  if (partitions.length === 0) return [];
  const isText = suitsMetastore(test);
  const valueIn = (values: readonly string[], at: number, type: HiveType): string | null =>
    values[at] === DEFAULT_PARTITION && !isText ? null : storedValue(values[at] ?? '', type);
  const texts = new Map(
    scan.columns.flatMap(({ id, source, type }) =>
      source.kind === 'partition' ? [[id, partitions.map(({ values }) => valueIn(values, source.position, type))]] : [],
    ),
  );
  const places = await placesWhere(test, { rows: partitions.length, texts }, planning.context);
  return places.flatMap((place) => partitions[place] ?? []);
}

function refuseFullScan({ table, alias, span }: TableScan, { context }: Planning): void {
  if (!isStrict(context.settings, 'large.query')) return;
  const { message, remedy } = strictRefusal(
    'Queries against partitioned tables without a partition filter',
    'large.query',
    context.settings,
  );
  const hint = `Add a WHERE on ${listed(table.partitionColumns.map(({ name }) => name))}, or ${remedy}`;
  throw new HiveError(`${message} No partition predicate for Alias "${alias}" Table "${table.name}"`, { span, hint });
}

function explain(scan: TableScan, test: Expression | undefined, kept: readonly Partition[], planning: Planning): void {
  const { table } = scan;
  const columns = listed(table.partitionColumns.map(({ name }) => name));
  const all = counted(table.partitions.size, 'partition');
  const isOff = !planning.isOn('hive.optimize.ppd');
  planning.decide(
    test
      ? {
          topic: 'partitions',
          choice: `${figure(kept.length)} of ${all} read`,
          reason: `${readableText(test)} is tested on the partition values of ${table.name} in the metastore, before any file is opened`,
          wouldChange: `without a filter on ${columns}, every partition is read`,
        }
      : {
          topic: 'partitions',
          choice: `all ${all} read`,
          reason: isOff
            ? 'hive.optimize.ppd is off, and pruning depends on it'
            : `no filter on ${columns} alone rules out a partition of ${table.name}`,
          wouldChange: isOff ? 'SET hive.optimize.ppd=true' : `a WHERE on ${columns}, joined to the rest by AND`,
        },
    scan,
  );
}
