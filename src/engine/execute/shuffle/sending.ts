import { commaList, type Sql } from '../../../duckdb/sql.ts';
import { hashOf, type TypedSql } from '../../../hive/hashing.ts';
import { lower } from '../../../hive/lowering.ts';
import { javaRandomInt } from '../../../hive/sql/random.ts';
import type { ReduceSink } from '../../../planner/operators.ts';
import type { ExecutionContext } from '../../execution.ts';
import { rowInTask } from '../numbering.ts';
import { firstInEachTask } from '../operators/row-by-row.ts';
import { columnName, fieldsOf, ordinalNames, type Piece, selectFrom } from '../piece.ts';
import { directed, scopeOf, typed } from '../scope.ts';
import { groupSlot } from './group-slots.ts';

/** Hive spreads rows that have no key with a generator that every mapper seeds alike. */
const SPREAD_SEED = 12345;

export interface ShuffleInput {
  readonly sink: ReduceSink;
  readonly input: Piece;
}

/** Copies of a row are told apart by one more ordinal. */
export function sentOrdinals({ sink, input }: ShuffleInput): number {
  return input.ordinals + (sink.copies ? 1 : 0);
}

/** A key that is one of the row's own columns is stored once. The inputs of a join need the same names for theirs. */
export function storedKey({ keys, columns }: ReduceSink, tags: number): TypedSql[] {
  return keys.map(({ expression }, at) => {
    const isColumn = tags === 1 && expression.kind === 'column' && columns.some(({ id }) => id === expression.id);
    return { sql: isColumn ? columnName(expression) : `k${at}`, type: expression.type };
  });
}

export function payloadOf(sink: ReduceSink, tags: number): Sql[] {
  return [...new Set([...storedKey(sink, tags).map(({ sql }) => sql), ...sink.columns.map(columnName)])];
}

/**
 * What a reduce sink's mappers send: each row with its keys, its reducer, and its ordinals as `m0`… Where the top rows
 * are `pickedLater`, all rows are given, with the `slot` that orders them as they reach the reduce sink.
 */
export function sentRows(
  { sink, input }: ShuffleInput,
  { tag, tags, reducers, pickedLater }: { tag: number; tags: number; reducers: number; pickedLater?: boolean },
  context: ExecutionContext,
): Sql {
  const scope = scopeOf(input, context);
  const keys = sink.keys.map((key, at) => `${lower(key.expression, scope)} AS k${at}`);
  const route = `${reducerOf(sink, input, reducers, context)}::INT AS reducer`;
  const groupKey = comesFromHashTable(sink) ? input.facts?.key : undefined;
  const slot = pickedLater
    ? [`${groupKey ? groupSlot(groupKey, 'count(*) OVER (PARTITION BY task)') : 0} AS slot`]
    : [];
  const keyed = selectFrom([...fieldsOf({ ...input, columns: sink.columns }), ...keys, route, ...slot], input.from);
  const arrival = ordinalNames(input.ordinals).map((name, at) => `${name} AS m${at}`);
  if (sink.copies) arrival.push(`unnest(range(${sink.copies})) AS m${input.ordinals}`);
  return selectFrom(
    [
      `${tag}::TINYINT AS tag`,
      'task::INT AS mapper',
      'reducer',
      ...slot.map(() => 'slot'),
      ...arrival,
      ...payloadOf(sink, tags),
    ],
    pickedLater ? keyed : topOf(keyed, sink, input),
  );
}

function reducerOf(sink: ReduceSink, input: Piece, reducers: number, context: ExecutionContext): Sql {
  if (reducers === 1) return '0';
  const scope = scopeOf(input, context);
  const hash =
    sink.partitionBy.length > 0
      ? hashOf(sink.partitionBy.map((value) => typed(value, scope)))
      : javaRandomInt(SPREAD_SEED, rowInTask(input));
  return bucketOf(hash, reducers);
}

export function bucketOf(hash: Sql, buckets: number): Sql {
  return `((${hash} & 2147483647) % ${buckets})`;
}

function topOf(keyed: Sql, sink: ReduceSink, input: Piece): Sql {
  const { top, partitionBy } = sink;
  if (!top) return keyed;
  const keys = sink.keys.slice(0, top.groupKeys);
  const byKey = keys.map((key, at) => directed(`k${at}`, key));
  if (top.of !== 'rows' && byKey.length > 0) {
    // A window's shuffle sorts by its partition first, so those are the leading keys.
    const within = commaList(['task', ...ordinalNames(top.perPartition ? partitionBy.length : 0, 'k')]);
    const rank = `dense_rank() OVER (PARTITION BY ${within} ORDER BY ${commaList(byKey)})`;
    return selectFrom(['*'], keyed, `QUALIFY ${rank} <= ${top.count}`);
  }
  return firstInEachTask(
    { from: keyed, tasks: input.tasks, order: [...byKey, ...ordinalNames(input.ordinals)] },
    top.count,
  );
}

export function comesFromHashTable({ input }: ReduceSink): boolean {
  return input.kind === 'group-by' && input.mode === 'hash' && !input.byRuns;
}
