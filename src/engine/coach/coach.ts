import type { Note } from '../../hive/notes.ts';
import type { Blobs } from '../../warehouse/blobs.ts';
import { entryAt } from '../../warehouse/files.ts';
import { isWithin } from '../../warehouse/paths.ts';
import type { Blob, StoredTable } from '../../warehouse/state.ts';
import { type Evidence, evidenceFrom, type Run } from './evidence.ts';
import { comparisonsWithNull, nullsInSubquery, undoneOuterJoins } from './nulls.ts';
import {
  datePatterns,
  doubledQuotes,
  lostBackslashes,
  posixClasses,
  specialCharacters,
  unquotedDates,
} from './patterns.ts';
import {
  defaultPartitions,
  insertsUnderHeader,
  staleIndexes,
  swappedColumns,
  unregisteredPartitions,
} from './tables.ts';
import { textFileNotes } from './text-files.ts';
import {
  emptyWords,
  failedCasts,
  narrowUnions,
  numbersSortedAsText,
  sortedByConstant,
  sortedPerReducer,
} from './values.ts';

/** Each looks for one known trap, and says nothing unless the statement fell into it. */
const CHECKS: readonly ((evidence: Evidence) => Note[])[] = [
  staleIndexes,
  unregisteredPartitions,
  swappedColumns,
  defaultPartitions,
  insertsUnderHeader,
  undoneOuterJoins,
  comparisonsWithNull,
  nullsInSubquery,
  specialCharacters,
  lostBackslashes,
  posixClasses,
  doubledQuotes,
  datePatterns,
  unquotedDates,
  failedCasts,
  narrowUnions,
  numbersSortedAsText,
  emptyWords,
  sortedByConstant,
  sortedPerReducer,
];

/** Where Hive's answer to a query is a known surprise, the cause and the fix. */
export async function coachQuery(run: Run, blobs: Blobs): Promise<Note[]> {
  const evidence = evidenceFrom(run);
  return oneOfEach([...(await inputNotes(evidence, blobs)), ...CHECKS.flatMap((check) => check(evidence))]);
}

/** LOAD checks nothing, so a mismatch between file and table would otherwise only show in a later query. */
export async function coachLoad(
  table: StoredTable,
  files: readonly (Blob & { readonly name: string })[],
  blobs: Blobs,
): Promise<Note[]> {
  const first = files.find(({ size }) => size > 0);
  const notes = first ? await textFileNotes(table, { ...first, path: first.name }, blobs, () => true) : [];
  if (!table.bucketing) return oneOfEach(notes);
  const text = `LOAD copied the file as it is, so its rows are not in ${table.name}'s buckets, and samples and bucket joins can be wrong. Load a plain table, then INSERT … SELECT from it.`;
  return oneOfEach([{ topic: 'unbucketed-load', text }, ...notes]);
}

/** Looks at the first file that the query read from each table. */
async function inputNotes({ scans, trace, warehouse }: Evidence, blobs: Blobs): Promise<Note[]> {
  const inputs = trace.jobs.flatMap((job) => job.inputs);
  const notes = scans.map(({ table, alias }) => {
    const input = inputs.find((each) => each.source === 'table' && each.alias === alias);
    const read = input?.files.find(({ size }) => size > 0);
    const file = read && entryAt(warehouse, read.path);
    const { storage, location } = table.partitions.get(read?.partition ?? '') ?? table;
    if (!input || !read || file?.kind !== 'file' || !isWithin(read.path, location)) return [];
    const isUsed = ({ name }: { name: string }): boolean =>
      input.columns.some((column) => column.name === name && column.read);
    return textFileNotes({ ...table, storage }, { ...file, path: read.path }, blobs, isUsed);
  });
  return (await Promise.all(notes)).flat();
}

function oneOfEach(notes: readonly Note[]): Note[] {
  return notes.filter(({ topic }, at) => notes.findIndex((note) => note.topic === topic) === at);
}
