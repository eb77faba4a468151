import { isComplete, uniqueBy } from '../../common/lists.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Expression, fingerprint } from '../../hive/expression.ts';
import { filter, narrowedTo, reduceSink } from '../compile/builders.ts';
import { byKeys, onRowsOf } from '../compile/group-by.ts';
import { anyOf, ascending, expressionsOf } from '../expressions.ts';
import {
  type FileSink,
  type FilterOperator,
  type GroupByOperator,
  type Operator,
  operatorsUnder,
} from '../operators.ts';
import type { Planning } from '../planning.ts';
import { expressionsText } from '../wording.ts';
import { type Graph, readersIn, rewrite, treeOf } from './graph.ts';

/** A branch of a multi-insert that groups the shared rows, after a filter of its own or none. */
interface Branch {
  readonly source: Operator;
  readonly where: FilterOperator | undefined;
  /** Its whole GROUP BY, as one step over the rows. */
  readonly grouping: GroupByOperator;
  readonly keys: readonly Expression[];
  /** The arguments of its DISTINCT aggregates. */
  readonly distinct: readonly Expression[];
}

/** The first one's keys decide the shuffle. */
type Alike = [Branch, ...Branch[]];

/** Branches of a multi-insert that group by the same keys share one shuffle of the raw rows, and so one job. */
export function shareGroupings(graph: Graph, planning: Planning): Graph {
  if (graph.length < 2 || !planning.isOn('hive.multigroupby.singlereducer')) return graph;
  const branches = groupingBranches(graph);
  refusePlainAfterTotal(graph, branches, planning);
  // Hive files a branch that does not group with those that total all rows, and then shares nothing among them.
  const sharable =
    branches.length < graph.length ? branches.filter((branch) => sortKeysOf(branch).length > 0) : branches;
  const groups: Alike[] = [];
  for (const branch of sharable) {
    const group = groups.find(([first]) => canShare(first, branch));
    if (!group) groups.push([branch]);
    else if (branch.distinct.length > group[0].distinct.length) group.unshift(branch);
    else group.push(branch);
  }
  const replacements = groups.filter((group) => group.length > 1).flatMap((group) => sharing(group, planning));
  return rewrite(graph, (operator) => replacements.find(({ id }) => id === operator.id) ?? operator);
}

/** After a total of all rows, Hive plans the branches that do not group like it, and so finds their columns in no GROUP BY. */
function refusePlainAfterTotal(graph: Graph, branches: readonly Branch[], { sharedSource }: Planning): void {
  const shared = sharedSource ? treeOf(sharedSource) : [];
  const groupingsOf = (sink: FileSink): Operator[] =>
    operatorsUnder([sink]).filter((operator) => operator.kind === 'group-by' && !shared.includes(operator));
  const totals = branches.filter((branch) => sortKeysOf(branch).length === 0).map(({ grouping }) => grouping.id);
  const total = graph.findIndex((sink) => groupingsOf(sink).some(({ id }) => totals.includes(id)));
  const plain = graph.find((sink) => groupingsOf(sink).length === 0);
  if (total < 0 || !plain || graph.indexOf(plain) < total) return;
  throw new HiveError(`Expression not in GROUP BY key '${plain.input.columns[0]?.name}'`, {
    code: ERROR_CODES.notInGroupByKey,
    span: plain.span,
    hint: 'Hive takes this INSERT for an aggregate, like the total before it. Put the total last, or SET hive.multigroupby.singlereducer=false;',
  });
}

function groupingBranches(graph: Graph): Branch[] {
  const readersOf = readersIn(graph);
  return operatorsUnder(graph).flatMap((merge): Branch[] => {
    if (merge.kind !== 'group-by' || merge.mode !== 'mergepartial') return [];
    const partial = merge.input.kind === 'reduce-sink' ? merge.input.input : undefined;
    if (partial?.kind !== 'group-by' || partial.groupingSets) return [];
    const where = partial.input.kind === 'filter' && readersOf(partial.input).length === 1 ? partial.input : undefined;
    const source = (where ?? partial).input;
    const grouping = onRowsOf(merge, partial);
    const distinct = grouping.aggregates.flatMap(({ call }) => (call.distinct ? call.args : []));
    return readersOf(source).length > 1
      ? [{ source, where, grouping, keys: expressionsOf(grouping.keys), distinct }]
      : [];
  });
}

function sortKeysOf({ keys, distinct }: Branch): Expression[] {
  return uniqueBy([...keys, ...distinct], fingerprint);
}

/** Rows sorted by `a, b` for `count(DISTINCT b) … GROUP BY a` also suit `GROUP BY a, b`. */
function canShare(a: Branch, b: Branch): boolean {
  const setOf = (expressions: readonly Expression[]): string => expressions.map(fingerprint).sort().join();
  const areBothDistinct = a.distinct.length > 0 && b.distinct.length > 0;
  return setOf(sortKeysOf(a)) === setOf(sortKeysOf(b)) && (!areBothDistinct || setOf(a.keys) === setOf(b.keys));
}

function sharing(branches: Alike, planning: Planning): GroupByOperator[] {
  const [first] = branches;
  const { source, keys, grouping } = first;
  const predicates = branches.map(({ where }) => where?.predicate);
  const wanted = isComplete(predicates) ? anyOf(predicates) : undefined;
  const used = branches.flatMap((branch) => [
    ...(branch.where ? [branch.where.predicate] : []),
    ...branch.grouping.aggregates.flatMap(({ call }) => call.args),
  ]);
  const rows = narrowedTo(
    wanted ? filter(source, { predicate: wanted, span: first.where?.span }, planning) : source,
    [...keys, ...used],
    planning,
  );
  const shuffle = reduceSink(
    rows,
    { keys: sortKeysOf(first).map(ascending), ...byKeys(keys), span: grouping.span },
    planning,
  );
  const alike = keys.length > 0 ? `group by ${expressionsText(keys)}` : 'need their rows in one place';
  planning.decide(
    {
      topic: 'aggregation',
      choice: `one shuffle for ${branches.length} inserts`,
      reason: `they all ${alike}, so the rows are sent once and each reducer aggregates them for every insert`,
      wouldChange: 'SET hive.multigroupby.singlereducer=false',
    },
    shuffle,
  );
  return branches.map(({ where, grouping }) => ({
    ...grouping,
    input: where ? { ...where, input: shuffle, columns: shuffle.columns } : shuffle,
  }));
}
