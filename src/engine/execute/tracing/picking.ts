import { runsOf } from '../../../common/lists.ts';
import type { Database } from '../../../duckdb/database.ts';
import { commaList, listOf, type Sql } from '../../../duckdb/sql.ts';
import type { TypedSql } from '../../../hive/hashing.ts';
import { partialText } from '../../../hive/lowering.ts';
import { printed } from '../../../hive/printing.ts';
import type { Cell, SampledRow } from '../../trace.ts';
import { columnName, identityOf, type Link, ordinalNames, type Piece } from '../piece.ts';

const LONGEST_CELL = 160;
const LONGEST_STRETCH = 20_000n;
const MOST_STRETCHES = 4;

/** A row that was fetched for the sample, with the keys that tie it to rows before and after it. */
export interface Picked extends Omit<SampledRow, 'from'> {
  readonly ordinals: readonly bigint[];
  /** For each of its piece's links. */
  readonly asChild: readonly { readonly key: bigint | null; readonly parentOrdinal: bigint | null }[];
  /** For each link that leads on from its piece. */
  readonly asParent: ReadonlyMap<Link, readonly bigint[]>;
}

/** Which rows of a piece to fetch. */
export interface Choice {
  readonly where: Sql;
  /** Says where the rows lie, so that most of a large table is never read. */
  readonly near?: { readonly sql: Sql; readonly ordinals: readonly bigint[] };
  /** Keeps only the first `count` rows, of each `per` if that is given. */
  readonly first?: { readonly count: number; readonly per?: Sql };
}

type Fetched = [
  task: number,
  ordinals: bigint[],
  cells: Cell[],
  childKeys: (bigint | null)[],
  parentOrdinals: (bigint | null)[],
  parentKeys: bigint[][],
  key: Cell[],
  routeValues: Cell[],
  numbers: (number | null)[],
];

export async function pickRows(
  piece: Piece,
  onward: readonly Link[],
  choice: Choice,
  database: Database,
): Promise<Picked[]> {
  const { route, folded, file } = piece.facts ?? {};
  const key = piece.facts?.key ?? onward.find((link) => link.joinKey)?.joinKey;
  const cells = piece.columns.map((column) => {
    const partial = piece.partials.get(column.id);
    return partial ? partialText(partial, columnName(column)) : shown({ sql: columnName(column), type: column.type });
  });
  const fields = [
    'task::INT',
    `${listOf(ordinalNames(piece.ordinals))}::BIGINT[]`,
    textList(cells),
    `${listOf(piece.links.map((link) => link.child))}::UBIGINT[]`,
    `${listOf(piece.links.map((link) => link.parentOrdinal ?? 'NULL'))}::BIGINT[]`,
    `${listOf(onward.map((link) => listOf(link.parents)))}::UBIGINT[][]`,
    textList((key ?? []).map(shown)),
    textList((route?.values ?? []).map(shown)),
    `${listOf([folded, file, route?.hash, route?.reducer].map((number) => number ?? 'NULL'))}::DOUBLE[]`,
  ];
  const fetched = await database.rows<Fetched>(`SELECT ${commaList(fields)} FROM (${chosen(piece, choice)})`);
  return fetched.map(([task, ordinals, cells, childKeys, parentOrdinals, parentKeys, keyCells, values, numbers]) => {
    const [folded, file, hash, reducer] = numbers;
    return {
      id: [task, ...ordinals].join('.'),
      task,
      ordinals,
      cells: cells.map(cutShort),
      asChild: childKeys.map((key, at) => ({ key, parentOrdinal: parentOrdinals[at] ?? null })),
      asParent: new Map(onward.map((link, at) => [link, parentKeys[at] ?? []])),
      key: key && keyCells.map(cutShort),
      folded: folded ?? undefined,
      file: file ?? undefined,
      route: route && { values: values.map(cutShort), hash: hash ?? null, reducer: reducer ?? 0 },
    };
  });
}

/** The row with this id, or none where the id is not one of this piece's. */
export function rowWithId(piece: Piece, id: string): Choice {
  const parts = id.split('.');
  const fields = identityOf(piece);
  const isValid = parts.length === fields.length && parts.every((part) => /^-?\d{1,19}$/.test(part));
  return { where: isValid ? fields.map((field, at) => `${field} = ${parts[at]}`).join(' AND ') : 'false' };
}

export function inRowOrder(a: Picked, b: Picked): number {
  const differing = a.ordinals.findIndex((ordinal, at) => ordinal !== b.ordinals[at]);
  return a.task - b.task || Number((a.ordinals[differing] ?? 0n) - (b.ordinals[differing] ?? 0n));
}

function chosen(piece: Piece, { where, near, first }: Choice): Sql {
  const parts = (near ? stretches(near) : ['true']).map(
    (stretch) => `SELECT * FROM ${piece.from} WHERE ${stretch} AND ${where}`,
  );
  const rows = `SELECT * FROM (${parts.join(' UNION ALL ')})`;
  if (!first) return rows;
  const order = `ORDER BY ${commaList(identityOf(piece))}`;
  if (!first.per) return `${rows} ${order} LIMIT ${first.count}`;
  // DuckDB does not partition by an expression that can raise an error, as DIV can, but does by its column.
  const keyed = `SELECT *, ${first.per} AS picked_per FROM (${rows})`;
  return `SELECT * FROM (${keyed}) QUALIFY row_number() OVER (PARTITION BY picked_per ${order}) <= ${first.count}`;
}

/** DuckDB skips to a range of ordinals, but tests every row against a list of them. So a few ranges are best. */
function stretches({ sql, ordinals }: NonNullable<Choice['near']>): Sql[] {
  const rising = ordinals.toSorted((a, b) => Number(a - b));
  const runs = runsOf(rising, (first, next) => next - first < LONGEST_STRETCH);
  if (runs.length === 0) return ['false'];
  if (runs.length <= MOST_STRETCHES) return runs.map((run) => `${sql} BETWEEN ${run[0]} AND ${run.at(-1)}`);
  return [`${sql} BETWEEN ${rising[0]} AND ${rising.at(-1)} AND ${sql} IN (${commaList(rising)})`];
}

/** An index holds arrays of a million offsets, of which a cell shows only the first few. */
function shown({ sql, type }: TypedSql): Sql {
  return printed(type.kind === 'array' ? `(${sql})[1:${LONGEST_CELL}]` : sql, type);
}

function textList(texts: readonly Sql[]): Sql {
  return `${listOf(texts.map((text) => `left(${text}, ${LONGEST_CELL + 1})`))}::VARCHAR[]`;
}

function cutShort(cell: Cell): Cell {
  const characters = cell !== null && cell.length > LONGEST_CELL ? [...cell] : [];
  return characters.length > LONGEST_CELL ? `${characters.slice(0, LONGEST_CELL).join('')}…` : cell;
}
