import { printed } from '../../hive/printing.ts';
import { operatorsUnder } from '../../planner/operators.ts';
import {
  type ConditionalStage,
  type FetchStage,
  type JobStage,
  type Plan,
  type SettledJob,
  type Stage,
  sinksOf,
} from '../../planner/plan.ts';
import { settleStage } from '../../planner/settle/settle.ts';
import { absolutePath } from '../../warehouse/paths.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import type { ExecutionContext } from '../execution.ts';
import type { Trace } from '../trace.ts';
import { type LoweredJob, lowerJob } from './job.ts';
import { sumByTask } from './lists.ts';
import { moveFiles } from './move.ts';
import { columnName, type Piece, spareId } from './piece.ts';
import { sendToClient } from './sinks/client.ts';
import { mergeTableFiles, smallFilesOf, withMerged } from './sinks/merged-files.ts';
import { sinkPiece } from './sinks/sink.ts';
import { type StagedFiles, writeTableFiles } from './sinks/table-files.ts';
import { sizesInHive, type TemporaryFiles, writeTemporaryFiles } from './sinks/temporary-files.ts';
import { traceOf } from './tracing/trace-of.ts';

export interface Execution {
  /** The warehouse as the plan's moves leave it. Nothing is committed yet. */
  readonly warehouse: Warehouse;
  /** What each move stage moved. */
  readonly moved: readonly StagedFiles[];
  readonly trace: Trace;
  /** Hands the last job's rows to the client, which Hive does after the log, and returns how many it has had. */
  readonly collect: () => Promise<number>;
}

export interface FinishedJob extends LoweredJob {
  readonly settled: SettledJob;
  readonly isFetch: boolean;
  /** One for each of the job's file sinks. */
  readonly outputs: readonly (TemporaryFiles | StagedFiles | { readonly piece: Piece })[];
  readonly ms: number;
}

/** What the stages so far have done. */
export interface Run {
  readonly plan: Plan;
  readonly jobs: FinishedJob[];
  /** By file sink. */
  readonly temporary: Map<number, TemporaryFiles>;
  readonly staged: Map<number, StagedFiles>;
  readonly bytesByTask: Map<number, readonly number[]>;
  readonly indexOffsets: Map<string, Map<string, number[]>>;
  rowCount: number;
}

/** Runs a plan's stages in order. The trace is put together from the very pieces of SQL that made the rows. */
export async function execute(plan: Plan, context: ExecutionContext): Promise<Execution> {
  const started = performance.now();
  const run: Run = {
    plan,
    jobs: [],
    temporary: new Map(),
    staged: new Map(),
    bytesByTask: new Map(),
    indexOffsets: new Map(),
    rowCount: 0,
  };
  let { warehouse } = context;
  const moved: StagedFiles[] = [];
  const collecting = plan.stages.find(onlyCollects);
  for (const stage of plan.stages.filter((other) => other !== collecting)) {
    if (stage.kind === 'move') {
      const files = run.staged.get(stage.sink);
      if (!files) throw new Error(`${stage.name} has nothing to move`);
      warehouse = moveFiles(warehouse, files, context);
      moved.push(files);
    } else {
      await runJob(stage, run, context);
    }
  }
  const trace = await traceOf(run, collecting, warehouse, context);
  const collect = async (): Promise<number> => {
    if (collecting) await runJob(collecting, run, context);
    return run.rowCount;
  };
  return { warehouse, moved, collect, trace: { ...trace, ms: performance.now() - started } };
}

/** The fetch at the end of a plan only reads the last job's files, so it is not traced. */
function onlyCollects(stage: Stage): stage is FetchStage {
  return stage.kind === 'fetch' && operatorsUnder([stage.sink]).some(({ kind }) => kind === 'stage-scan');
}

async function runJob(
  stage: JobStage | ConditionalStage | FetchStage,
  run: Run,
  context: ExecutionContext,
): Promise<void> {
  const started = performance.now();
  const settled = settleStage(stage, run, context);
  const isMerge = stage.kind === 'job' && stage.mergesFiles;
  if (isMerge && settled.mappers.length === 0) return;
  const isFetch = stage.kind === 'fetch';
  const onPhase = (phase: 'read' | 'map' | 'reduce' | 'write'): void => {
    if (isFetch) return;
    const job = run.jobs.length + 1;
    context.onProgress?.({ kind: 'phase', job, jobs: Math.max(job, run.plan.totalJobs), phase });
  };
  onPhase('read');
  const lowered = await lowerJob(
    settled,
    { isFetch, filesOf: (sink) => filesOf(sink, run, context), onPhase },
    context,
  );
  onPhase('write');

  const outputs: FinishedJob['outputs'][number][] = [];
  for (const { sink, input } of lowered.ends) {
    // A merge's sink has the id of the one whose files it replaces, but the trace has to tell them apart.
    const piece = { ...sinkPiece(sink, input), id: isMerge ? spareId(sink) : sink.id };
    if (isFetch) {
      run.rowCount = await sendToClient(sink, piece, context);
      outputs.push({ piece: { ...piece, counting: { ...piece.counting, known: [run.rowCount] } } });
    } else if (sink.target.kind === 'client' || sink.target.kind === 'next-stage') {
      const files = await writeTemporaryFiles(piece, context, lowered.shuffle);
      run.temporary.set(sink.id, files);
      if (isIndexLookup(stage.name, run.plan)) run.indexOffsets.set(stage.name, await offsetsIn(files, context));
      // Nothing is planned by the size of a result.
      const isResult = sink.target.kind === 'client' || run.indexOffsets.has(stage.name);
      run.bytesByTask.set(sink.id, isResult ? files.bytesByTask : await sizesInHive(files, context.database));
      outputs.push(files);
    } else {
      const before = isMerge ? run.staged.get(sink.id) : undefined;
      const staged = await (before
        ? mergeTableFiles(piece, before, settled, context)
        : writeTableFiles(piece, sink.target, context));
      run.staged.set(sink.id, before ? withMerged(before, staged) : staged);
      if (!isMerge) run.bytesByTask.set(sink.id, sumByTask(staged.files.map(({ task, size }) => [task, size])));
      outputs.push(staged);
    }
  }
  run.jobs.push({ ...lowered, settled, isFetch, outputs, ms: performance.now() - started });
}

/** Files that were meant for a table are read again only when they have to be merged. */
async function filesOf(sink: number, run: Run, context: ExecutionContext): Promise<TemporaryFiles> {
  const staged = run.staged.get(sink);
  const files = staged ? await smallFilesOf(staged, context) : run.temporary.get(sink);
  if (!files) throw new Error(`File sink ${sink} is read before it has run`);
  run.temporary.set(sink, files);
  return files;
}

function isIndexLookup(stage: string, plan: Plan): boolean {
  const sinks = plan.stages.flatMap(sinksOf);
  return operatorsUnder(sinks).some((scan) => scan.kind === 'table-scan' && scan.indexLookup?.stage === stage);
}

async function offsetsIn({ piece }: TemporaryFiles, context: ExecutionContext): Promise<Map<string, number[]>> {
  const [file, offsets] = piece.columns;
  if (!file || !offsets) throw new Error('An index lookup must give a file name and offsets');
  const found = await context.database.rows<[string, number[]]>(`
    SELECT ${printed(columnName(file), file.type)}, list_sort(list_distinct(flatten(list(${columnName(offsets)}))))::DOUBLE[]
    FROM ${piece.from} WHERE ${columnName(file)} IS NOT NULL GROUP BY 1`);
  return new Map(found.map(([uri, list]) => [absolutePath(uri), list]));
}
