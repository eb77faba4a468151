import { range, total } from '../../../common/lists.ts';
import { commaList, type Sql } from '../../../duckdb/sql.ts';
import { fingerprint } from '../../../hive/expression.ts';
import { readableText } from '../../../hive/expression-text.ts';
import { hashOf } from '../../../hive/hashing.ts';
import type { ReduceSink } from '../../../planner/operators.ts';
import type { ExecutionContext } from '../../execution.ts';
import { sumByTask } from '../lists.ts';
import { numbered } from '../numbering.ts';
import { carriedLink, following, ordinalNames, type Piece, selectFrom, spareId } from '../piece.ts';
import { scopeOf, typed } from '../scope.ts';

import { payloadOf, type ShuffleInput, sentOrdinals, storedKey } from './sending.ts';
import type { Shuffle } from './shuffle.ts';

/** Two views of one shuffle table, for the operators above it and for the trace. */
export function sidesOf(
  { sink, input }: ShuffleInput,
  {
    rows,
    traffic,
    isSorted,
    tag,
    tags,
    reducers,
  }: Pick<Shuffle, 'rows' | 'traffic' | 'isSorted'> & { tag: number; tags: number; reducers: number },
  context: ExecutionContext,
): Shuffle['sides'][number] {
  const arrival = ordinalNames(sentOrdinals({ sink, input }), 'm');
  const payload = payloadOf(sink, tags);
  const tagged = tags > 1 ? `WHERE tag = ${tag}` : '';
  const key = storedKey(sink, tags);
  const sortKeys = sink.keys.map(
    ({ expression, descending }) => readableText(expression) + (descending ? ' DESC' : ''),
  );
  const values = sink.partitionBy.map(
    (value) =>
      key[sink.keys.findIndex((other) => fingerprint(other.expression) === fingerprint(value))] ??
      typed(value, scopeOf(input, context)),
  );
  const own = traffic.filter((edge) => edge.tag === tag);
  const unnumbered: Piece = {
    ...following(input, sink),
    detail: {
      kind: 'reduce-sink',
      sortKeys,
      partitionBy: sink.partitionBy.map((value) => readableText(value)),
      top: sink.top?.count,
      tag: tags > 1 ? tag : undefined,
    },
    from: selectFrom(
      ['mapper AS task', ...arrival.map((name, at) => `${name} AS o${at}`), 'reducer', ...payload],
      rows,
      tagged,
    ),
    ordinals: arrival.length,
    counting: { known: sumByTask(own.map((edge) => [edge.mapper, edge.rows])), sameAsInput: !sink.top && !sink.copies },
    facts: { key, route: { values, hash: values.length > 0 ? hashOf(values) : 'NULL', reducer: 'reducer' } },
  };
  // The trace works out the values that route a row again, over the rows that were sent.
  const sent = input.isNumbered ? numbered(unnumbered) : unnumbered;
  const received = selectFrom(['reducer AS task', 'place AS o0', 'mapper', ...arrival, ...payload], rows, tagged);
  const sorted: Piece = {
    ...unnumbered,
    id: spareId(sink),
    detail: { kind: 'sort', sortKeys },
    side: 'reduce',
    from: received,
    isStored: isSorted,
    onlyRead: input.onlyRead,
    withoutCopies: sink.copies ? selectFrom(['*'], received, firstCopies(arrival, sink)) : undefined,
    ordinals: 1,
    roughRows: total(own.map((edge) => edge.rows)),
    tasks: range(reducers),
    links: [carriedLink(sent, ['mapper', ...arrival])],
    counting: { known: sumByTask(own.map((edge) => [edge.reducer, edge.rows])) },
    facts: { key },
  };
  return { sent, sorted };
}

/** A mapper that sends only its top keys can drop a row's first copy after it has sent the others. */
function firstCopies(arrival: readonly Sql[], { top }: ReduceSink): Sql {
  const row = commaList(['mapper', ...arrival.slice(0, -1)]);
  return top
    ? `QUALIFY ${arrival.at(-1)} = min(${arrival.at(-1)}) OVER (PARTITION BY ${row})`
    : `WHERE ${arrival.at(-1)} = 0`;
}
