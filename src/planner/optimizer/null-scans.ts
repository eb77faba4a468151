import { isDeterministic } from '../../hive/calls.ts';
import { readsNoColumn } from '../../hive/constants.ts';
import { readableText } from '../../hive/expression-text.ts';
import { knownRow } from '../compile/builders.ts';
import { allOf, conjunctsOf, isSame } from '../expressions.ts';
import {
  type FilterOperator,
  type LimitOperator,
  type Operator,
  operatorsUnder,
  type TableScan,
} from '../operators.ts';
import type { Planning } from '../planning.ts';
import { holds } from './evaluating.ts';
import { type Graph, originOf, rewrite } from './graph.ts';

/** Under `WHERE 1 = 0` or `LIMIT 0`, Hive leaves the table unread, and takes a row of NULLs in its place. */
export async function skipHopelessScans(graph: Graph, planning: Planning): Promise<Graph> {
  if (graph.length > 1 || !planning.isOn('hive.optimize.null.scan')) return graph;
  // The client answers a LIMIT 0 of its own with no job at all.
  const isWritten = graph.some(({ target }) => target.kind !== 'client');
  const hopeless = new Map<number, Operator | undefined>();
  for (const operator of operatorsUnder(graph)) {
    if (operator.kind === 'limit' && isWritten) hopeless.set(operator.id, withoutRowsToLimit(operator, planning));
    if (operator.kind === 'filter') hopeless.set(operator.id, await withoutRowsToTest(operator, planning));
  }
  return rewrite(graph, (operator) => hopeless.get(operator.id) ?? operator);
}

async function withoutRowsToTest(filter: FilterOperator, planning: Planning): Promise<Operator | undefined> {
  const { input: scan, predicate, folded } = filter;
  if (scan.kind !== 'table-scan') return undefined;
  const test = allOf(
    [predicate, folded].flatMap(conjunctsOf).filter((part) => readsNoColumn(part) && isDeterministic(part)),
  );
  if (!test) return undefined;
  // A filter that every row passes is dropped, which can leave a count to the statistics.
  if (await holds(test, planning.context)) return isSame(test, predicate) ? scan : undefined;
  explain(`${readableText(test)} holds for no row`, scan, filter, planning);
  return { ...filter, input: scan.partitions ? { ...scan, partitions: [] } : knownRow(scan.columns, [], planning) };
}

function withoutRowsToLimit(limit: LimitOperator, planning: Planning): Operator | undefined {
  const scan = limit.count === 0 ? originOf(limit.input, [])?.scan : undefined;
  if (!scan) return undefined;
  explain('LIMIT 0 keeps no row', scan, limit, planning);
  return { ...limit, input: knownRow(limit.columns, [], planning, scan.partitions?.length) };
}

function explain(cause: string, { table }: TableScan, operator: Operator, planning: Planning): void {
  const reason = `${cause}, whatever ${table.name} contains`;
  planning.decide(
    { topic: 'pushdown', choice: 'table not read', reason, wouldChange: 'SET hive.optimize.null.scan=false' },
    operator,
  );
}
