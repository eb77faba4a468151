import { call } from '../../hive/calls.ts';
import { exactValue } from '../../hive/constants.ts';
import type { Expression } from '../../hive/expression.ts';
import { decimalText } from '../../hive/java/decimal.ts';
import { numberLiteral } from '../../hive/literals.ts';
import { isExact, isInteger } from '../../hive/type-groups.ts';
import { isCallOf, pinnedBy, withValues } from '../expressions.ts';
import type { Query, Relation } from '../relations.ts';

type Pinned = ReadonlyMap<number, Expression>;

/**
 * After `WHERE price = 2.5` Hive selects the constant in place of the column. That shows only with decimals: a constant
 * one prints without trailing zeros, and their arithmetic takes its scale from the digits that a constant has.
 */
export function withPinnedDecimals(query: Query): Query {
  const outputs = query.outputs.map((output) =>
    output.destination.kind === 'client' ? { ...output, relation: withConstants(output.relation) } : output,
  );
  return { ...query, outputs };
}

function withConstants(relation: Relation): Relation {
  if (relation.kind === 'limit') return { ...relation, input: withConstants(relation.input) };
  if (relation.kind !== 'select') return relation;
  const pinned = pinnedUnder(relation.input);
  if (pinned.size === 0) return relation;
  const columns = relation.columns.map((column) => {
    const expression = recomputed(column.expression, pinned);
    return { ...column, type: expression.type, expression };
  });
  return { ...relation, columns };
}

function pinnedUnder(relation: Relation): Pinned {
  if (relation.kind === 'select') return pinnedUnder(relation.input);
  if (relation.kind !== 'filter') return new Map();
  const numbers = [...pinnedBy(relation.predicate)].filter(([, { type }]) => isExact(type));
  return new Map([...pinnedUnder(relation.input), ...numbers]);
}

function recomputed(expression: Expression, pinned: Pinned): Expression {
  if (!isCallOf(expression, '+', '-', '*', '/') || expression.type.kind !== 'decimal')
    return withValues(expression, new Map([...pinned].filter(([, { type }]) => type.kind === 'decimal')));
  const args = expression.args.map((arg) => {
    const column = arg.kind === 'cast' && isInteger(arg.operand.type) ? arg.operand : arg;
    const value = column.kind === 'column' ? exactValue(withValues(column, pinned)) : undefined;
    return value ? numberLiteral(`${decimalText(value)}BD`) : recomputed(arg, pinned);
  });
  return call(expression.name, args);
}
