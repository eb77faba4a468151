import { range } from '../../common/lists.ts';
import { constant } from '../../hive/constants.ts';
import { type Column, columnsIn, type Expression } from '../../hive/expression.ts';
import type { Span } from '../../hive/span.ts';
import { STRING } from '../../hive/types.ts';
import { allOf, conjunctsOf, expressionsOf, hasColumn, inlined, isPassedOn, passedOn } from '../expressions.ts';
import type { LimitOperator, Operator, ReduceSink } from '../operators.ts';
import type { Planning } from '../planning.ts';
import type { Computed, Filter } from '../relations.ts';

type Shuffling = Pick<ReduceSink, 'keys' | 'partitionBy' | 'reducers' | 'copies' | 'span'>;

export function reduceSink(input: Operator, shuffling: Shuffling, planning: Planning): ReduceSink {
  return { kind: 'reduce-sink', id: planning.newId(), input, columns: input.columns, ...shuffling };
}

export function limit(
  input: Operator,
  { count, offset, span }: Pick<LimitOperator, 'count' | 'offset' | 'span'>,
  planning: Planning,
): LimitOperator {
  return { kind: 'limit', id: planning.newId(), input, columns: input.columns, count, offset, span };
}

/** A filter over a filter becomes one. */
export function filter(
  input: Operator,
  { predicate, folded, isMoved, span }: Omit<Filter, 'kind' | 'input'>,
  planning: Planning,
): Operator {
  if (input.kind === 'filter' && input !== planning.sharedSource) {
    return { ...input, predicate: allOf([input.predicate, predicate].flatMap(conjunctsOf)) ?? predicate };
  }
  return { kind: 'filter', id: planning.newId(), input, columns: input.columns, predicate, folded, isMoved, span };
}

/** Leaves out a select that changes nothing, and makes one of two where no value would be computed twice. */
export function select(
  from: Operator,
  columns: readonly Computed[],
  span: Span | undefined,
  planning: Planning,
): Operator {
  const isShared = from === planning.sharedSource;
  const used = expressionsOf(columns).flatMap(columnsIn);
  if (from.kind === 'select' && !isShared) {
    const isCheap = ({ id, expression }: Computed): boolean =>
      expression.kind === 'column' || used.filter((column) => column.id === id).length <= 1;
    if (from.columns.every(isCheap)) {
      const merged = columns.map((column) => ({
        ...column,
        expression: inlined(column.expression, from.columns) ?? column.expression,
      }));
      return select(from.input, merged, from.span ?? span, planning);
    }
  }
  const canNarrow = !isShared && (from.kind === 'join' || from.kind === 'window' || from.kind === 'lateral-view');
  const input = canNarrow ? { ...from, columns: from.columns.filter((column) => hasColumn(used, column)) } : from;
  const isUnchanged = (column: Computed, at: number): boolean =>
    isPassedOn(column) && input.columns[at]?.id === column.id && input.columns[at]?.name === column.name;
  if (columns.length === input.columns.length && columns.every(isUnchanged)) return input;
  return { kind: 'select', id: planning.newId(), input, columns, span };
}

/** Keeps only the columns that the expressions read. */
export function narrowedTo(input: Operator, expressions: readonly Expression[], planning: Planning): Operator {
  const used = expressions.flatMap(columnsIn);
  return select(input, input.columns.filter((column) => hasColumn(used, column)).map(passedOn), undefined, planning);
}

/** One row that the planner already knows, as many `times` as asked, or no rows at all. */
export function knownRow(
  columns: readonly Column[],
  values: readonly (string | null)[] | undefined,
  planning: Planning,
  times = 1,
): Operator {
  // A row with no columns would be taken for the dummy table under a SELECT without FROM.
  const blank = [planning.newColumn('blank', STRING)];
  const rows = range(values ? times : 0).map(() => [null]);
  const input: Operator = { kind: 'values-scan', id: planning.newId(), columns: blank, rows };
  const constants = columns.map(({ id, name, type }, at) => ({
    id,
    name,
    type,
    expression: constant(type, values?.[at] ?? null),
  }));
  return select(input, constants, undefined, planning);
}
