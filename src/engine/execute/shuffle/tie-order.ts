import { groupedBy, runsOf, totalOf } from '../../../common/lists.ts';
import { commaList, constantList, type Sql } from '../../../duckdb/sql.ts';
import { columnRef } from '../../../hive/expression.ts';
import { hashOf } from '../../../hive/hashing.ts';
import { isSame } from '../../../planner/expressions.ts';
import type { ReduceSink } from '../../../planner/operators.ts';
import type { ExecutionContext } from '../../execution.ts';
import { binarySize, keySize } from '../binary-size.ts';
import { mergeOrder } from './merge-order.ts';
import { type ShuffleInput, storedKey } from './sending.ts';
import { spillOrder } from './spill-sort.ts';
import { type Candidate, topKeys } from './top-keys.ts';
import { topRows } from './top-rows.ts';

/** Hive's order for equal keys is followed up to this many rows. Beyond it they are simply newest first. */
export const MOST_ROWS_IN_TIE_ORDER = 20_000;

/** In a mapper's output, a key and a value each state their length twice, and the key ends in a tag. */
const BYTES_AROUND_ROW = 11;

interface Sent extends Candidate {
  readonly row: number;
  readonly mapper: number;
  readonly reducer: number;
  /** Its place by reducer, key and tag, which ties share. */
  readonly rank: number;
  readonly bytes: number;
}

interface Sending {
  readonly inputs: readonly [ShuffleInput, ...ShuffleInput[]];
  /** The terms of an ORDER BY. */
  readonly keys: readonly Sql[];
  readonly arrival: readonly Sql[];
  /** Whether each mapper's top rows have yet to be picked. */
  readonly pickedLater: boolean;
}

/** Puts a small shuffle's equal keys in the very order that Hive gives them. */
export async function inTieOrder(table: Sql, sending: Sending, context: ExecutionContext): Promise<Sql> {
  const sent = await sentIn(table, sending, context);
  const rank = (row: Sent): number => row.rank;
  const outputs = runsOf(sent, (a, b) => a.mapper === b.mapper).flatMap((rows) => {
    const spilled = spillOrder(sending.pickedLater ? picked(rows, sending.inputs[0].sink) : rows, rank);
    return runsOf(spilled, (a, b) => a.reducer === b.reducer);
  });
  // A reducer lines up what it has fetched by size.
  const sizes = new Map(outputs.map((rows) => [rows, totalOf(rows, ({ bytes }) => BYTES_AROUND_ROW + bytes)]));
  outputs.sort((a, b) => a[0].reducer - b[0].reducer || (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
  const merged = [...groupedBy(outputs, ([first]) => first.reducer).values()]
    .flatMap((fetched) => mergeOrder(fetched, rank))
    .map(({ row }) => row);
  if (sent.every((_, place) => merged[place] === place)) return table;
  const reordered = await context.database.materialize(`
    SELECT ${table}.* FROM ${table} JOIN unnest(${constantList(merged, 'INT')}) WITH ORDINALITY merged(row, place)
    ON ${table}.rowid = merged.row ORDER BY place`);
  return reordered.table;
}

function picked(rows: readonly Sent[], { top, keys }: ReduceSink): readonly Sent[] {
  if (!top) return rows;
  return top.of === 'rows' || keys.length === 0 ? topRows(rows, ({ key }) => key, top.count) : topKeys(rows, top.count);
}

/** The rows in the order that they reach their reduce sinks, one mapper after another. */
async function sentIn(table: Sql, sending: Sending, { database }: ExecutionContext): Promise<Sent[]> {
  const { inputs, keys, arrival, pickedLater } = sending;
  const sizes = inputs.map((input, tag) => `WHEN ${tag} THEN ${sentSize(input, inputs.length)}`);
  const isMerged = inputs.some(({ input }) => input.tasks.length > 1);
  const fields = [
    'rowid',
    'mapper',
    'reducer',
    rankBy(['reducer', ...keys, 'tag']),
    isMerged ? `CASE tag ${sizes.join(' ')} END` : '0',
    ...(pickedLater ? candidateFields(sending) : []),
  ];
  const rows = await database.rows<number[]>(`
    SELECT ${commaList(fields.map((field) => `(${field})::INT`))}
    FROM ${table} ORDER BY mapper, ${pickedLater ? 'slot, ' : ''}m0, tag, ${commaList(arrival)}`);
  return rows.map(
    ([row = 0, mapper = 0, reducer = 0, rank = 0, bytes = 0, key = 0, partition = 0, hash = 0, copy = 0]) => ({
      row,
      mapper,
      reducer,
      rank,
      bytes,
      key,
      partition,
      hash,
      copy,
    }),
  );
}

/** A column that is in the key is not sent again in the value. */
function sentSize({ sink, input }: ShuffleInput, tags: number): Sql {
  const columns = sink.columns.filter((column) => !sink.keys.some((key) => isSame(columnRef(column), key.expression)));
  return `${keySize(storedKey(sink, tags))} + ${binarySize({ ...input, columns })}`;
}

function candidateFields({ inputs: [{ sink }], keys, arrival }: Sending): Sql[] {
  // A window's shuffle sorts by its partition first, so those are the leading keys.
  const leading = sink.top?.perPartition ? sink.partitionBy.length : 0;
  return [
    rankBy(keys.slice(0, sink.top?.groupKeys)),
    rankBy(keys.slice(0, leading)),
    hashOf(storedKey(sink, 1).slice(0, leading)),
    sink.copies ? `${arrival.at(-1)}` : '0',
  ];
}

function rankBy(terms: readonly Sql[]): Sql {
  return terms.length > 0 ? `dense_rank() OVER (ORDER BY ${commaList(terms)})` : '0';
}
