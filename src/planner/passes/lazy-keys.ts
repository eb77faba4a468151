import { type Column, type Expression, replaceIn } from '../../hive/expression.ts';
import { readableText } from '../../hive/expression-text.ts';
import { isCallOf, pinnedBy } from '../expressions.ts';
import type { Planning } from '../planning.ts';
import type { Computed, Relation } from '../relations.ts';
import { bottomUp } from './rewriting.ts';

const LAZY_SERDES = ['lazy-simple', 'columnar'];
/** These hand on a part of their first argument without decoding it. */
const PICKERS = ['index', 'map_keys', 'map_values', 'sort_array', 'explode', 'posexplode', 'inline'];

/**
 * Delimited text is read lazily: a field stays bytes until a function or a shuffle needs its value. In `m[k]` Hive 2.3
 * forgets to decode such a key when the map is lazy too, so that it equals none of the map's keys.
 */
export function missLazyKeys(root: Relation, planning: Planning): Relation {
  return bottomUp(root, (relation) => {
    if (!('input' in relation)) return relation;
    const marked = (expression: Expression): Expression =>
      replaceIn(expression, (part) => {
        if (!isCallOf(part, 'index') || part.args[0]?.type.kind !== 'map') return undefined;
        const lazy = lazyColumns(relation.input);
        if (!part.args.every((arg) => isLazy(arg, lazy))) return undefined;
        planning.notes.push({ topic: 'lazy-map-key', text: adviceOn(part.args.map((arg) => readableText(arg))) });
        return { ...part, findsNothing: true };
      });
    const computed = (column: Computed): Computed => ({ ...column, expression: marked(column.expression) });
    const withArgs = <Call extends { args: readonly Expression[] }>(call: Call): Call => ({
      ...call,
      args: call.args.map(marked),
    });
    switch (relation.kind) {
      case 'filter':
        return { ...relation, predicate: marked(relation.predicate) };
      case 'select':
        return { ...relation, columns: relation.columns.map(computed) };
      case 'lateral-view':
        return { ...relation, call: withArgs(relation.call) };
      case 'aggregate': {
        const aggregates = relation.aggregates.map((each) => ({ ...each, call: withArgs(each.call) }));
        return { ...relation, keys: relation.keys.map(computed), aggregates };
      }
      default:
        return relation;
    }
  });
}

function adviceOn([map, key]: readonly string[]): string {
  return `${map}[${key}] is always NULL: Hive 2.3 does not decode a key that comes straight from the same text table as the map. Write ${map}[coalesce(${key})], or store the table as ORC.`;
}

function lazyColumns(relation: Relation): Column[] {
  switch (relation.kind) {
    case 'scan':
      if (!LAZY_SERDES.includes(relation.table.storage.serde)) return [];
      return relation.columns.filter(({ source }) => source.kind === 'data');
    case 'filter': {
      // After `k = 'a'`, Hive puts the constant in the column's place.
      const pinned = pinnedBy(relation.predicate);
      return lazyColumns(relation.input).filter(({ id }) => !pinned.has(id));
    }
    case 'select': {
      const lazy = lazyColumns(relation.input);
      return relation.columns.filter(({ expression }) => isLazy(expression, lazy));
    }
    case 'lateral-view': {
      const lazy = lazyColumns(relation.input);
      return picksFrom(relation.call, lazy) ? [...lazy, ...relation.generated] : lazy;
    }
    default:
      return [];
  }
}

function isLazy(expression: Expression, lazy: readonly Column[]): boolean {
  if (expression.kind === 'column') return lazy.some(({ id }) => id === expression.id);
  if (expression.kind === 'field') return isLazy(expression.struct, lazy);
  return expression.kind === 'call' && picksFrom(expression, lazy);
}

function picksFrom(call: { name: string; args: readonly Expression[] }, lazy: readonly Column[]): boolean {
  const [source] = call.args;
  return PICKERS.includes(call.name) && source !== undefined && isLazy(source, lazy);
}
