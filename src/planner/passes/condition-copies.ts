import { isDeterministic } from '../../hive/calls.ts';
import { columnsIn, type Expression, replaceIn } from '../../hive/expression.ts';
import type { Span } from '../../hive/span.ts';
import { isSame, readsOnly } from '../expressions.ts';
import { isOuter, type JoinKey, joinsSharing, keysByInput, keysOf } from '../join-conditions.ts';
import type { Planning } from '../planning.ts';
import { columnsOf, type Join } from '../relations.ts';

/** A condition on its way down. */
export interface Condition {
  readonly expression: Expression;
  readonly span: Span | undefined;
  /** The first costly step that it has got ahead of, such as "the join". */
  readonly ahead?: string;
  readonly isCopy?: true;
  /** The same test with constants for all of its columns, once it has passed a filter that fixes them. */
  readonly folded?: Expression;
}

export type Side = 'left' | 'right';

export function copiesConditions(planning: Planning): boolean {
  return planning.isOn('hive.ppd.recognizetransivity') && planning.isOn('hive.optimize.ppd');
}

/** Joins that run as one work key by key, so a key that WHERE drops from one input is of no use in any other. */
export function copiesByInput(last: Join, where: readonly Condition[], planning: Planning): Condition[][] {
  if (!last.sharesShuffle || !copiesConditions(planning)) return [];
  const keys = keysByInput(joinsSharing(last));
  const steady = where.filter(({ expression }) => isDeterministic(expression));
  return keys.map((to) =>
    keys.flatMap((from) =>
      steady.flatMap(({ expression, span }) => {
        const copy = replaceIn(expression, (part) => to[from.findIndex((key) => isSame(key, part))]);
        const isOnKeys = readsOnly(expression, from.flatMap(columnsIn)) && readsOnly(copy, to.flatMap(columnsIn));
        return isOnKeys && !isSame(copy, expression) ? { expression: copy, span, isCopy: true as const } : [];
      }),
    ),
  );
}

/** From `a.k = b.k` and `a.k > 8` follows `b.k > 8`. */
export function copiedAcross(condition: Condition, join: Join, from: Side): Condition[] {
  const to = from === 'left' ? 'right' : 'left';
  const pairs = equalPairs(join);
  const expression = replaceIn(condition.expression, (part) => pairs.find((pair) => isSame(part, pair[from]))?.[to]);
  const isCopyable =
    columnsIn(expression).length > 0 && readsOnly(expression, columnsOf(join[to])) && isDeterministic(expression);
  return isCopyable ? [{ expression, span: condition.span, isCopy: true }] : [];
}

/** Among merged inner joins, the last input's keys equal those of every earlier input. */
function equalPairs(join: Join): Pick<JoinKey, Side>[] {
  const joins = joinsSharing(join);
  if (joins.some(isOuter)) return keysOf(join);
  const earlier = keysByInput(joins);
  const last = earlier.pop() ?? [];
  return [...keysOf(join), ...earlier.flatMap((keys) => keys.map((left, at) => ({ left, right: last[at] ?? left })))];
}
