import { total, uniqueBy } from '../common/lists.ts';
import type { Column } from '../hive/expression.ts';
import { partitionName } from '../warehouse/metastore.ts';
import { compile } from './compile/compile.ts';
import { compileOutput, isLeftToClient } from './compile/outputs.ts';
import { rewriteWithMaterializedViews } from './materialized-views/rewrite.ts';
import { operatorsUnder } from './operators.ts';
import { chooseBucketJoins } from './optimizer/bucket-joins.ts';
import { pruneBuckets } from './optimizer/bucket-pruning.ts';
import { joinGroupsInPlace } from './optimizer/correlation.ts';
import type { Graph } from './optimizer/graph.ts';
import { shareGroupings } from './optimizer/multi-group-by.ts';
import { skipHopelessScans } from './optimizer/null-scans.ts';
import { prunePartitions } from './optimizer/partition-pruning.ts';
import { explainColumnsRead, pushFiltersIntoFiles } from './optimizer/scan-pruning.ts';
import { shareShuffles } from './optimizer/shuffle-sharing.ts';
import { useSortedBuckets } from './optimizer/sorted-buckets.ts';
import { sendOnlyTopRows } from './optimizer/top-rows.ts';
import { pruneColumns } from './passes/column-pruning.ts';
import { refuseCartesianProducts, skipNullKeys, takeJoinKeysFromWhere } from './passes/join-keys.ts';
import { mergeJoins } from './passes/join-merging.ts';
import { reorderJoins } from './passes/join-order.ts';
import { missLazyKeys } from './passes/lazy-keys.ts';
import { pushPredicatesDown } from './passes/predicate-pushdown.ts';
import { relationsIn, withInputs } from './passes/rewriting.ts';
import { sortArraysInPlace } from './passes/sorted-in-place.ts';
import { type Decision, type Plan, type Stage, sinksOf } from './plan.ts';
import { type PlanContext, Planning } from './planning.ts';
import { columnsOf, type Query, type QueryOutput, type Relation } from './relations.ts';
import { fetchWithoutJob } from './stages/fetching.ts';
import { mergesWholeBlocks } from './stages/merging.ts';
import { explainParallelism } from './stages/parallel.ts';
import { stagesFor } from './stages/stages.ts';

export type { PlanContext } from './planning.ts';

/** These rewrite what a query means into something equal and cheaper, in this order. */
const RELATION_PASSES: readonly ((relation: Relation, planning: Planning) => Relation)[] = [
  takeJoinKeysFromWhere,
  reorderJoins,
  refuseCartesianProducts,
  mergeJoins,
  skipNullKeys,
  pushPredicatesDown,
  missLazyKeys,
];

/** These improve the operators, in this order, before they are cut into jobs. */
const OPERATOR_PASSES: readonly ((graph: Graph, planning: Planning) => Graph | Promise<Graph>)[] = [
  explainColumnsRead,
  skipHopelessScans,
  prunePartitions,
  pushFiltersIntoFiles,
  chooseBucketJoins,
  shareGroupings,
  useSortedBuckets,
  shareShuffles,
  joinGroupsInPlace,
  sendOnlyTopRows,
];

export async function planQuery(asked: Query, context: PlanContext): Promise<Plan> {
  const { query, decisions, uses } = rewriteWithMaterializedViews(asked, context.analysis);
  const planning = new Planning(context, query.nextColumnId);
  let graph = operatorsFor(query, planning);
  for (const pass of OPERATOR_PASSES) graph = await pass(graph, planning);
  const stages = await stagesOf(query, graph, planning);
  explainParallelism(stages, planning);
  return {
    stages,
    decisions: [...decisions, ...placed(planning, stages)],
    notes: uniqueBy(planning.notes, ({ topic }) => topic),
    views: query.views,
    materializedViews: uses,
    totalJobs: total(stages.map(jobsAnnounced)),
  };
}

function operatorsFor({ outputs, source }: Query, planning: Planning): Graph {
  const optimized = (relation: Relation, wanted?: readonly Column[]): Relation => {
    const rewritten = RELATION_PASSES.reduce((result, pass) => pass(result, planning), relation);
    // A sort that is pruned never runs, and so changes nothing.
    return sortArraysInPlace(pruneColumns(rewritten, wanted), planning);
  };
  // The source of a multi-insert runs once for all branches, so no branch may push its own filter into it.
  const detached = (relation: Relation): Relation =>
    relation === source
      ? { kind: 'values', columns: columnsOf(source), rows: [], standsForSource: true }
      : withInputs(relation, detached);
  const branches = outputs
    .filter(isWanted)
    .map((output) => ({ ...output, relation: optimized(detached(output.relation)) }));
  if (source) {
    const wanted = branches
      .flatMap(({ relation }) => relationsIn(relation))
      .flatMap((leaf) => (leaf.kind === 'values' ? leaf.columns : []));
    planning.sharedSource = compile(optimized(source, wanted), planning);
  }
  return branches.map((branch) => compileOutput(branch, planning));
}

/** With IF NOT EXISTS, a partition that is already there is left alone, and its query never runs. */
function isWanted({ destination }: QueryOutput): boolean {
  if (destination.kind !== 'table' || !destination.ifNotExists) return true;
  return !destination.table.partitions.has(partitionName(destination.table, destination.staticPartition));
}

async function stagesOf({ outputs: [output] }: Query, graph: Graph, planning: Planning): Promise<Stage[]> {
  const [sink] = graph;
  const result = output?.destination.kind === 'client' ? output.relation : undefined;
  const limit = result?.kind === 'limit' ? result : undefined;
  const fetch = result && sink && fetchWithoutJob(sink, limit, planning);
  if (fetch) return [fetch];
  return stagesFor(await pruneBuckets(graph, planning), limit && isLeftToClient(limit) ? limit : undefined, planning);
}

/** Gives each decision the stage that its operator ended up in. One whose operator is gone no longer applies. */
function placed({ decisions }: Planning, stages: readonly Stage[]): Decision[] {
  const stageOf = new Map(
    stages
      .toReversed()
      .flatMap((stage) =>
        [...sinksOf(stage), ...operatorsUnder(sinksOf(stage))].map(({ id }) => [id, stage.name] as const),
      ),
  );
  const standing = decisions.flatMap(({ operator, ...decision }) => {
    if (operator === undefined) return decision;
    return stageOf.has(operator) ? { ...decision, stage: stageOf.get(operator) } : [];
  });
  return uniqueBy(standing, ({ choice, reason, stage }) => [choice, reason, stage].join());
}

/** "Total jobs" counts every job that was planned, including the alternatives that will not run. */
function jobsAnnounced(stage: Stage): number {
  if (stage.kind === 'conditional') return stage.mapJoins.length + 1;
  if (stage.kind !== 'job') return 0;
  if (!stage.mergesFiles) return 1;
  return mergesWholeBlocks(stage) ? 0 : 2;
}
