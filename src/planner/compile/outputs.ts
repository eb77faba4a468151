import { range } from '../../common/lists.ts';
import { convert } from '../../hive/conversion.ts';
import { columnRef, type Expression, type SortKey } from '../../hive/expression.ts';
import { settingText } from '../../hive/settings.ts';
import { STRING } from '../../hive/types.ts';
import type { Bucketing, StoredTable } from '../../warehouse/state.ts';
import { readsOnly } from '../expressions.ts';
import type { FileSink, Operator } from '../operators.ts';
import { constantsIn } from '../optimizer/constants.ts';
import type { Planning } from '../planning.ts';
import type { Limit, QueryOutput } from '../relations.ts';
import { counted, expressionsText, listed } from '../wording.ts';
import { reduceSink } from './builders.ts';
import { bucketNumber, compile, compileExactly, limitInEachTask } from './compile.ts';

export function compileOutput({ relation, destination, span }: QueryOutput, planning: Planning): FileSink {
  let input: Operator;
  if (destination.kind === 'client' && relation.kind === 'limit' && isLeftToClient(relation)) {
    input = limitInEachTask(compile(relation.input, planning), relation, planning);
  } else {
    input = compileExactly(relation, planning);
  }
  if (destination.kind === 'table') input = arrangedFor(destination.table, input, planning);
  return { kind: 'file-sink', id: planning.newId(), input, target: destination, span };
}

/** Where any rows will do, the client simply stops reading once it has enough. */
export function isLeftToClient({ input }: Limit): boolean {
  return input.kind !== 'sort' || input.keys.length === 0;
}

/** What a bucketed table asks of its rows. */
interface Buckets {
  readonly values: readonly Expression[];
  readonly keys: readonly SortKey[];
}

function arrangedFor(table: StoredTable, rows: Operator, planning: Planning): Operator {
  const dynamic = rows.columns.slice(table.columns.length).map(columnRef);
  const sortsByPartition =
    planning.isOn('hive.optimize.sort.dynamic.partition') &&
    settingText(planning.context.settings, 'hive.exec.dynamic.partition.mode') === 'nonstrict' &&
    !dynamic.every(constantsIn(rows));
  if (sortsByPartition) return byPartition(rows, table, dynamic, planning);
  return table.bucketing ? intoBuckets(rows, table, table.bucketing, planning) : rows;
}

/** Rows that arrive sorted by their directory and bucket let a task close each file before it opens the next. */
function byPartition(rows: Operator, table: StoredTable, dynamic: readonly Expression[], planning: Planning): Operator {
  const { bucketing } = table;
  const buckets = bucketing && bucketsOf(rows, table, bucketing);
  const bucket = buckets ? [bucketNumber(buckets.values, bucketing.count)] : [];
  const order = buckets?.keys.length ? buckets.keys : orderOf(rows);
  // Hive sorts the files in the direction of their first sort key, and their bucket numbers as text.
  const descending = order[0]?.descending ?? false;
  const files = [...dynamic, ...bucket.map((number) => convert(number, STRING))];
  const keys = [...files.map((expression) => ({ expression, descending, nullsFirst: !descending })), ...order];
  const sink = reduceSink(rows, { keys, partitionBy: [...dynamic, ...bucket] }, planning);
  const by = `${expressionsText(dynamic)}${buckets ? ' and bucket' : ''}`;
  planning.decide(
    {
      topic: 'partitions',
      choice: 'rows sorted by partition',
      reason: `hive.optimize.sort.dynamic.partition is on, so a shuffle by ${by} lets each task write one file at a time${buckets ? ', and a bucket needs no reducer of its own' : ''}`,
      wouldChange: 'SET hive.optimize.sort.dynamic.partition=false',
    },
    sink,
  );
  return sink;
}

/** The order that the query has just put its rows in, which is kept within each partition. */
function orderOf(rows: Operator): readonly SortKey[] {
  const sorted = rows.kind === 'select' ? rows.input : rows;
  const keys = sorted.kind === 'reduce-sink' ? sorted.keys : [];
  return keys.every(({ expression }) => readsOnly(expression, rows.columns)) ? keys : [];
}

function bucketsOf(rows: Operator, table: StoredTable, { columns, sortedBy }: Bucketing): Buckets {
  const read = (name: string): Expression => {
    const column = rows.columns[table.columns.findIndex((each) => each.name === name)];
    if (!column) throw new Error(`${table.name} has no bucket column ${name}`);
    return columnRef(column);
  };
  const keys = sortedBy.map(({ column, descending }) => ({
    expression: read(column),
    descending,
    nullsFirst: !descending,
  }));
  return { values: columns.map(read), keys };
}

/** A bucket is a reducer's file, so filling buckets is a shuffle by the bucket columns. */
function intoBuckets(rows: Operator, table: StoredTable, bucketing: Bucketing, planning: Planning): Operator {
  const { values, keys } = bucketsOf(rows, table, bucketing);
  const reducers = reducersFor(bucketing.count, planning);
  const sink = reduceSink(rows, { keys, partitionBy: values, reducers }, planning);
  const sorted = keys.length > 0 ? `, sorted by ${listed(bucketing.sortedBy.map(({ column }) => column))}` : '';
  planning.decide(
    {
      topic: 'buckets',
      choice: `${counted(reducers, 'reducer')} for ${counted(bucketing.count, 'bucket')}`,
      reason: `${table.name} is bucketed, so the hash of ${listed(bucketing.columns)} sends each row to the reducer that writes its bucket${sorted}`,
    },
    sink,
  );
  return sink;
}

/** One for each bucket, or else the most that are allowed and still take equal shares of the buckets. */
function reducersFor(buckets: number, planning: Planning): number {
  const asked = planning.number('mapreduce.job.reduces');
  const most = asked > 0 ? asked : planning.number('hive.exec.reducers.max');
  return range(Math.min(buckets, most) + 1).findLast((count) => buckets % count === 0) ?? 1;
}
