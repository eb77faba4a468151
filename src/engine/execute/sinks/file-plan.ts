import { groupedBy, range, runsOf } from '../../../common/lists.ts';
import { commaList, listOf, literal, type Sql } from '../../../duckdb/sql.ts';
import { HiveError } from '../../../hive/errors.ts';
import { hashOf } from '../../../hive/hashing.ts';
import { printed } from '../../../hive/printing.ts';
import { type Settings, settingNumber } from '../../../hive/settings.ts';
import { textOf } from '../../../hive/sql/text.ts';
import type { Destination } from '../../../planner/relations.ts';
import { DEFAULT_PARTITION } from '../../../warehouse/metastore.ts';
import type { ExecutionContext } from '../../execution.ts';
import { sumByTask } from '../lists.ts';
import { columnName, fieldsOf, knownCounts, ordinalNames, type Piece, selectFrom } from '../piece.ts';
import { bucketOf } from '../shuffle/sending.ts';

export type StoredDestination = Exclude<Destination, { kind: 'client' }>;

/** One file of a job's output, before it is written. */
export interface PlannedFile {
  /** The values of all partition columns, static ones first. */
  readonly partition: readonly string[];
  /** The bucket in a bucketed table, and otherwise the task. */
  readonly number: number;
  readonly task: number;
  readonly rows: number;
}

type FileCount = [partition: string[], number: number, task: number, rows: number];

/** Works out which files a sink will write, and gives each of its rows the position of its `file` among them. */
export async function planFiles(
  sink: Piece,
  destination: StoredDestination,
  context: ExecutionContext,
): Promise<{ piece: Piece; planned: readonly PlannedFile[] }> {
  const dataColumns = (destination.kind === 'table' ? destination.table : sink).columns.length;
  const dynamic = sink.columns.slice(dataColumns).map((column) => {
    // A decimal names its directory without trailing zeros.
    const text = (column.type.kind === 'decimal' ? textOf : printed)(columnName(column), column.type);
    return `coalesce(nullif(${text}, ''), ${literal(DEFAULT_PARTITION)})`;
  });
  const directory = ordinalNames(dynamic.length, 'p');
  const number = fileNumber(sink, destination);
  const addressed = selectFrom(
    [...fieldsOf(sink), `${number}::INT AS number`, ...dynamic.map((value, at) => `${value} AS p${at}`)],
    sink.from,
  );
  const counted = dynamic.length === 0 && number === 'task' ? knownCounts(sink) : undefined;
  const counts =
    counted?.map((rows, task): FileCount => [[], task, task, rows]) ??
    (await context.database.rows<FileCount>(`
      SELECT ${listOf(directory)}::VARCHAR[], number, task, count(*)::DOUBLE FROM ${addressed}
      GROUP BY ${commaList([...directory, 'number', 'task'])} ORDER BY ALL`));
  const fixed = destination.kind === 'table' ? destination.staticPartition : [];
  const filled = counts.map(([values, number, task, rows]) => ({
    partition: [...fixed, ...values],
    number,
    task,
    rows,
  }));
  if (dynamic.length > 0) checkPartitionCounts(filled, context.settings);
  const planned = withEmptyFiles(filled, sink, destination, dynamic.length > 0);

  const keys = planned.map(({ partition, number }) => fileKey(partition.slice(fixed.length).map(literal), `${number}`));
  const file = dynamic.length > 0 ? `(list_position(${listOf(keys)}, ${fileKey(directory, 'number')}) - 1)` : 'number';
  const from = selectFrom([...fieldsOf(sink), `${file}::INT AS file`], addressed);
  const known = sumByTask(filled.map(({ task, rows }) => [task, rows]));
  return { piece: { ...sink, from, counting: { ...sink.counting, known }, facts: { file: 'file' } }, planned };
}

function fileNumber(sink: Piece, destination: StoredDestination): Sql {
  if (destination.kind !== 'table' || !destination.table.bucketing) return 'task';
  const { bucketing, columns } = destination.table;
  // The shuffle before the sink has already done the sum, when each bucket has a reducer to itself. With dynamic
  // partitions it may have gone by those too.
  const isDynamic = sink.columns.length > columns.length;
  if (sink.side === 'reduce' && sink.tasks.length === bucketing.count && !isDynamic) return 'task';
  const values = bucketing.columns.flatMap((name) => {
    const column = sink.columns[columns.findIndex((other) => other.name === name)];
    return column ? [{ sql: columnName(column), type: column.type }] : [];
  });
  return bucketOf(hashOf(values), bucketing.count);
}

/** A number to search a list by, which is far cheaper than comparing the values themselves. */
function fileKey(partition: readonly Sql[], number: Sql): Sql {
  return `hash(${commaList(partition)}, ${number}::INT)`;
}

/** Every bucket gets a file. So does every task, unless the rows decide which directories there are. */
function withEmptyFiles(
  filled: readonly PlannedFile[],
  sink: Piece,
  destination: StoredDestination,
  isDynamic: boolean,
): PlannedFile[] {
  const buckets = destination.kind === 'table' ? destination.table.bucketing?.count : undefined;
  if (isDynamic && buckets === undefined) return [...filled];
  const tasks = Math.max(0, ...sink.tasks) + 1;
  const fixed = destination.kind === 'table' ? destination.staticPartition : [];
  const directories = isDynamic
    ? byDirectory(filled).map((files) => ({ partition: files[0].partition, files }))
    : [{ partition: fixed, files: filled }];
  return directories.flatMap(({ partition, files }) => {
    const rows = sumByTask(files.map((file) => [file.number, file.rows]));
    const writers = new Map(files.map(({ number, task }) => [number, task]));
    return range(buckets ?? tasks).map((number) => ({
      partition,
      number,
      task: writers.get(number) ?? number % tasks,
      rows: rows[number] ?? 0,
    }));
  });
}

export function byDirectory<File extends PlannedFile>(files: readonly File[]): [File, ...File[]][] {
  return runsOf(files, (a, b) => a.partition.every((value, at) => value === b.partition[at]));
}

function checkPartitionCounts(files: readonly PlannedFile[], settings: Settings): void {
  const perTask = settingNumber(settings, 'hive.exec.max.dynamic.partitions.pernode');
  const busiest = Math.max(
    0,
    ...[...groupedBy(files, ({ task }) => task).values()].map((own) => byDirectory(own).length),
  );
  // Hive checks before it adds a partition, so a task gets away with one more than the limit.
  if (busiest > perTask + 1) {
    throw new HiveError(
      `Fatal error occurred when node tried to create too many dynamic partitions. The maximum was set to ${perTask} partitions per node.`,
      {
        errorClass: 'Execution Error',
        hint: `One task would write ${busiest} partitions. Partition by a column with fewer values, or raise hive.exec.max.dynamic.partitions.pernode.`,
      },
    );
  }
  const most = settingNumber(settings, 'hive.exec.max.dynamic.partitions');
  const made = byDirectory(files).length;
  if (made <= most) return;
  throw new HiveError(`Number of dynamic partitions created is ${made}, which is more than ${most}.`, {
    errorClass: 'Execution Error',
    hint: `To solve this try to set hive.exec.max.dynamic.partitions to at least ${made}.`,
  });
}
