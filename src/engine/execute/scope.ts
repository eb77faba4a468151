import type { Sql } from '../../duckdb/sql.ts';
import type { Expression, SortKey } from '../../hive/expression.ts';
import type { TypedSql } from '../../hive/hashing.ts';
import { lower, type Scope } from '../../hive/lowering.ts';
import { orderKey } from '../../hive/sql/ordering.ts';
import type { ExecutionContext } from '../execution.ts';
import { arrivalOf, columnName, type Piece, ROW_IN_TASK } from './piece.ts';

/** Lets expressions be lowered over a piece's rows. */
export function scopeOf(
  piece: Pick<Piece, 'ordinals' | 'roughRows' | 'isNumbered'>,
  { seed, clock, currentDatabase }: ExecutionContext,
): Scope {
  return {
    column: (id) => columnName({ id }),
    ordinal: arrivalOf(piece),
    rowInTask: piece.isNumbered ? ROW_IN_TASK : undefined,
    rows: piece.roughRows,
    seed,
    clock,
    currentDatabase,
  };
}

export function typed(expression: Expression, scope: Scope): TypedSql {
  return { sql: lower(expression, scope), type: expression.type };
}

export function directed(sql: Sql, { expression, descending, nullsFirst }: SortKey): Sql {
  return `${orderKey(sql, expression.type)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
}
