import { commaList, type Sql } from '../../duckdb/sql.ts';
import type { Expression, SortKey } from '../../hive/expression.ts';
import type { TypedSql } from '../../hive/hashing.ts';
import { lower, type Scope } from '../../hive/lowering.ts';
import { orderKey } from '../../hive/sql/ordering.ts';
import type { ExecutionContext } from '../execution.ts';
import { arrivalOf, columnName, ordinalNames, type Piece } from './piece.ts';

/** Lets expressions be lowered over a piece's rows. */
export function scopeOf(
  piece: Pick<Piece, 'ordinals' | 'roughRows'>,
  { seed, clock, currentDatabase }: ExecutionContext,
): Scope {
  return {
    column: (id) => columnName({ id }),
    ordinal: arrivalOf(piece),
    rowInTask: rowInTask(piece),
    rows: piece.roughRows,
    seed,
    clock,
    currentDatabase,
  };
}

export function rowInTask(piece: Pick<Piece, 'ordinals'>): Sql {
  return `(row_number() OVER (PARTITION BY task ORDER BY ${commaList(ordinalNames(piece.ordinals))}) - 1)`;
}

export function typed(expression: Expression, scope: Scope): TypedSql {
  return { sql: lower(expression, scope), type: expression.type };
}

export function directed(sql: Sql, { expression, descending, nullsFirst }: SortKey): Sql {
  return `${orderKey(sql, expression.type)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
}
