import type { RoutineCall, RoutineName } from '../duckdb/routines.ts';
import type { Sql } from '../duckdb/sql.ts';
import type { AggregateCall, WindowFrame } from './expression.ts';
import { findFunction } from './functions/catalog.ts';
import type { Folding, Summing } from './functions/definition.ts';
import { type FrameSums, sumsByDifference, sumsByStep } from './java/sliding-sums.ts';
import { NANOS_PER_SECOND } from './java/time.ts';
import { aggregateOf, asStored, finished, folding, lowerAll } from './lowering.ts';
import type { Scope } from './scope.ts';
import { choose, when } from './sql/binding.ts';
import { javascriptRoutine } from './sql/javascript.ts';
import { isExact } from './type-groups.ts';
import type { HiveType } from './types.ts';

/** Up to this size, doubles are summed in Hive's order, which takes quadratic time here. */
const SMALL_WINDOW_ROWS = 1_000;

const STREAMING_RANKS = ['row_number', 'rank', 'dense_rank', 'lag', 'lead'];
const STREAMING_FOLDS = ['sum', 'avg', 'min', 'max', 'first_value', 'last_value'];

export interface WindowOrder {
  readonly partitionBy: readonly Sql[];
  /** With directions. */
  readonly orderBy: readonly Sql[];
  /** The order in which rows reached the reducer, which settles ties. */
  readonly arrival: Sql;
  /** The type of the first sort key. A RANGE over timestamps counts in seconds. */
  readonly keyType?: HiveType;
}

export interface WindowCall {
  readonly id: number;
  readonly call: AggregateCall;
  readonly frame: WindowFrame;
}

interface Lowered {
  /** SQL cannot nest window functions, so each step is more columns for the rows that `value` is computed over. */
  readonly steps?: readonly (readonly Sql[])[];
  readonly value: Sql;
}

/** A sum or a mean over a frame. */
interface Sliding extends WindowCall {
  readonly summing: Summing;
  readonly order: WindowOrder;
  readonly argument: Sql;
  siteOver(frame: WindowFrame): Folding;
}

/** The functions of one window: each one's value by its id, and the rows to compute those over. */
export function lowerWindows(
  calls: readonly WindowCall[],
  scope: Scope,
  order: WindowOrder,
  rows: Sql,
): { values: ReadonlyMap<number, Sql>; from: Sql } {
  const isStreamed = calls.every(canStream);
  const lowered = calls.map((call) => ({ id: call.id, ...lowerWindow(call, scope, order, isStreamed) }));
  const from = [0, 1]
    .map((step) => lowered.flatMap(({ steps }) => steps?.[step] ?? []))
    .reduce((inner, columns) => (columns.length > 0 ? `(SELECT *, ${columns.join(', ')} FROM ${inner})` : inner), rows);
  return { values: new Map(lowered.map(({ id, value }) => [id, value])), from };
}

/** Unless all of a window's functions can take the rows as they pass, Hive holds each partition whole. */
function canStream({ call: { name, distinct }, frame }: WindowCall): boolean {
  if (STREAMING_RANKS.includes(name)) return true;
  if (frame.unit === 'range' || frame.end === null) return false;
  return frame.start !== null || (STREAMING_FOLDS.includes(name) && !distinct);
}

function lowerWindow(window: WindowCall, scope: Scope, order: WindowOrder, isStreamed: boolean): Lowered {
  const { call, frame } = window;
  const args = lowerAll(call.args, scope);
  const { arrival } = order;
  const ranking = findFunction('window', call.name);
  if (ranking) {
    const over = {
      peers: overClause(order, order.orderBy),
      rows: overClause(order, [arrival]),
      frame: framed(order, frame),
    };
    return { value: asStored(ranking.lower({ ...call, scope, over, frame, arrival }, ...args), call.type) };
  }
  const definition = aggregateOf(call);
  const siteOver = (rows: WindowFrame): Folding =>
    folding(call, scope, { order: arrival, over: framed(order, rows), smallRows: SMALL_WINDOW_ROWS });
  const site = siteOver(frame);
  const plain = finished(definition, site, definition.partial(site, ...args));
  const [{ summing }, [argument]] = [definition, args];
  if (!summing || argument === undefined || call.distinct || isWhole(order, frame)) return { value: plain };
  const sliding = { ...window, summing, order, argument, siteOver };
  return isStreamed ? streamedSum(sliding, plain) : heldSum(sliding, plain);
}

function isExactSum({ args }: AggregateCall): boolean {
  return args.every(({ type }) => isExact(type));
}

/** In a stream, a frame of nothing but NULLs has a total of 0 once any value has gone by. */
function streamedSum(sliding: Sliding, plain: Sql): Lowered {
  const { call, frame, summing, argument, siteOver } = sliding;
  const site = siteOver(frame);
  const { steps, value }: Lowered =
    site.isSmall && !isExactSum(call) ? replayed(sliding, streamedSums) : { value: plain };
  if (frame.start === null) return { steps, value: asStored(value, call.type) };
  const term = summing.term(site, argument);
  const hasSeen = `${site.fold('count', '*')} > 0 AND ${siteOver({ ...frame, start: null }).fold('count', term)} > 0`;
  return {
    steps,
    value: asStored(choose(`${site.fold('count', term)} > 0`, value, when(hasSeen, summing.emptied(site))), call.type),
  };
}

function heldSum(sliding: Sliding, plain: Sql): Lowered {
  const { call, frame, siteOver } = sliding;
  if (!siteOver(frame).isSmall || (isExactSum(call) && frame.start === null)) return { value: plain };
  const { steps, value } = replayed(sliding, heldSums);
  // An exact total needs no help, but to tell 0 from NULL in a frame of nothing but NULLs.
  return {
    steps,
    value: asStored(isExactSum(call) ? `coalesce(${plain}, ${when(`${value} IS NOT NULL`, '0')})` : value, call.type),
  };
}

function sumsRoutine(name: RoutineName, sumsOf: FrameSums): RoutineCall {
  return javascriptRoutine(name, ['DOUBLE[]', 'BIGINT[]', 'BIGINT[]'], 'DOUBLE[]', (terms, sizes, ends) =>
    sumsOf(
      terms,
      ends.map((end, at) => ({ start: Number(end) - Number(sizes[at]), end: Number(end) })),
    ),
  );
}

const streamedSums = sumsRoutine('hive_streamed_sums', sumsByDifference);
const heldSums = sumsRoutine('hive_held_sums', sumsByStep);

/** Hive's own operations, in its order. A partition's first row works out the totals for all of its rows. */
function replayed({ id, frame, summing, order, argument, siteOver }: Sliding, sumsOf: RoutineCall): Lowered {
  const site = siteOver(frame);
  const [term, size, end, place, sums] = [`_term${id}`, `_size${id}`, `_end${id}`, `_place${id}`, `_sums${id}`];
  const bounds = [
    `${summing.term(site, argument)}::DOUBLE AS ${term}`,
    `${site.fold('count', '*')} AS ${size}`,
    `${siteOver({ ...frame, start: null }).fold('count', '*')} AS ${end}`,
    `row_number() ${overClause(order, [order.arrival])} AS ${place}`,
  ];
  const wholeForFirst = `ROWS BETWEEN CURRENT ROW AND ${choose(`${place} = 1`, `${2 ** 31}`, '0')} FOLLOWING`;
  const listed = (column: Sql): Sql => `list(${column}) ${overClause(order, [order.arrival], wholeForFirst)}`;
  const totals = `${when(`${place} = 1`, sumsOf(listed(term), listed(size), listed(end)))} AS ${sums}`;
  const total = `(any_value(${sums}) ${overClause(order, [])})[${place}]`;
  return { steps: [bounds, [totals]], value: summing.result(total, site.fold('count', term)) };
}

function overClause({ partitionBy }: WindowOrder, keys: readonly Sql[], frame: Sql = ''): Sql {
  const clause = (words: string, items: readonly Sql[]): Sql =>
    items.length > 0 ? `${words} ${items.join(', ')} ` : '';
  return `OVER (${clause('PARTITION BY', partitionBy)}${clause('ORDER BY', keys)}${frame})`;
}

function isWhole(order: WindowOrder, { unit, start, end }: WindowFrame): boolean {
  return (start === null && end === null) || (unit === 'range' && order.orderBy.length === 0);
}

/** Hive leaves out the value at the near end of a RANGE that lies wholly before or after the current row. */
function withoutNearEnd({ unit, start, end }: WindowFrame): WindowFrame {
  return { unit, start: start !== null && start > 0 ? start + 1 : start, end: end !== null && end < 0 ? end - 1 : end };
}

function framed(order: WindowOrder, frame: WindowFrame): Sql {
  if (isWhole(order, frame)) return overClause(order, []);
  const { unit, start, end } =
    frame.unit === 'range' && order.keyType?.kind !== 'double' ? withoutNearEnd(frame) : frame;
  const keyType = unit === 'range' ? order.keyType : undefined;
  const bound = (offset: number | null, side: 'PRECEDING' | 'FOLLOWING'): Sql => {
    if (offset === null) return `UNBOUNDED ${side}`;
    if (offset === 0) return 'CURRENT ROW';
    const direction = offset < 0 ? 'PRECEDING' : 'FOLLOWING';
    const distance = BigInt(Math.abs(offset)) * (keyType?.kind === 'timestamp' ? NANOS_PER_SECOND : 1n);
    // Hive drops the fraction of a distance between decimals, so 2.99 is within 2.
    const fraction = keyType?.kind === 'decimal' && direction === side ? '9'.repeat(keyType.scale) : '';
    return `${distance}${fraction && `.${fraction}`} ${direction}`;
  };
  const bounds = `${unit.toUpperCase()} BETWEEN ${bound(start, 'PRECEDING')} AND ${bound(end, 'FOLLOWING')}`;
  return overClause(order, unit === 'rows' ? [order.arrival] : order.orderBy, bounds);
}
