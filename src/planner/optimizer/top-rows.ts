import type { Expression } from '../../hive/expression.ts';
import { comparisonIn, conjunctsOf, expressionsOf, inlined, isCallOf, isSame, tracedBack } from '../expressions.ts';
import { hasSelectInHive } from '../hive-selects.ts';
import {
  type FilterOperator,
  type LimitOperator,
  type Operator,
  operatorsUnder,
  type ReduceSink,
} from '../operators.ts';
import type { Planning } from '../planning.ts';
import { counted, expressionsText } from '../wording.ts';
import { type Graph, readersIn, rewrite, treeOf } from './graph.ts';

type Top = NonNullable<ReduceSink['top']>;

type Counting = Pick<Top, 'of' | 'groupKeys'>;

const MODES_THAT_PASS_LIMITS = ['mergepartial', 'complete'];
const RANKS = ['rank', 'dense_rank'];

/** If only the first few rows are wanted, no mapper need send more than its own first few. */
export function sendOnlyTopRows(graph: Graph, planning: Planning): Graph {
  if (planning.number('hive.limit.pushdown.memory.usage') <= 0) return graph;
  const readersOf = readersIn(graph);
  const operators = operatorsUnder(graph);
  const changed = new Map<number, Partial<ReduceSink>>();
  const keepTop = (sink: ReduceSink, top: Top, keys = sink.keys): void => {
    changed.set(sink.id, { top, keys });
    if (keys.length > 0) explain({ ...sink, keys }, top, planning);
  };

  /** The shuffle that a row went through last, if only selects and one GROUP BY have touched it since. */
  const lastShuffle = (
    operator: Operator,
    counting: Counting = { of: 'rows' },
  ): (Counting & { sink: ReduceSink }) | undefined => {
    if (readersOf(operator).length > 1) return undefined;
    if (operator.kind === 'reduce-sink') return { sink: operator, ...counting };
    if (operator.kind === 'select') return lastShuffle(operator.input, counting);
    if (
      operator.kind !== 'group-by' ||
      !MODES_THAT_PASS_LIMITS.includes(operator.mode) ||
      operator.input.kind !== 'reduce-sink'
    )
      return undefined;
    const { length } = operator.keys;
    const groupKeys = length < operator.input.keys.length ? length : undefined;
    const hasDistinct = operator.aggregates.some(({ call }) => call.distinct);
    if (length === 0 || (groupKeys && !hasDistinct)) return undefined;
    return lastShuffle(operator.input, { of: 'keys', groupKeys });
  };

  const pushLimit = ({ input, count, offset }: LimitOperator): void => {
    const found = lastShuffle(input);
    if (!found) return;
    const { sink, of, groupKeys } = found;
    // Hive gives up where it finds more than one group-by anywhere after the shuffle.
    const groupBys = operators.filter((later) => later.kind === 'group-by' && treeOf(later).includes(sink));
    if (groupBys.length > 1) return;
    keepTop(sink, { count: count + offset, of, groupKeys });

    // The first groups in the order of their keys can only come from each mapper's first keys.
    const earlier = of === 'rows' ? lastShuffle(sink.input) : undefined;
    // Hive sees that through further sort keys only where no Select Operator follows the GROUP BY.
    if (earlier && sink.keys.length > earlier.sink.keys.length && hasSelectInHive(sink, sink.input)) return;
    const keys =
      earlier?.of === 'keys'
        ? sink.keys
            .slice(0, earlier.sink.keys.length)
            .map((key) => ({ ...key, expression: beforeGrouping(key.expression, sink.input) }))
        : [];
    if (
      earlier &&
      keys.length > 0 &&
      keys.every((key, at) => isSame(key.expression, earlier.sink.keys[at]?.expression))
    ) {
      const top: Top = { count: count + offset, of: 'keys', groupKeys: earlier.groupKeys };
      keepTop(earlier.sink, top, [...keys, ...earlier.sink.keys.slice(keys.length)]);
    }
  };

  for (const operator of operators) {
    if (operator.kind === 'limit') pushLimit(operator);
    const ranked = operator.kind === 'filter' ? rankLimit(operator) : undefined;
    if (ranked && readersOf(ranked.reader).length === 1) keepTop(ranked.sink, ranked.top);
  }
  return rewrite(graph, (operator) =>
    operator.kind === 'reduce-sink' ? { ...operator, ...changed.get(operator.id), kind: 'reduce-sink' } : operator,
  );
}

function beforeGrouping(expression: Expression, operator: Operator): Expression {
  if (operator.kind === 'select')
    return beforeGrouping(tracedBack(expression, operator.columns) ?? expression, operator.input);
  return (operator.kind === 'group-by' && inlined(expression, operator.keys)) || expression;
}

/** `WHERE rank <= 3` over a window. Hive does this for rank and dense_rank, though not for row_number. */
function rankLimit({ input, predicate }: FilterOperator): { sink: ReduceSink; reader: Operator; top: Top } | undefined {
  const window = input.kind === 'select' ? input.input : input;
  if (window.kind !== 'window' || window.input.kind !== 'reduce-sink') return undefined;
  if (!window.functions.every(({ call }) => RANKS.includes(call.name))) return undefined;
  for (const condition of conjunctsOf(predicate)) {
    // Hive knows `rank < 3`, but not `3 > rank`.
    if (!isCallOf(condition, '<', '<=')) continue;
    const comparison = comparisonIn((input.kind === 'select' && inlined(condition, input.columns)) || condition);
    const isRank = window.functions.some(({ id }) => id === comparison?.column.id);
    if (!comparison || !isRank || !comparison.test.startsWith('<')) continue;
    const count = Number(comparison.value) + (comparison.test === '<=' ? 1 : 0);
    const top: Top = { count, of: 'ranks', perPartition: window.partitionBy.length > 0 || undefined };
    if (count > 0) return { sink: window.input, reader: input, top };
  }
  return undefined;
}

function explain(sink: ReduceSink, { count, of, perPartition, groupKeys }: Top, planning: Planning): void {
  const first = counted(count, of === 'rows' ? 'row' : 'key');
  planning.decide(
    {
      topic: 'order',
      choice: `top ${count} in each mapper`,
      reason: `only the first few are wanted, so a mapper sends just its first ${first} by ${expressionsText(expressionsOf(sink.keys.slice(0, groupKeys)))}${perPartition ? ', for each partition' : ''}`,
      wouldChange: 'SET hive.limit.pushdown.memory.usage=0 sends them all',
    },
    sink,
  );
}
