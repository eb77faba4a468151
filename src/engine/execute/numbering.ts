import { commaList, type Sql } from '../../duckdb/sql.ts';
import { type Expression, operandsOf } from '../../hive/expression.ts';
import { isCallOf } from '../../planner/expressions.ts';
import type { FileSink, Operator } from '../../planner/operators.ts';
import { ownExpressions } from '../../planner/own-expressions.ts';
import { ordinalNames, type Piece, ROW_IN_TASK, selectFrom } from './piece.ts';

/** A row's place in its task, from 0. */
export function rowInTask(piece: Pick<Piece, 'ordinals'>): Sql {
  return `(row_number() OVER (PARTITION BY task ORDER BY ${commaList(ordinalNames(piece.ordinals))}) - 1)`;
}

/** The same rows, with that place as a column. Unlike a window, a column can stand in any clause, and survives a sample. */
export function numbered(piece: Piece): Piece {
  const withPlace = (rows: Sql): Sql => selectFrom(['*', `${rowInTask(piece)} AS ${ROW_IN_TASK}`], rows);
  return {
    ...piece,
    from: withPlace(piece.from),
    withoutCopies: piece.withoutCopies && withPlace(piece.withoutCopies),
    isNumbered: true,
    isStored: false,
    isInOrder: false,
  };
}

/** A seeded `rand()` draws Java's sequence, so it has to know how many rows came before. */
export function needsNumbers(reader: Operator | FileSink): boolean {
  return ownExpressions(reader).some(hasSeededRandom);
}

function hasSeededRandom(expression: Expression): boolean {
  return (isCallOf(expression, 'rand') && expression.args.length > 0) || operandsOf(expression).some(hasSeededRandom);
}
