import { highest, total } from '../../common/lists.ts';
import { HiveError } from '../../hive/errors.ts';
import { settingNumber } from '../../hive/settings.ts';
import { uriOf } from '../../warehouse/paths.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import { strayDirectory } from '../input-files.ts';
import { scansOf } from '../map-joins.ts';
import { operatorsUnder, type Source, type TableScan } from '../operators.ts';
import { isAfterShuffle } from '../optimizer/graph.ts';
import type { ConditionalStage, Decision, FetchStage, JobStage, SettledJob, StageResults, TaskInput } from '../plan.ts';
import { smallSidesText } from '../stages/join-conversion.ts';
import { bytes, counted } from '../wording.ts';
import { bytesOf, mappersFor, type SettleContext, type Surroundings, wholeInput } from './mappers.ts';
import { mergeMappers } from './merge.ts';
import { reducersFor } from './reducers.ts';
import { compressionDecisions, localMode, vectorization } from './run-modes.ts';
import { type InputFormat, inputFormatOf, largestSplit } from './splits.ts';

const NO_JOB = {
  localInputs: [],
  skippedSplits: [],
  reducers: 0,
  reducersFrom: 'none',
  localMode: false,
  vectorized: false,
  decisions: [],
} as const;

/** Makes the choices that have to wait until a stage's input exists: which join, and how many tasks. */
export function settleStage(
  stage: JobStage | ConditionalStage | FetchStage,
  results: StageResults,
  { warehouse, settings }: SettleContext,
): SettledJob {
  const surroundings = { warehouse, settings, results };
  if (stage.kind === 'fetch') {
    const scans = scansOf([stage.sink]).mapped;
    for (const scan of scans) if (scan.kind === 'table-scan') checkHasOnlyFiles(scan, warehouse);
    const mappers = scans.map((scan) => wholeInput(scan, surroundings));
    return { ...NO_JOB, stage: stage.name, sinks: [stage.sink], mappers };
  }
  const { job, decision } =
    stage.kind === 'conditional' ? chooseJoin(stage, surroundings) : { job: stage, decision: [] };
  const settled = job.mergesFiles
    ? { ...NO_JOB, stage: job.name, sinks: job.sinks, ...mergeMappers(job, surroundings) }
    : settleJob(job, surroundings);
  return { ...settled, decisions: [decision, settled.decisions].flat().map((each) => ({ ...each, stage: job.name })) };
}

/** A job passes over a subdirectory, but the client tries to read it as a file. */
function checkHasOnlyFiles(scan: TableScan, warehouse: Warehouse): void {
  const path = strayDirectory(scan, warehouse);
  if (path === undefined) return;
  throw new HiveError(`Not a file: ${uriOf(path)}`, {
    errorClass: 'java.io.IOException',
    span: scan.span,
    hint: `The directory of ${scan.table.name} holds another directory. Move its files up, make it a partition, or SET mapreduce.input.fileinputformat.input.dir.recursive=true;`,
  });
}

function chooseJoin(
  { mapJoins, fallback }: ConditionalStage,
  surroundings: Surroundings,
): { job: JobStage; decision: Decision } {
  const setting = 'hive.mapjoin.smalltable.filesize';
  const limit = settingNumber(surroundings.settings, setting);
  const smallBytes = ({ sinks }: JobStage): number =>
    total(scansOf(sinks).local.map((scan) => bytesOf(wholeInput(scan, surroundings), [scan], surroundings.results)));
  const best = highest(mapJoins, (job) => -smallBytes(job)) ?? fallback;
  const join = operatorsUnder(best.sinks).findLast((operator) => operator.kind === 'map-join');
  const fits = smallBytes(best) <= limit;
  const size = join ? smallSidesText(join, join.streamed, smallBytes(best)) : '';
  return {
    job: fits ? best : fallback,
    decision: {
      topic: 'join',
      choice: fits ? 'map join' : 'shuffle join',
      reason: `as the job starts, ${size}, ${fits ? 'under' : 'over'} ${setting} (${bytes(limit)})`,
      wouldChange: `a ${fits ? 'lower' : 'higher'} limit`,
      span: join?.span,
    },
  };
}

function settleJob(job: JobStage, surroundings: Surroundings): SettledJob {
  const { settings, results } = surroundings;
  const { mapped, local } = scansOf(job.sinks);
  const format = needsWholeBuckets(job) ? 'per-file' : inputFormatOf(settings);
  const { mappers, skippedSplits } = mappersFor(mapped, format, surroundings);
  const inputBytes = total(mappers.map((mapper) => bytesOf(mapper, mapped, results)));
  const files = fileCount(mappers);
  const { decision, ...reducers } = reducersFor(job, inputBytes, settings);
  const runsLocally = localMode({ inputBytes, files, reducers: reducers.reducers }, settings);
  const inBatches = vectorization(job, settings);
  return {
    stage: job.name,
    sinks: job.sinks,
    mappers,
    localInputs: local.map((scan) => wholeInput(scan, surroundings)),
    skippedSplits,
    ...reducers,
    localMode: runsLocally.applies,
    vectorized: inBatches.applies,
    decisions: [
      {
        topic: 'mappers',
        choice: counted(mappers.length, 'mapper'),
        ...whyMappers({ inputBytes, files, format, skipped: skippedSplits.length, scans: mapped }, surroundings),
      },
      decision,
      ...runsLocally.decisions,
      ...inBatches.decisions,
      ...compressionDecisions(job, reducers.reducers, settings),
    ],
  };
}

/** Whether each mapper relies on having exactly one bucket. */
function needsWholeBuckets({ sinks }: JobStage): boolean {
  const copiesBuckets = sinks.some(
    ({ input, target }) => target.kind === 'table' && target.table.bucketing && !isAfterShuffle(input),
  );
  const usesBuckets = operatorsUnder(sinks).some((operator) => {
    if (operator.kind === 'map-join') return operator.strategy !== 'map';
    if (operator.kind !== 'group-by' || isAfterShuffle(operator)) return false;
    return operator.mode === 'complete' || operator.aggregates.some(({ call }) => call.distinct);
  });
  return copiesBuckets || usesBuckets;
}

function fileCount(mappers: readonly TaskInput[]): number {
  const names = mappers.flatMap((input) => {
    if (input.kind === 'splits') return input.splits.map(({ file }) => file.path);
    return (input.kind === 'values' ? [0] : input.tasks).map((task) => `${input.scans} ${task}`);
  });
  return new Set(names).size;
}

function whyMappers(
  {
    inputBytes,
    files,
    format,
    skipped,
    scans,
  }: { inputBytes: number; files: number; format: InputFormat; skipped: number; scans: readonly Source[] },
  { settings }: Surroundings,
): Pick<Decision, 'reason' | 'wouldChange'> {
  const setting = 'mapreduce.input.fileinputformat.split.maxsize';
  const input = `the input is ${bytes(inputBytes)} in ${counted(files, 'file')}`;
  if (scans.every(({ kind }) => kind === 'values-scan')) return { reason: 'the rows are in the statement itself' };
  if (scans.some((scan) => scan.kind === 'table-scan' && scan.indexLookup)) {
    return {
      reason: `the index ruled out ${counted(skipped, 'split')}, and each of the others gets a mapper`,
      wouldChange: 'more files or a lower dfs.blocksize, since an index skips only whole blocks',
    };
  }
  if (files === 0) return { reason: 'there is no data to read' };
  if (format === 'per-file')
    return { reason: `${input}, and each mapper takes one whole file, so that it has a whole bucket` };
  if (format === 'per-block')
    return {
      reason: `${input}, and HiveInputFormat gives each block of each file its own mapper`,
      wouldChange: 'CombineHiveInputFormat, the default hive.input.format',
    };
  const apart = scans.length > 1 ? ', with different inputs kept apart' : '';
  const most = largestSplit(settings);
  const rule = Number.isFinite(most)
    ? `a mapper takes blocks until it has ${bytes(most)}`
    : 'splits have no largest size';
  return { reason: `${input}, and ${rule}${apart}`, wouldChange: `a lower ${setting} gives more mappers` };
}
