import { commaList, type Sql } from '../../duckdb/sql.ts';
import type { AggregateCall, Column } from '../../hive/expression.ts';
import type { TypedSql } from '../../hive/hashing.ts';
import type { Span } from '../../hive/span.ts';
import type { OperatorDetail, OperatorTrace } from '../trace.ts';

/**
 * One operator's rows in all of its tasks, as SQL. DuckDB keeps no order by itself, so every row has a `task` and
 * ordinals `o0`, `o1`… that give its place in that task, beside its columns `c<id>`. Together they are its identity.
 */
export interface Piece {
  readonly id: number;
  readonly detail: OperatorDetail;
  readonly side: OperatorTrace['side'];
  readonly span: Span | undefined;
  readonly columns: readonly Column[];
  /** A table, or a query in brackets. */
  readonly from: Sql;
  /** True when `from` only reads a table, so that storing it again would save nothing. */
  readonly isStored?: boolean;
  /** The ids of the columns that `from` only reads from a job's input. */
  readonly onlyRead?: readonly number[];
  /** True when `from` only reads files, in the order of its identity, which DuckDB then keeps. */
  readonly isInOrder?: boolean;
  /** Set where a shuffle sent each row several times: the same rows, once each. */
  readonly withoutCopies?: Sql;
  /** True when `from` also has the column `ROW_IN_TASK`. */
  readonly isNumbered?: boolean;
  readonly ordinals: number;
  /** The rows that were last counted on the way here. */
  readonly roughRows: number;
  /** The tasks that run this operator, whether or not they give rows. */
  readonly tasks: readonly number[];
  /** The columns that hold an aggregate's partial result instead of a value of their type. */
  readonly partials: ReadonlyMap<number, AggregateCall>;
  readonly links: readonly Link[];
  readonly counting: Counting;
  readonly facts?: RowFacts;
}

/** How to tell which of an input's rows a row was made from: its `child` equals one of their `parents`. */
export interface Link {
  readonly input: Piece;
  /** Rows of a `streamed` input lead the way; `grouped` ones fold into one row; `looked-up` ones wait to be matched. */
  readonly kind: 'streamed' | 'grouped' | 'looked-up';
  readonly child: Sql;
  readonly parents: readonly Sql[];
  /** Over the child's row, the `o0` of its first parent. It lets DuckDB skip almost all of a large input. */
  readonly parentOrdinal?: Sql;
  /** Over the input's rows, the key that they are joined by. */
  readonly joinKey?: readonly TypedSql[];
}

/** The cheapest ways to learn exact row counts, so that a large input is seldom read again just to count it. */
export interface Counting {
  readonly known?: readonly number[];
  /** True when each task gives as many rows as it takes. */
  readonly sameAsInput?: boolean;
  /** A query of (task, rows) that counts this operator's input from what the operator stored. */
  readonly ofInput?: Sql;
}

/** What the trace shows of a row besides its cells. */
export interface RowFacts {
  readonly key?: readonly TypedSql[];
  readonly folded?: Sql;
  readonly route?: { readonly values: readonly TypedSql[]; readonly hash: Sql; readonly reducer: Sql };
  readonly file?: Sql;
  /** Picks the first rows of a task without sorting them all. */
  readonly firstRows?: (task: number, count: number) => Sql;
}

export const ROW_IN_TASK = 'row_in_task';

export function columnName(column: { readonly id: number }): Sql {
  return `c${column.id}`;
}

/** An id for a piece that stands beside an operator, which no operator has. */
export function spareId(operator: { readonly id: number }): number {
  return -1 - operator.id;
}

export function ordinalNames(count: number, prefix = 'o'): Sql[] {
  return Array.from({ length: count }, (_, at) => `${prefix}${at}`);
}

/** The task and the ordinals. Sorting by them puts rows in Hive's order. */
export function identityOf(piece: Pick<Piece, 'ordinals'>): Sql[] {
  return ['task', ...ordinalNames(piece.ordinals)];
}

export function fieldsOf(piece: Pick<Piece, 'ordinals' | 'columns' | 'isNumbered'>): Sql[] {
  return [...identityOf(piece), ...piece.columns.map(columnName), ...(piece.isNumbered ? [ROW_IN_TASK] : [])];
}

/** One sortable value that tells a task's rows apart. */
export function arrivalOf(piece: Pick<Piece, 'ordinals'>): Sql {
  return piece.ordinals === 1 ? 'o0' : `row(${commaList(ordinalNames(piece.ordinals))})`;
}

export function linkKey(parts: readonly Sql[]): Sql {
  return `hash(${commaList(parts)})`;
}

/** The link to an input whose identity a row still carries, in the columns named. */
export function carriedLink(input: Piece, carried: readonly Sql[] = identityOf(input)): Link {
  return {
    input,
    kind: 'streamed',
    child: linkKey(carried),
    parents: [linkKey(identityOf(input))],
    parentOrdinal: carried[1],
  };
}

/** What an operator shares with its input when it runs in the same tasks and keeps the rows' order. */
export function following(
  input: Piece,
  operator: { readonly id: number; readonly columns: readonly Column[]; readonly span?: Span },
): Omit<Piece, 'detail' | 'from'> {
  const { side, ordinals, roughRows, tasks, partials } = input;
  const { id, columns, span } = operator;
  return { id, columns, span, side, ordinals, roughRows, tasks, partials, links: [carriedLink(input)], counting: {} };
}

export function selectFrom(fields: readonly Sql[], from: Sql, rest: Sql = ''): Sql {
  return `(SELECT ${commaList(fields)} FROM ${from} ${rest})`;
}

/** Whether the column costs little to go through again. */
export function isOnlyRead({ isStored, onlyRead }: Piece, { id }: { readonly id: number }): boolean {
  return isStored || (onlyRead?.includes(id) ?? false);
}

/** A piece's rows in each task, where they have been counted already. */
export function knownCounts({ counting, links: [link] }: Piece): readonly number[] | undefined {
  return counting.known ?? (counting.sameAsInput && link ? knownCounts(link.input) : undefined);
}
