import type { Expression } from '../hive/expression.ts';
import { expressionsOf } from './expressions.ts';
import type { FileSink, Operator } from './operators.ts';
import type { Relation } from './relations.ts';

/** What a relation or an operator works out itself. A join operator keeps its tests in its steps, which are left out. */
export function ownExpressions(node: Relation | Operator | FileSink): readonly Expression[] {
  switch (node.kind) {
    case 'filter':
      return [node.predicate];
    case 'select':
      return expressionsOf(node.columns);
    case 'lateral-view':
      return node.call.args;
    case 'join':
      return 'condition' in node && node.condition ? [node.condition] : [];
    case 'aggregate':
    case 'group-by':
      return [...expressionsOf(node.keys), ...node.aggregates.flatMap(({ call }) => call.args)];
    case 'window':
      return [...node.partitionBy, ...expressionsOf(node.orderBy), ...node.functions.flatMap(({ call }) => call.args)];
    case 'sort':
      return [...node.distributeBy, ...expressionsOf(node.keys)];
    case 'reduce-sink':
      return [...node.partitionBy, ...expressionsOf(node.keys)];
    default:
      return [];
  }
}
