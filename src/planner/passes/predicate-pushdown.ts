import { isDeterministic } from '../../hive/calls.ts';
import { readsNoColumn } from '../../hive/constants.ts';
import { columnRef, columnsIn, type Expression } from '../../hive/expression.ts';
import { readableText } from '../../hive/expression-text.ts';
import { allOf, conjunctsOf, inlined, isCallOf, pinnedBy, readsOnly, tracedBack, withValues } from '../expressions.ts';
import type { Planning } from '../planning.ts';
import {
  type Aggregate,
  type Computed,
  columnsOf,
  type Filter,
  type Join,
  type JoinType,
  type Relation,
} from '../relations.ts';
import { type Condition, copiedAcross, copiesByInput, copiesConditions, type Side } from './condition-copies.ts';
import { withInputs } from './rewriting.ts';

/** WHERE can filter a side early unless the join may fill that side with NULLs. */
const OPEN_TO_WHERE: Readonly<Record<JoinType, readonly Side[]>> = {
  inner: ['left', 'right'],
  left: ['left'],
  right: ['right'],
  full: [],
  semi: ['left'],
};

/** ON can filter a side early unless the join keeps that side's unmatched rows. */
const OPEN_TO_ON: Readonly<Record<JoinType, readonly Side[]>> = {
  inner: ['left', 'right'],
  left: ['right'],
  right: ['left'],
  full: [],
  semi: ['left', 'right'],
};

/** Moves each condition as close to its table as it can go, so that rows are dropped before any work is spent on them. */
export function pushPredicatesDown(root: Relation, planning: Planning): Relation {
  return push(root, [], planning);
}

function push(relation: Relation, conditions: readonly Condition[], planning: Planning): Relation {
  if (!planning.isOn('hive.optimize.ppd') && conditions.length > 0) {
    return filtered(push(relation, [], planning), conditions, planning);
  }
  /** Sends on the conditions that `below` can restate for the input, and applies the others here. */
  const through = (below: (expression: Expression) => Expression | undefined, step?: string): Relation => {
    const passing = conditions.flatMap((condition) => {
      const expression = below(condition.expression);
      return expression ? { ...condition, expression, ahead: condition.ahead ?? step } : [];
    });
    const stopped = conditions.filter(({ expression }) => !below(expression));
    return filtered(
      withInputs(relation, (input) => push(input, passing, planning)),
      stopped,
      planning,
    );
  };

  switch (relation.kind) {
    case 'filter':
      // Moving a filter past rand() would change which rows each random number meets.
      if (!isDeterministic(relation.predicate)) return through(() => undefined);
      return push(relation.input, [...conditionsOf(relation), ...foldedBy(relation, conditions)], planning);
    case 'select':
      return through((expression) => inlined(expression, relation.columns.filter(isOnlyRenamed)));
    case 'aggregate':
      return through((expression) => onGroupKeys(expression, relation), 'the GROUP BY');
    case 'lateral-view':
      return through(
        (expression) => (readsOnly(expression, columnsOf(relation.input)) ? expression : undefined),
        'the lateral view',
      );
    case 'sort':
      return through((expression) => expression, 'the sort');
    case 'union': {
      const inputs = relation.inputs.map((input) => {
        const own = columnsOf(input);
        const byPosition = relation.columns.map((column, at) => ({
          ...column,
          expression: columnRef(own[at] ?? column),
        }));
        const restated = conditions.map((each) => ({
          ...each,
          expression: inlined(each.expression, byPosition) ?? each.expression,
        }));
        return push(input, restated, planning);
      });
      return { ...relation, inputs };
    }
    case 'join':
      return pushIntoJoin(relation, conditions, planning);
    default:
      // A limit or a window would give other answers on fewer rows.
      return through(() => undefined);
  }
}

function conditionsOf({ predicate, span }: Filter): Condition[] {
  return conjunctsOf(predicate).map((expression) => ({ expression, span }));
}

/** Over `WHERE port = 'cork'`, Hive reads `port = 'kobe'` as `'cork' = 'kobe'`. It does not within one WHERE. */
function foldedBy({ predicate }: Filter, conditions: readonly Condition[]): Condition[] {
  const pinned = pinnedBy(predicate);
  return conditions.map((condition) => {
    const folded = withValues(condition.expression, pinned);
    return readsNoColumn(folded) ? { ...condition, folded } : condition;
  });
}

/** Hive 2.3 does not push a condition through a column that a function computes. */
function isOnlyRenamed({ expression }: Computed): boolean {
  return expression.kind !== 'call' && expression.kind !== 'cast';
}

function onGroupKeys(condition: Expression, { keys, groupingSets }: Aggregate): Expression | undefined {
  const steady = keys.filter(
    (key, at) => isDeterministic(key.expression) && (groupingSets?.sets ?? []).every((set) => set.includes(at)),
  );
  return columnsIn(condition).length > 0 ? tracedBack(condition, steady) : undefined;
}

/** `copies` holds, for each input of the joins that run as one, what a WHERE on the keys of another says of it. */
function pushIntoJoin(
  join: Join,
  where: readonly Condition[],
  planning: Planning,
  copies = copiesByInput(
    join,
    where.filter(({ expression }) => canEnter(expression, join, true)),
    planning,
  ),
): Relation {
  if (join.fromSubquery && join.left.kind === 'filter' && isDeterministic(join.left.predicate)) {
    // The rest of the subquery's WHERE clause can be copied across its join, like any other.
    return pushIntoJoin({ ...join, left: join.left.input }, [...conditionsOf(join.left), ...where], planning);
  }
  const on = conjunctsOf(join.condition).map((expression): Condition => ({ expression, span: join.span }));
  const entering = (side: Side): Condition[] => {
    const isMerged = side === 'left' && join.sharesShuffle === true;
    const fitsOn = ({ expression }: Condition): boolean =>
      isDeterministic(expression) &&
      (isMerged ? canEnter(expression, join[side], true) : readsOnly(expression, columnsOf(join[side])));
    return [
      ...(OPEN_TO_WHERE[join.type].includes(side)
        ? where.filter(({ expression }) => canEnter(expression, join[side], isMerged))
        : []),
      ...(OPEN_TO_ON[join.type].includes(side) ? on.filter(fitsOn) : []),
    ];
  };
  const moved = { left: entering('left'), right: entering('right') };
  const stays = (condition: Condition): boolean => !moved.left.includes(condition) && !moved.right.includes(condition);
  const sideWith = (side: Side, other: Side): Relation => {
    const own = moved[side].map((each) => (where.includes(each) ? { ...each, ahead: each.ahead ?? 'the join' } : each));
    const mayCopy = OPEN_TO_ON[join.type].includes(side) && copiesConditions(planning);
    const across = mayCopy ? moved[other].flatMap((each) => copiedAcross(each, join, other)) : [];
    const isMerged = side === 'left' && join.sharesShuffle === true;
    const useful = across.filter(({ expression }) => !isMerged || canEnter(expression, join[side], true));
    const isBetweenMergedJoins = isMerged && join.left.kind === 'join';
    return isBetweenMergedJoins
      ? pushIntoJoin(join.left, [...own, ...useful], planning, copies.slice(0, -1))
      : push(join[side], [...own, ...useful, ...(copies.at(side === 'left' ? 0 : -1) ?? [])], planning);
  };
  const condition = allOf(on.filter(stays).map(({ expression }) => expression));
  const rebuilt = { ...join, left: sideWith('left', 'right'), right: sideWith('right', 'left'), condition };
  return filtered(rebuilt, where.filter(stays), planning);
}

/** Hive moves only a condition on a single table. Between merged joins there is nowhere for one to stop. */
function canEnter(condition: Expression, input: Relation, isMerged: boolean): boolean {
  if (!readsOnly(condition, columnsOf(input))) return false;
  if (input.kind !== 'join') return true;
  return OPEN_TO_WHERE[isMerged ? input.type : 'inner'].some((side) =>
    canEnter(condition, input[side], isMerged && side === 'left' && input.sharesShuffle === true),
  );
}

function filtered(input: Relation, conditions: readonly Condition[], planning: Planning): Relation {
  const predicate = allOf(conditions.map(({ expression }) => expression));
  if (!predicate) return input;
  for (const condition of conditions) explain(condition, planning);
  const folded = allOf(conditions.flatMap((condition) => condition.folded ?? []));
  const isMoved = conditions.every(({ ahead }) => ahead);
  return { kind: 'filter', input, predicate, folded, isMoved, span: conditions[0]?.span };
}

function explain({ expression, span, ahead, isCopy }: Condition, planning: Planning): void {
  if (isCallOf(expression, 'isnotnull') || !(ahead || isCopy)) return;
  const text = readableText(expression);
  planning.decide(
    isCopy
      ? {
          topic: 'pushdown',
          choice: 'filter copied across the join',
          reason: `the join makes the keys equal, so ${text} can be tested on the other side too`,
          wouldChange: 'SET hive.ppd.recognizetransivity=false',
          span,
        }
      : {
          topic: 'pushdown',
          choice: 'filter pushed down',
          reason: `${text} is tested before ${ahead}, so fewer rows reach it`,
          wouldChange: 'SET hive.optimize.ppd=false',
          span,
        },
  );
}
