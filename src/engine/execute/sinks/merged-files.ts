import { groupedBy } from '../../../common/lists.ts';
import { commaList, constantList } from '../../../duckdb/sql.ts';
import type { WrittenFile } from '../../../formats/format.ts';
import { joinFiles } from '../../../formats/write.ts';
import type { SettledJob } from '../../../planner/plan.ts';
import { filesToMerge } from '../../../planner/settle/merge.ts';
import type { ExecutionContext } from '../../execution.ts';
import { sumByTask } from '../lists.ts';
import { identityOf, type Piece, selectFrom } from '../piece.ts';
import { planFiles } from './file-plan.ts';
import { named, type StagedFile, type StagedFiles, writtenLayout } from './table-files.ts';
import type { TemporaryFiles } from './temporary-files.ts';

/** The rows of the files that are to be merged, as the input of the job that does it. */
export async function smallFilesOf({ piece, files }: StagedFiles, context: ExecutionContext): Promise<TemporaryFiles> {
  const small = new Set(filesToMerge(files, context.settings));
  const places = files.flatMap((file, at) => (small.has(file) ? at : []));
  const wanted = small.size < files.length ? `WHERE list_contains(${constantList(places, 'INT')}, file)` : '';
  const byTask = (amount: 'rows' | 'size'): number[] =>
    sumByTask(files.map((file) => [file.task, small.has(file) ? file[amount] : 0]));
  const counts = { piece, rowsByTask: byTask('rows'), bytesByTask: byTask('size') };
  if (piece.ordinals === 1) return { ...counts, rows: selectFrom(['*', 'o0 AS place'], piece.from, wanted) };
  const { table } = await context.database.materialize(
    selectFrom(['*'], piece.from, `${wanted} ORDER BY ${commaList(identityOf(piece))}`),
  );
  return { ...counts, rows: selectFrom(['*', 'rowid AS place'], table) };
}

/** The job that merges small files. Each of its mappers joins the files that it was given, directory by directory. */
export async function mergeTableFiles(
  sink: Piece,
  { destination, files }: StagedFiles,
  { mappers }: SettledJob,
  context: ExecutionContext,
): Promise<StagedFiles> {
  const { piece, planned } = await planFiles(sink, destination, context);
  const layout = writtenLayout(destination, sink, context.settings);
  const directories = groupedBy(files, directoryOf);
  const joined: WrittenFile[] = [];
  for (const file of planned) {
    const mapper = mappers[file.task];
    const isGiven = (part: StagedFile): boolean => mapper?.kind === 'stage-output' && mapper.tasks.includes(part.task);
    joined.push(await joinFiles(directories.get(directoryOf(file))?.filter(isGiven) ?? [], layout, context));
  }
  return { piece, destination, files: named(planned, joined) };
}

/** What is left to move: the merged files, and those of the directories that needed no merge. */
export function withMerged(written: StagedFiles, merged: StagedFiles): StagedFiles {
  const replaced = new Set(merged.files.map(directoryOf));
  return { ...merged, files: [...merged.files, ...written.files.filter((file) => !replaced.has(directoryOf(file)))] };
}

function directoryOf({ partition }: Pick<StagedFile, 'partition'>): string {
  return JSON.stringify(partition);
}
