import { itemAt } from '../../common/lists.ts';
import type { Expression } from '../../hive/expression.ts';
import { onRowsOf } from '../compile/group-by.ts';
import { expressionsOf, isSame, tracedBack } from '../expressions.ts';
import { miscountedBuckets, segmentsRead } from '../input-files.ts';
import { isOuter, keysOfInput } from '../join-conditions.ts';
import { streamableInputs } from '../map-joins.ts';
import type { FileSink, GroupByOperator, Operator, ReduceSink } from '../operators.ts';
import type { Planning } from '../planning.ts';
import { expressionsText, listed } from '../wording.ts';
import { constantsIn } from './constants.ts';
import { type Graph, type Origin, originOf, rewrite } from './graph.ts';

/** Where the files are already bucketed and sorted as a shuffle would leave them, the shuffle is left out. */
export function useSortedBuckets(graph: Graph, planning: Planning): Graph {
  const grouped = rewrite(graph, (operator) =>
    operator.kind === 'group-by' ? groupInMappers(operator, planning) : operator,
  );
  return grouped.map((sink) => copyBuckets(sink, planning));
}

function groupInMappers(merge: GroupByOperator, planning: Planning): Operator {
  const { input: shuffle } = merge;
  if (merge.mode !== 'mergepartial' || shuffle.kind !== 'reduce-sink' || shuffle.input.kind !== 'group-by')
    return merge;
  const partial = shuffle.input;
  const sorted = sortedOrigin(partial);
  if (!sorted) return merge;
  const { table } = sorted.scan;
  const hasDistinct = merge.aggregates.some(({ call }) => call.distinct);
  const bucketedBy = table.bucketing?.columns ?? [];
  const isGroupInOneFile =
    hasWholeBuckets(sorted, planning) &&
    bucketedBy.every((name) => sorted.columns.some((column) => column?.name === name));
  if (!isGroupInOneFile || !planning.isOn('hive.map.groupby.sorted') || (hasDistinct && merge.keys.length > 0))
    return foldedByRuns(merge, shuffle, partial, planning);
  // The note on map-side aggregation no longer holds.
  planning.withdraw(partial);
  planning.decide(
    {
      topic: 'aggregation',
      choice: hasDistinct ? 'DISTINCT worked out in the mappers' : 'GROUP BY with no shuffle',
      reason: `${table.name} is bucketed and sorted by ${listed(bucketedBy)}, so each ${hasDistinct ? 'value' : 'group'}'s rows already lie together in one file`,
      wouldChange: 'SET hive.map.groupby.sorted=false',
    },
    partial,
  );
  if (!hasDistinct) return { ...partial, mode: 'complete' };
  // No value is in two mappers, so their results only need adding up.
  const input: GroupByOperator = { ...onRowsOf(merge, partial), id: partial.id, mode: 'hash' };
  const aggregates = merge.aggregates.map((column) => ({ ...column, call: { ...column.call, distinct: false } }));
  return { ...merge, aggregates, input: { ...shuffle, input, columns: input.columns, keys: [], copies: undefined } };
}

function foldedByRuns(
  merge: GroupByOperator,
  shuffle: ReduceSink,
  partial: GroupByOperator,
  planning: Planning,
): GroupByOperator {
  planning.withdraw(partial);
  planning.decide(
    {
      topic: 'aggregation',
      choice: 'map-side aggregation',
      reason: `the files are sorted by ${expressionsText(expressionsOf(partial.keys))}, so a mapper needs no hash table, and sends one row whenever that changes`,
      wouldChange: 'SET hive.map.aggr=false sends every row',
    },
    partial,
  );
  return { ...merge, input: { ...shuffle, input: { ...partial, byRuns: true } } };
}

/** Where a group-by's keys come from, if each file is sorted by them. */
function sortedOrigin({ input, keys, groupingSets }: GroupByOperator): Origin | undefined {
  const isConstant = constantsIn(input);
  const varying = expressionsOf(keys).filter((key) => !isConstant(key));
  const origin = varying.length > 0 && !groupingSets ? originOf(input, varying) : undefined;
  const sortedBy = origin?.scan.table.bucketing?.sortedBy ?? [];
  return origin?.columns.every((column, at) => column && sortedBy[at]?.column === column.name) ? origin : undefined;
}

function copyBuckets(sink: FileSink, planning: Planning): FileSink {
  const { input: shuffle, target } = sink;
  const wanted = target.kind === 'table' ? target.table.bucketing : undefined;
  if (shuffle.kind !== 'reduce-sink' || !wanted || shuffle.partitionBy.some(constantsIn(shuffle.input))) return sink;
  const origin = originOfOrder(shuffle.input, [...shuffle.partitionBy, ...expressionsOf(shuffle.keys)]);
  const found = origin?.scan.table.bucketing;
  const isDynamic = target.kind === 'table' && target.staticPartition.length < target.table.partitionColumns.length;
  if (!origin || found?.count !== wanted.count || isDynamic || !hasWholeBuckets(origin, planning)) return sink;
  const names = [...found.columns, ...found.sortedBy.map(({ column }) => column)];
  const isAlike =
    found.columns.length === wanted.columns.length &&
    found.sortedBy.length === wanted.sortedBy.length &&
    origin.columns.every((column, at) => column?.name === names[at]) &&
    wanted.sortedBy.every(({ descending }, at) => found.sortedBy[at]?.descending === descending);
  if (!isAlike) return sink;
  planning.withdraw(shuffle);
  const reason = `${origin.scan.table.name} is bucketed ${found.sortedBy.length > 0 ? 'and sorted ' : ''}in the same way, so each mapper copies one bucket`;
  planning.decide({ topic: 'buckets', choice: 'buckets filled with no shuffle', reason }, sink);
  return { ...sink, input: shuffle.input };
}

/** A sort-merge-bucket join leaves its rows in the buckets and the order of the table that it streams. */
function originOfOrder(rows: Operator, keys: readonly Expression[]): Origin | undefined {
  if (rows.kind === 'filter') return originOfOrder(rows.input, keys);
  if (rows.kind === 'select') {
    const traced = keys.map((key) => tracedBack(key, rows.columns) ?? key);
    return originOfOrder(rows.input, traced);
  }
  if (rows.kind !== 'map-join' || rows.strategy !== 'sort-merge-bucket') return originOf(rows, keys);
  const { steps, inputs, streamed } = rows;
  if (!streamableInputs(rows).includes(streamed)) return undefined;
  const byInput = inputs.map((_, at) => keysOfInput(steps, at));
  const equals = steps.some(isOuter) ? [] : byInput;
  const onStreamed = keys.map((key) => {
    const position = Math.max(...equals.map((own) => own.findIndex((other) => isSame(key, other))));
    return byInput[streamed]?.[position] ?? key;
  });
  return originOf(itemAt(inputs, streamed), onStreamed);
}

/** In several partitions, or in a second set of files, the rows of one bucket would be in more than one file. */
function hasWholeBuckets({ scan }: Origin, { context }: Planning): boolean {
  return segmentsRead(scan).length === 1 && miscountedBuckets(scan, context.warehouse) === undefined;
}
