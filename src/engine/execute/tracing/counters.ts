import { total } from '../../../common/lists.ts';
import type { Database } from '../../../duckdb/database.ts';
import { hasSelectBeforeHaving, hasSelectInHive } from '../../../planner/hive-selects.ts';
import { smallSides } from '../../../planner/map-joins.ts';
import { type FileSink, inputsOf, type Operator, operatorsUnder } from '../../../planner/operators.ts';
import { readersIn } from '../../../planner/optimizer/graph.ts';
import type { HadoopCounters, MapperTrace, ReducerTrace } from '../../trace.ts';
import type { FinishedJob } from '../execute.ts';
import type { Piece } from '../piece.ts';
import type { RowCounts } from './counts.ts';
import { Handovers, NEVER } from './handovers.ts';

/** After its scan is done, a mapper takes one row to notice, and another to tell its reader. */
const ROWS_AFTER_SCAN = 2;

/** In Hive a lateral view is four operators: one after the table function, and two before it. */
const LATERAL_VIEW = { after: 1, before: 2 };

/**
 * Hadoop counts the rows that tasks read, and a task stops reading once none of its operators wants more. A LIMIT is
 * done at its first row too many. Any other operator learns that its readers are done only when it next has a row for
 * them, so the news travels back by one operator for each row.
 */
export async function hadoopCounters(
  job: FinishedJob,
  { mappers, reducers }: { readonly mappers: readonly MapperTrace[]; readonly reducers: readonly ReducerTrace[] },
  counts: RowCounts,
  database: Database,
): Promise<HadoopCounters> {
  const operators = operatorsUnder(job.settled.sinks);
  const readersOf = readersIn(job.settled.sinks);
  const handovers = new Handovers(job.shuffle, counts, database);
  const pieceOf = (operator: Operator): Piece | undefined => job.pieces.find(({ id }) => id === operator.id);

  /** The last row that an operator gives before all of its readers are done. */
  const lastWanted = async (operator: Operator, task: number): Promise<number> => {
    let last = -1;
    for (const reader of readersOf(operator)) last = Math.max(last, await lastTaken(reader, operator, task));
    return last;
  };

  /** The row of `input` at which a reader is done, with any select of Hive's between the two. */
  const lastTaken = async (reader: Operator | FileSink, input: Operator, task: number): Promise<number> => {
    if (reader.kind === 'file-sink' || reader.kind === 'reduce-sink') return NEVER;
    if (reader.kind === 'select') return lastWanted(reader, task);
    const last = await doneAt(reader, input, task);
    if (last === NEVER) return last;
    return hasSelectInHive(reader, input) || hasSelectBeforeHaving(reader, readersOf(reader)) ? last + 1 : last;
  };

  const doneAt = async (operator: Operator, input: Operator, task: number): Promise<number> => {
    if (hasNothingToMatch(operator)) return -1;
    const piece = pieceOf(operator);
    const link = piece?.links[inputsOf(operator).indexOf(input)];
    if (!piece || !link) return NEVER;
    const row = (await lastWanted(operator, task)) + 1;
    if (operator.kind === 'join') return handovers.reducerRowAt(piece, task, row);
    const { after, before } = operator.kind === 'lateral-view' ? LATERAL_VIEW : { after: 0, before: 0 };
    const told = (await handovers.inputRowAt(operator, piece, link, task, row + after)) + before;
    return operator.kind === 'limit' ? Math.min(told, operator.offset + operator.count) : told;
  };

  /** An inner map join is done from the start if a hash table is empty. */
  const hasNothingToMatch = (join: Operator): boolean =>
    join.kind === 'map-join' &&
    join.strategy === 'map' &&
    !join.fromSubquery &&
    join.steps.every(({ type }) => type === 'inner') &&
    smallSides([join]).some((side) => {
      const piece = pieceOf(side);
      return piece && total(counts(piece)) === 0;
    });

  let mapInputRecords = 0;
  for (const [task, { scans, rowsIn }] of mappers.entries()) {
    let last = -1;
    let isDummy = false;
    for (const scan of operators.filter(({ id }) => scans.includes(id))) {
      const sampled = scan.kind === 'table-scan' && scan.sample?.kind === 'rows' ? scan.sample.amount : NEVER;
      last = Math.max(last, Math.min(sampled, (await lastWanted(scan, task)) + 1));
      isDummy ||= scan.kind === 'values-scan' && scan.columns.length === 0;
    }
    // A SELECT without FROM reads Hive's dummy table, as a sample of one row.
    mapInputRecords += isDummy ? rowsIn + 1 + ROWS_AFTER_SCAN : Math.min(rowsIn, last + 1 + ROWS_AFTER_SCAN);
  }

  let shuffledRecords = 0;
  const shuffled = operators.find(({ kind }) => kind === 'reduce-sink');
  for (const [task, { rowsIn }] of reducers.entries()) {
    const last = shuffled ? await lastWanted(shuffled, task) : NEVER;
    shuffledRecords += last + 1 < rowsIn ? Math.min(rowsIn, await handovers.rowsUpToEndOfKey(task, last)) : rowsIn;
  }
  return { mapInputRecords, shuffledRecords };
}
