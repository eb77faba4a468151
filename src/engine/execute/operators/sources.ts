import { total } from '../../../common/lists.ts';
import { constantList, listOf, type Sql } from '../../../duckdb/sql.ts';
import type { Source, StageScan, ValuesScan } from '../../../planner/operators.ts';
import type { SettledJob, TaskInput } from '../../../planner/plan.ts';
import type { ExecutionContext } from '../../execution.ts';
import { sumByTask } from '../lists.ts';
import { carriedLink, columnName, ordinalNames, type Piece, selectFrom } from '../piece.ts';
import type { TemporaryFiles } from '../sinks/temporary-files.ts';

/** The tasks that read for one scan. */
export interface Feeding {
  readonly side: 'map' | 'local';
  readonly inputs: readonly { readonly task: number; readonly input: TaskInput }[];
}

export function feedingOf(scan: Source, job: SettledJob): Feeding {
  const local = job.localInputs.filter(({ scans }) => scans.includes(scan.id));
  if (local.length > 0) return { side: 'local', inputs: local.map((input) => ({ task: 0, input })) };
  const inputs = job.mappers.map((input, task) => ({ task, input }));
  return { side: 'map', inputs: inputs.filter(({ input }) => input.scans.includes(scan.id)) };
}

export function sourcePiece(
  { id, span, columns }: Source,
  { side, inputs }: Feeding,
  from: Sql,
  known: readonly number[],
): Piece {
  const tasks = [...new Set(inputs.map(({ task }) => task))];
  const detail = { kind: 'scan' } as const;
  return {
    id,
    span,
    columns,
    side,
    tasks,
    from,
    detail,
    onlyRead: columns.map((column) => column.id),
    ordinals: 1,
    roughRows: total(known),
    partials: new Map(),
    links: [],
    counting: { known },
  };
}

export async function scanValues(scan: ValuesScan, feeding: Feeding, context: ExecutionContext): Promise<Piece> {
  const task = feeding.inputs[0]?.task ?? 0;
  const values = scan.columns.map((column, at) => {
    const texts = scan.rows.map((row) => row[at] ?? null);
    return `unnest(${constantList(texts, 'VARCHAR')}) AS ${columnName(column)}`;
  });
  const { table } = await context.database.materialize(
    selectFrom([`${task} AS task`, `unnest(range(${scan.rows.length})) AS o0`, ...values], 'range(1)'),
  );
  return sourcePiece(scan, feeding, table, sumByTask([[task, scan.rows.length]]));
}

/** Reads an earlier job's files. Each mapper takes whole files, one from each task that it is given. */
export function scanStage(scan: StageScan, feeding: Feeding, files: TemporaryFiles): Piece {
  const readers = feeding.inputs.flatMap(({ task, input }) =>
    input.kind === 'stage-output' ? input.tasks.map((writer) => [writer, task] as const) : [],
  );
  const carried = ['task', ...ordinalNames(files.piece.ordinals)];
  const fields = [
    `${listOf(sumByTask(readers))}[written.task + 1]::INT AS task`,
    'place AS o0',
    ...carried.map((name) => `written.${name} AS written_${name}`),
    ...scan.columns.map(columnName),
  ];
  const link = carriedLink(
    files.piece,
    carried.map((name) => `written_${name}`),
  );
  const counts = readers.map(([writer, task]) => [task, files.rowsByTask[writer] ?? 0] as const);
  return {
    ...sourcePiece(
      scan,
      feeding,
      selectFrom(fields, `${files.rows} written`, readers.length > 0 ? '' : 'WHERE false'),
      sumByTask(counts),
    ),
    partials: files.piece.partials,
    links: [link],
    facts: { file: 'written_task' },
  };
}
