import { uniqueBy } from '../../common/lists.ts';
import { call } from '../../hive/calls.ts';
import { type Expression, fingerprint } from '../../hive/expression.ts';
import { intConstant } from '../../hive/literals.ts';
import { compareNames } from '../../warehouse/paths.ts';
import { ascending, passedOn } from '../expressions.ts';
import type { Operator } from '../operators.ts';
import type { Planning } from '../planning.ts';
import {
  type BucketSample,
  columnsOf,
  type Limit,
  type Relation,
  type Scan,
  type Sort,
  type Window,
} from '../relations.ts';
import { expressionsText } from '../wording.ts';
import { filter, limit, reduceSink, select } from './builders.ts';
import { compileGroupBy } from './group-by.ts';
import { compileJoin } from './join.ts';

/** Turns what a query means into Hive's operators. Wherever rows must meet or be ordered, it puts a reduce sink. */
export function compile(relation: Relation, planning: Planning): Operator {
  const { span } = relation;
  const below = (input: Relation): Operator => compile(input, planning);
  switch (relation.kind) {
    case 'scan':
      return compileScan(relation, planning);
    case 'values':
      if (relation.standsForSource && planning.sharedSource) return planning.sharedSource;
      return { kind: 'values-scan', id: planning.newId(), columns: relation.columns, rows: relation.rows, span };
    case 'filter':
      return filter(below(relation.input), relation, planning);
    case 'select':
      return select(below(relation.input), relation.columns, span, planning);
    case 'lateral-view': {
      const input = below(relation.input);
      return { ...relation, input, id: planning.newId(), columns: [...input.columns, ...relation.generated] };
    }
    case 'union':
      return { ...relation, inputs: relation.inputs.map(below), id: planning.newId() };
    case 'join':
      return compileJoin(relation, below, planning);
    case 'aggregate':
      return compileGroupBy(relation, below(relation.input), planning);
    case 'window':
      return compileWindow(relation, below(relation.input), planning);
    case 'sort':
      return compileSort(relation, below(relation.input), planning);
    case 'limit':
      return compileLimit(relation, below(relation.input), planning);
  }
}

function compileScan({ table, alias, columns, sample, span }: Scan, planning: Planning): Operator {
  const partitions =
    table.partitionColumns.length > 0
      ? [...table.partitions.values()].sort((a, b) => compareNames(a.name, b.name))
      : undefined;
  const scan: Operator = {
    kind: 'table-scan',
    id: planning.newId(),
    table,
    alias,
    columns,
    partitions,
    sample,
    searchArguments: [],
    recursive: planning.isOn('mapreduce.input.fileinputformat.input.dir.recursive'),
    span,
  };
  return sample?.kind === 'bucket' ? filter(scan, { predicate: isInBucket(sample), span }, planning) : scan;
}

export function isInBucket({ on, bucket, outOf }: BucketSample): Expression {
  return call('=', [bucketNumber(on, outOf), intConstant(bucket - 1)]);
}

/** Counts from 0. */
export function bucketNumber(values: readonly Expression[], buckets: number): Expression {
  return call('%', [call('&', [call('hash', values), intConstant(2 ** 31 - 1)]), intConstant(buckets)]);
}

/** The shuffle does a window's hard work: it brings each partition to one reducer, in order. */
function compileWindow(window: Window, rows: Operator, planning: Planning): Operator {
  const { partitionBy, orderBy, functions, span } = window;
  const keys = uniqueBy([...partitionBy.map(ascending), ...orderBy], ({ expression }) => fingerprint(expression));
  // With no PARTITION BY, every row hashes alike, so one reducer gets them all however many there are.
  const input = reduceSink(
    rows,
    { keys, partitionBy: partitionBy.length > 0 ? partitionBy : [intConstant(0)], span },
    planning,
  );
  return {
    kind: 'window',
    id: planning.newId(),
    input,
    columns: [...input.columns, ...functions],
    partitionBy,
    orderBy,
    functions,
    span,
  };
}

function compileSort({ total, keys, distributeBy, span }: Sort, input: Operator, planning: Planning): Operator {
  const sink = reduceSink(input, { keys, partitionBy: distributeBy, reducers: total ? 1 : undefined, span }, planning);
  const spread =
    distributeBy.length > 0
      ? `rows go to reducers by the hash of ${expressionsText(distributeBy)}`
      : 'rows go to reducers at random';
  planning.decide(
    total
      ? {
          topic: 'order',
          choice: 'one sorted result',
          reason: 'ORDER BY promises one order over all rows, so they all go through a single reducer',
          wouldChange: 'SORT BY, which lets each of many reducers sort its own share',
        }
      : {
          topic: 'order',
          choice: keys.length > 0 ? 'sorted within each reducer' : 'distributed, not sorted',
          reason: `${spread}, and ${keys.length > 0 ? 'each sorts only its own' : 'arrive in no promised order'}`,
          wouldChange: 'ORDER BY, for one order over all rows',
        },
    sink,
  );
  return sink;
}

/** A task can only count its own rows. Unless ORDER BY has left just one, a lone reducer has to apply the limit again. */
function compileLimit(relation: Limit, input: Operator, planning: Planning): Operator {
  const sort = relation.input.kind === 'sort' ? relation.input : undefined;
  if (sort?.total) return limit(input, relation, planning);
  const gathered = reduceSink(
    limitInEachTask(input, relation, planning),
    { keys: sort?.keys ?? [], partitionBy: [], reducers: 1, span: relation.span },
    planning,
  );
  planning.decide(
    {
      topic: 'order',
      choice: 'one more shuffle for LIMIT',
      reason: `each task keeps up to ${relation.count + relation.offset} rows by itself, so a single reducer has to cut them again`,
    },
    gathered,
  );
  return limit(gathered, relation, planning);
}

export function limitInEachTask(input: Operator, { count, offset, span }: Limit, planning: Planning): Operator {
  return limit(input, { count: count + offset, offset: 0, span }, planning);
}

/** Compiles a relation whose columns must come out exactly, with none that only helped to compute them. */
export function compileExactly(relation: Relation, planning: Planning): Operator {
  return select(compile(relation, planning), columnsOf(relation).map(passedOn), undefined, planning);
}
