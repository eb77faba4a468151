import { groupedBy, total } from '../../../common/lists.ts';
import { readableText } from '../../../hive/expression-text.ts';
import type { Source, StageScan, TableScan, ValuesScan } from '../../../planner/operators.ts';
import type { Sample } from '../../../planner/relations.ts';
import { dataFilesIn, totalSize } from '../../../warehouse/files.ts';
import type { Partition, Warehouse } from '../../../warehouse/state.ts';
import type { IndexTrace, InputFileTrace, InputTrace, SplitTrace } from '../../trace.ts';
import type { FinishedJob, Run } from '../execute.ts';
import { feedingOf } from '../operators/sources.ts';
import { fileName } from '../sinks/sink.ts';

const OFFSETS_SHOWN = 50;

export function inputTrace(scan: Source, job: FinishedJob, run: Run, warehouse: Warehouse): InputTrace {
  const local = feedingOf(scan, job.settled).side === 'local';
  const columns = scan.columns.map(({ name }) => ({ name, read: true }));
  const common = { scan: scan.id, local, columns, partitions: [], blocks: [] };
  switch (scan.kind) {
    case 'table-scan':
      return { ...common, ...tableInput(scan, job, run, warehouse, local) };
    case 'stage-scan':
      return { ...common, ...stageInput(scan, job, run, local) };
    case 'values-scan':
      return { ...common, ...valuesInput(scan) };
  }
}

type Particulars = Omit<InputTrace, 'scan' | 'local' | 'columns' | 'partitions' | 'blocks'> & Partial<InputTrace>;

function tableInput(scan: TableScan, job: FinishedJob, run: Run, warehouse: Warehouse, local: boolean): Particulars {
  const { table } = scan;
  const { splits = [], blocks = [] } = job.scans.get(scan.id) ?? {};
  const skipped = job.settled.skippedSplits.filter((split) => split.scan === scan.id);
  const splitsByPath = groupedBy<[string, SplitTrace], string>(
    [
      ...splits.map(({ file, start, length, rows, task }): [string, SplitTrace] => [
        file.path,
        { start, length, rows, mapper: local ? undefined : task, skipped: false },
      ]),
      ...skipped.map(({ file, start, length }): [string, SplitTrace] => [
        file.path,
        { start, length, rows: 0, skipped: true },
      ]),
    ],
    ([path]) => path,
  );
  const filesIn = (location: string, partition?: Partition): InputFileTrace[] =>
    dataFilesIn(warehouse, location).map(({ path, size }, at) => ({
      path,
      size,
      partition: partition?.name,
      bucket: table.bucketing && at % table.bucketing.count,
      splits: (splitsByPath.get(path) ?? []).map(([, split]) => split).sort((a, b) => a.start - b.start),
    }));
  const files =
    scan.partitions?.flatMap((partition) => filesIn(partition.location, partition)) ?? filesIn(table.location);
  const kept = new Set(scan.partitions?.map(({ name }) => name));
  const partitions = [...table.partitions.values()].map(({ name, location }) => {
    const own = dataFilesIn(warehouse, location);
    return { name, files: own.length, bytes: totalSize(own), read: kept.has(name) };
  });
  const wanted = new Set(scan.columns.flatMap(({ source }) => (source.kind === 'data' ? [source.position] : [])));
  return {
    source: 'table',
    name: table.name,
    alias: scan.alias,
    location: table.location,
    format: table.storage.format,
    columns: table.columns.map(({ name }, at) => ({ name, read: wanted.has(at) })),
    partitions,
    files,
    blocks,
    bucketing: table.bucketing,
    sample: scan.sample && sampleText(scan.sample),
    index: indexTrace(scan, run),
    rows: total(splits.map(({ rows }) => rows)),
    bytesRead: total(splits.map(({ bytesRead }) => bytesRead)),
    totalBytes: total(scan.partitions ? partitions.map(({ bytes }) => bytes) : files.map(({ size }) => size)),
  };
}

function stageInput(scan: StageScan, job: FinishedJob, run: Run, local: boolean): Particulars {
  const { inputs } = feedingOf(scan, job.settled);
  const source = run.jobs.flatMap(({ outputs }) => outputs).find(({ piece }) => piece.id === scan.sink);
  const { bytesByTask = [], rowsByTask = [] } = run.temporary.get(scan.sink) ?? {};
  const files = bytesByTask.map((size, writer): InputFileTrace => {
    const reader = inputs.find(({ input }) => input.kind === 'stage-output' && input.tasks.includes(writer));
    const rows = rowsByTask[writer] ?? 0;
    const split = { start: 0, length: size, rows, mapper: local ? undefined : reader?.task, skipped: false };
    return { path: fileName(writer), size, splits: [split] };
  });
  const bytes = total(files.map(({ size }) => size));
  const rows = total(rowsByTask);
  // A conditional stage runs under the name of the candidate that it chose.
  const name = run.jobs.find(({ outputs }) => source && outputs.includes(source))?.settled.stage ?? scan.stage;
  return { source: 'stage', name, alias: name, files, rows, bytesRead: bytes, totalBytes: bytes };
}

function valuesInput({ rows }: ValuesScan): Particulars {
  const bytes = total(rows.map((row) => Buffer.byteLength(`${row.map((text) => text ?? '\\N').join('\t')}\n`)));
  return {
    source: 'values',
    name: 'VALUES',
    alias: 'VALUES',
    files: [],
    rows: rows.length,
    bytesRead: bytes,
    totalBytes: bytes,
  };
}

function indexTrace({ indexLookup, table }: TableScan, run: Run): IndexTrace | undefined {
  if (!indexLookup) return undefined;
  const found = [...(run.indexOffsets.get(indexLookup.stage) ?? [])];
  return {
    stage: indexLookup.stage,
    indexes: table.indexes
      .filter(({ name }) => indexLookup.indexes.includes(name))
      .map(({ name, kind }) => ({ name, kind })),
    hits: found.map(([path, offsets]) => ({ path, count: offsets.length, offsets: offsets.slice(0, OFFSETS_SHOWN) })),
  };
}

function sampleText(sample: Sample): string {
  if (sample.kind !== 'bucket') return `${sample.amount} ${sample.kind}`;
  return `bucket ${sample.bucket} out of ${sample.outOf} on ${sample.on.map((value) => readableText(value)).join(', ')}`;
}
