import type { Database } from '../../../duckdb/database.ts';
import { commaList, type Sql } from '../../../duckdb/sql.ts';
import type { ExecutionContext } from '../../execution.ts';
import { binarySize } from '../binary-size.ts';
import { sumByTask } from '../lists.ts';
import { fieldsOf, identityOf, type Piece, selectFrom } from '../piece.ts';
import type { Shuffle } from '../shuffle/shuffle.ts';
import { textSize } from '../text-size.ts';

/** It is above any number of reducers, whose lone rows of totals may share an ordinal. */
const MOST_ROWS_ALWAYS_COPIED = 20_000;

/** In bytes: a file's header, the frame of each row, and the marker that a reader can start from. */
const SEQUENCE_FILE = { header: 96, frame: 16, marker: 20, markEvery: 102_400 };

/** What a job leaves for the next stage: one file for each task, held as a table. */
export interface TemporaryFiles {
  readonly piece: Piece;
  /** The piece's rows, with a `place` that rises through each file. */
  readonly rows: Sql;
  readonly rowsByTask: readonly number[];
  readonly bytesByTask: readonly number[];
}

export async function writeTemporaryFiles(
  sink: Piece,
  { database }: ExecutionContext,
  shuffle?: Shuffle,
): Promise<TemporaryFiles> {
  const { table, place } = await stored(sink, shuffle, database);
  const sizes = await database.rows<[number, number, number]>(
    `SELECT task, count(*)::DOUBLE, sum(${textSize(sink)})::DOUBLE FROM ${table} GROUP BY task`,
  );
  const everyTask = sink.tasks.map((task) => [task, 0] as const);
  const rowsByTask = sumByTask([...everyTask, ...sizes.map(([task, rows]) => [task, rows] as const)]);
  const bytesByTask = sumByTask([...everyTask, ...sizes.map(([task, , bytes]) => [task, bytes] as const)]);
  const piece = { ...sink, from: table, counting: { ...sink.counting, known: rowsByTask }, facts: { file: 'task' } };
  return { piece, rows: selectFrom(['*', `${place} AS place`], table), rowsByTask, bytesByTask };
}

async function stored(
  sink: Piece,
  shuffle: Shuffle | undefined,
  database: Database,
): Promise<{ table: Sql; place: Sql }> {
  // A sorted shuffle numbers its rows through one reducer after another, and a lone ordinal still follows that order.
  const isNumbered = shuffle?.isSorted && sink.side === 'reduce' && sink.ordinals === 1;
  if (isNumbered && sink.isStored && sink.roughRows > MOST_ROWS_ALWAYS_COPIED) return { table: sink.from, place: 'o0' };
  const ordered = selectFrom(fieldsOf(sink), sink.from, `ORDER BY ${commaList(identityOf(sink))}`);
  return { table: (await database.materialize(ordered)).table, place: 'rowid' };
}

/** Hive plans later jobs by the size of its own files, which are SequenceFiles. */
export async function sizesInHive({ piece, rowsByTask }: TemporaryFiles, database: Database): Promise<number[]> {
  const framed = await database.rows<[number, number]>(
    `SELECT task, sum(${SEQUENCE_FILE.frame} + ${binarySize(piece)})::DOUBLE FROM ${piece.from} GROUP BY task`,
  );
  const bytesByTask = sumByTask(framed);
  return rowsByTask.map((_, task) => {
    const bytes = SEQUENCE_FILE.header + (bytesByTask[task] ?? 0);
    return bytes + SEQUENCE_FILE.marker * Math.floor(bytes / SEQUENCE_FILE.markEvery);
  });
}
