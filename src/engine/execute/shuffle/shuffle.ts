import { allCast, enumsFor } from '../../../duckdb/enums.ts';
import { commaList, type Sql } from '../../../duckdb/sql.ts';
import { isText } from '../../../hive/type-groups.ts';
import type { ExecutionContext } from '../../execution.ts';
import { columnName, isOnlyRead, ordinalNames, type Piece, selectFrom } from '../piece.ts';
import { directed } from '../scope.ts';
import { textSize } from '../text-size.ts';
import { comesFromHashTable, type ShuffleInput, sentOrdinals, sentRows, storedKey } from './sending.ts';
import { sidesOf } from './sides.ts';
import { inTieOrder, MOST_ROWS_IN_TIE_ORDER } from './tie-order.ts';

/** What one mapper sent to one reducer for one input. */
export interface Traffic {
  readonly mapper: number;
  readonly reducer: number;
  readonly tag: number;
  readonly rows: number;
  readonly bytes: number;
}

type Inputs = readonly [ShuffleInput, ...ShuffleInput[]];

export interface Shuffle {
  /** Every row sent, with its `mapper`, `reducer` and `tag`, and a `place` that rises as the reducers take them. */
  readonly rows: Sql;
  /** When true, `place` counts the rows from 0 with no gap, through one reducer after another. */
  readonly isSorted: boolean;
  readonly traffic: readonly Traffic[];
  /** For each reduce sink, its rows as the mappers sent them and as the reducers got them. */
  readonly sides: readonly { readonly sent: Piece; readonly sorted: Piece }[];
}

export async function shuffle(inputs: Inputs, reducers: number, context: ExecutionContext): Promise<Shuffle> {
  const rows = isOnlyDealtOut(inputs)
    ? selectFrom(['*', 'm0 AS place'], sentRows(inputs[0], { tag: 0, tags: 1, reducers }, context))
    : await sorted(inputs, reducers, context);
  const isSorted = !isOnlyDealtOut(inputs);
  const traffic = await trafficIn(rows, inputs, context);
  const sides = inputs.map((input, tag) =>
    sidesOf(input, { rows, traffic, isSorted, tag, tags: inputs.length, reducers }, context),
  );
  return { rows, traffic, sides, isSorted };
}

/** With no sort keys any order is right, so a large input need not be copied just to be dealt to the reducers. */
function isOnlyDealtOut([first, ...others]: Inputs): boolean {
  const { sink, input } = first;
  const isPlain = others.length === 0 && sink.keys.length === 0 && !sink.top && sentOrdinals(first) === 1;
  return isPlain && sink.partitionBy.length > 0 && input.roughRows > MOST_ROWS_IN_TIE_ORDER;
}

async function sorted(inputs: Inputs, reducers: number, context: ExecutionContext): Promise<Sql> {
  const [first] = inputs;
  const tags = inputs.length;
  const stored = storedKey(first.sink, tags);
  const keys = first.sink.keys.map((key, at) => directed(`${stored[at]?.sql}`, key));
  const arrival = ordinalNames(Math.max(...inputs.map(sentOrdinals)), 'm');
  const pickedLater = await picksAsHiveDoes(first, context);
  const sent = inputs
    .map((input, tag) => sentRows(input, { tag, tags, reducers, pickedLater }, context))
    .join(' UNION ALL BY NAME ');
  const newestFirst = ['reducer', ...keys, 'tag', 'mapper', ...arrival.map((name) => `${name} DESC`)];
  const enums = await enumsOf(inputs, context);
  const { table, rows } = await context.database.materialize(
    `SELECT * FROM (SELECT ${allCast(enums)} FROM (${sent})) ORDER BY ${commaList(newestFirst)}`,
  );
  const ordered =
    rows > MOST_ROWS_IN_TIE_ORDER ? table : await inTieOrder(table, { inputs, keys, arrival, pickedLater }, context);
  return selectFrom([allCast([...enums.keys()].map((name) => [name, 'VARCHAR'])), 'rowid AS place'], ordered);
}

async function enumsOf(inputs: Inputs, { database }: ExecutionContext): Promise<Map<Sql, Sql>> {
  const enums: [Sql, Sql][] = [];
  for (const { sink, input } of inputs.filter(({ sink }) => !sink.top)) {
    const strings = sink.columns.filter((column) => isText(column.type) && isOnlyRead(input, column));
    enums.push(...(await enumsFor(strings.map(columnName), { from: input.from, rows: input.roughRows }, database)));
  }
  return new Map(enums);
}

/** True where ties decide which top rows the mappers keep, and there are so few that Hive's own way can be followed. */
async function picksAsHiveDoes({ sink, input }: ShuffleInput, { database }: ExecutionContext): Promise<boolean> {
  const { top, copies = 1 } = sink;
  if (!top || input.roughRows > MOST_ROWS_IN_TIE_ORDER) return false;
  if (top.of === 'keys' && top.groupKeys === undefined && !sink.copies && comesFromHashTable(sink)) return false;
  return (await database.count(input.from)) * copies <= MOST_ROWS_IN_TIE_ORDER;
}

async function trafficIn(rows: Sql, inputs: readonly ShuffleInput[], context: ExecutionContext): Promise<Traffic[]> {
  const sizes = inputs.map(
    ({ sink, input }, tag) => `WHEN ${tag} THEN ${textSize({ ...input, columns: sink.columns })}`,
  );
  const edges = await context.database.rows<[number, number, number, number, number]>(`
    SELECT mapper, reducer, tag, count(*)::DOUBLE, sum(CASE tag ${sizes.join(' ')} END)::DOUBLE
    FROM ${rows} GROUP BY ALL ORDER BY ALL`);
  return edges.map(([mapper, reducer, tag, rows, bytes]) => ({ mapper, reducer, tag, rows, bytes }));
}
