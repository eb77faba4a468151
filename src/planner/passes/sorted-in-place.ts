import { type Column, type Expression, operandsOf } from '../../hive/expression.ts';
import { isCallOf } from '../expressions.ts';
import type { Planning } from '../planning.ts';
import type { Computed, Relation } from '../relations.ts';
import { withInputs } from './rewriting.ts';

/** Hive 2.3's `sort_array` sorts the very list that it is given, so an array that is selected beside it is sorted too. */
export function sortArraysInPlace(root: Relation, planning: Planning): Relation {
  const visit = (given: Relation, isOutput: boolean): Relation => {
    const relation = withInputs(given, (input) => visit(input, isOutput && given.kind === 'limit'));
    if (relation.kind !== 'select') return relation;
    const sorts = relation.columns.flatMap(({ expression }) => sortsIn(expression));
    const columns = relation.columns.map((column): Computed => {
      const { expression } = column;
      if (expression.kind !== 'column') return column;
      const sort = sorts.find(({ array }) => array.id === expression.id);
      if (!sort || !sharesList(relation.input, expression, isOutput)) return column;
      planning.notes.push({
        topic: 'sorted-in-place',
        text: 'In Hive 2.3 sort_array also sorts the array that it is given, where that is selected beside it. To see the old order, select the array in a query of its own.',
      });
      return { ...column, expression: sort.call };
    });
    return { ...relation, columns };
  };
  return visit(root, true);
}

function sortsIn(expression: Expression): { readonly call: Expression; readonly array: Column }[] {
  const [array] = isCallOf(expression, 'sort_array') ? expression.args : [];
  return array?.kind === 'column' ? [{ call: expression, array }] : operandsOf(expression).flatMap(sortsIn);
}

/** Delimited text shares its list only with the output. The other formats but ORC, and a shuffle, hand out copies. */
function sharesList(relation: Relation, column: Column, isOutput: boolean): boolean {
  switch (relation.kind) {
    case 'scan':
      return relation.table.storage.serde === 'orc' || (isOutput && relation.table.storage.serde === 'lazy-simple');
    case 'filter':
    case 'lateral-view':
      return sharesList(relation.input, column, isOutput);
    case 'select': {
      const source = relation.columns.find(({ id }) => id === column.id)?.expression;
      return source?.kind === 'column' ? sharesList(relation.input, source, isOutput) : true;
    }
    default:
      return relation.kind === 'aggregate' || relation.kind === 'join';
  }
}
