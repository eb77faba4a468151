import { groupedBy, range, total } from '../../common/lists.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Settings, settingNumber } from '../../hive/settings.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import { type InputFile, inputFiles } from '../input-files.ts';
import type { Source, StageScan, TableScan } from '../operators.ts';
import type { SettledJob, StageResults, TableSplit, TaskInput } from '../plan.ts';
import { figure } from '../wording.ts';
import {
  blocksOf,
  canSplit,
  chunksOf,
  holdsOffset,
  type InputFormat,
  joinedUp,
  largestSplit,
  lengthOf,
  packed,
  sampled,
  sampleTarget,
  wholeFile,
} from './splits.ts';

/** More than this would only come of a split size that is a slip of the keys. */
export const MOST_TASKS = 10_000;

export interface SettleContext {
  readonly warehouse: Warehouse;
  readonly settings: Settings;
}

export interface Surroundings extends SettleContext {
  readonly results: StageResults;
}

/** Everything that a scan reads, as the client or a local task does: by itself, one file after another. */
export function wholeInput(scan: Source, { warehouse, settings, results }: Surroundings): TaskInput {
  const scans = [scan.id];
  if (scan.kind === 'values-scan') return { kind: 'values', scans };
  if (scan.kind === 'stage-scan') return { kind: 'stage-output', scans, tasks: range(fileSizes(scan, results).length) };
  const files = filesOf(scan, warehouse).map(wholeFile);
  const target = sampleTarget(scan, lengthOf(files));
  if (target === undefined) return { kind: 'splits', scans, splits: files };
  // Unlike a job, the client stops part of the way through the last file.
  const splits = sampled(files, ({ length }) => length, target, settings);
  const last = splits.pop();
  if (last)
    splits.push(
      canSplit(last, scan) ? { ...last, length: Math.max(1, Math.min(last.length, target - lengthOf(splits))) } : last,
    );
  return { kind: 'splits', scans, splits };
}

export function mappersFor(
  scans: readonly Source[],
  format: InputFormat,
  surroundings: Surroundings,
): Pick<SettledJob, 'mappers' | 'skippedSplits'> {
  const tableScans = scans.filter((scan) => scan.kind === 'table-scan');
  const indexed = tableScans.filter((scan) => scan.indexLookup).map((scan) => indexedSplits(scan, surroundings));
  const mappers = [
    ...tableMappers(
      tableScans.filter((scan) => !scan.indexLookup),
      format,
      surroundings,
    ),
    ...indexed.flatMap(({ scan, kept }) =>
      kept.map((split): TaskInput => ({ kind: 'splits', scans: [scan], splits: [split] })),
    ),
    ...scans.flatMap((scan) =>
      scan.kind === 'stage-scan' ? stageMappers(scan, largestSplit(surroundings.settings), surroundings.results) : [],
    ),
    ...valuesMappers(scans),
  ];
  // Hadoop starts the biggest splits first, and numbers the mappers in that order.
  const sizes = new Map(mappers.map((mapper) => [mapper, bytesOf(mapper, scans, surroundings.results)]));
  return {
    mappers: mappers.sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0)),
    skippedSplits: indexed.flatMap(({ scan, skipped }) => skipped.map((split) => ({ ...split, scan }))),
  };
}

export function bytesOf(input: TaskInput, scans: readonly Source[], results: StageResults): number {
  if (input.kind === 'splits') return lengthOf(input.splits);
  const scan = scans.find(({ id }) => input.scans.includes(id));
  if (input.kind === 'values' || scan?.kind !== 'stage-scan') return 0;
  const sizes = fileSizes(scan, results);
  return total(input.tasks.map((task) => sizes[task] ?? 0));
}

export function fileSizes({ sink }: StageScan, results: StageResults): readonly number[] {
  return results.bytesByTask.get(sink) ?? [];
}

export function stageMappers(scan: StageScan, enough: number, results: StageResults): TaskInput[] {
  const sizes = fileSizes(scan, results);
  return packed(range(sizes.length), (task) => sizes[task] ?? 0, enough).map((tasks) => ({
    kind: 'stage-output',
    scans: [scan.id],
    tasks,
  }));
}

/** Every SELECT without FROM reads the same one-row table, so they share a mapper. */
function valuesMappers(scans: readonly Source[]): TaskInput[] {
  const values = scans.filter((scan) => scan.kind === 'values-scan');
  const shared = groupedBy(values, ({ id, columns }) => (columns.length > 0 ? id : 'dummy'));
  return [...shared.values()].map((group) => ({ kind: 'values', scans: group.map(({ id }) => id) }));
}

function filesOf(scan: TableScan, warehouse: Warehouse): InputFile[] {
  return inputFiles(scan, warehouse).filter(({ file }) => file.size > 0);
}

/** A file is read once however many scans want it. Only files that go to the same scans can share a mapper. */
function tableMappers(
  scans: readonly TableScan[],
  format: InputFormat,
  { warehouse, settings }: SettleContext,
): TaskInput[] {
  const wanted = scans.flatMap((scan) => filesOf(scan, warehouse).map((input) => ({ scan, input })));
  const byFile = groupedBy(wanted, ({ scan, input }) =>
    [
      input.file.path,
      (input.partition ?? scan.table).storage.format,
      canSplit(input, scan),
      input.partition?.name,
      scan.sample && scan.id,
    ].join('\n'),
  );
  const pools = groupedBy(byFile.values(), (readers) => {
    const { storage } = readers[0].input.partition ?? readers[0].scan.table;
    return [storage.format, storage.serde, ...readers.map(({ scan }) => scan.id)].join();
  });
  return [...pools.values()].flatMap((pool) => {
    const [readers] = pool;
    const { scan } = readers[0];
    const all = splitsByMapper(
      pool.map(([{ input }]) => input),
      scan,
      format,
      settings,
    );
    const target = sampleTarget(scan, total(all.map(lengthOf)));
    const chosen = target === undefined ? all : sampled(all, lengthOf, target, settings);
    return chosen.map(
      (splits): TaskInput => ({ kind: 'splits', scans: readers.map((reader) => reader.scan.id), splits }),
    );
  });
}

function splitsByMapper(
  files: readonly InputFile[],
  scan: TableScan,
  format: InputFormat,
  settings: Settings,
): TableSplit[][] {
  if (format === 'per-file') return files.map((input) => [wholeFile(input)]);
  const pieces = piecesOf(files, scan, format === 'combine' ? chunksOf : blocksOf, settings);
  if (format === 'per-block') return pieces.map((split) => [split]);
  return packed(pieces, ({ length }) => length, largestSplit(settings)).map(joinedUp);
}

function piecesOf(
  files: readonly InputFile[],
  scan: TableScan,
  cut: typeof chunksOf,
  settings: Settings,
): TableSplit[] {
  const splittable = new Set(files.filter((input) => canSplit(input, scan)));
  const smallest = Math.min(largestSplit(settings), settingNumber(settings, 'dfs.blocksize'));
  const count = Math.ceil(total([...splittable].map(({ file }) => file.size)) / Math.max(1, smallest));
  if (count > MOST_TASKS) {
    const hint = 'Raise mapreduce.input.fileinputformat.split.maxsize or dfs.blocksize.';
    const message = `${scan.table.name} would be cut into ${figure(count)} splits, and glasshive allows ${figure(MOST_TASKS)}`;
    throw new HiveError(message, { errorClass: 'Execution Error', span: scan.span, hint });
  }
  return files.flatMap((input) => (splittable.has(input) ? cut(input, settings) : wholeFile(input)));
}

/** An index only rules out whole splits, and those are blocks, never combined. One that holds a single wanted row is still read from end to end. */
function indexedSplits(
  scan: TableScan,
  { warehouse, settings, results }: Surroundings,
): { scan: number; kept: TableSplit[]; skipped: TableSplit[] } {
  const offsets = results.indexOffsets.get(scan.indexLookup?.stage ?? '');
  const isWanted = (split: TableSplit): boolean =>
    holdsOffset(
      split,
      offsets?.get(split.file.path) ?? [],
      (split.partition ?? scan.table).storage.format === 'textfile',
    ) ||
    (!canSplit(split, scan) && offsets?.has(split.file.path) === true);
  const splits = groupedBy(piecesOf(filesOf(scan, warehouse), scan, blocksOf, settings), isWanted);
  return { scan: scan.id, kept: splits.get(true) ?? [], skipped: splits.get(false) ?? [] };
}
