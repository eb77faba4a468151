import { typeName } from '../../hive/types.ts';
import type { QueryStatement } from '../../hiveql/syntax/queries.ts';
import { analyzeQuery } from '../../planner/analysis/analyze.ts';
import { withPinnedDecimals } from '../../planner/analysis/pinned.ts';
import { columnsOf, type Query } from '../../planner/relations.ts';
import { coachQuery } from '../coach/coach.ts';
import { headersAlone } from '../commands/results.ts';
import type { ResultColumn, Row } from '../driver.ts';
import { analysisContext, type CommandContext, type CommandResult } from '../session/session.ts';
import { type Prepared, runPrepared } from './run-plan.ts';

export function prepareQuery(syntax: QueryStatement, context: CommandContext): Prepared {
  return { ...analyzeQuery(syntax, analysisContext(context)), context };
}

/** SELECT and INSERT, in all their forms. */
export async function runQuery(syntax: QueryStatement, context: CommandContext): Promise<CommandResult> {
  const analyzed = prepareQuery(syntax, context);
  const prepared = { ...analyzed, query: withPinnedDecimals(analyzed.query) };
  const columns = resultColumns(prepared.query);
  let firstRows: readonly Row[] | undefined;
  const result = await runPrepared(prepared, (rows) => {
    firstRows ??= rows;
    return context.onRows(rows, columns);
  });
  const run = { query: prepared.query, trace: result.trace, warehouse: context.warehouse, rows: firstRows ?? [] };
  const heading = columns.length > 0 ? { columns } : headersAlone(prepared.query.headers, context);
  return { ...result, ...heading, notes: [...(result.notes ?? []), ...(await coachQuery(run, context.blobs))] };
}

function resultColumns({ outputs, headers }: Query): ResultColumn[] {
  const shown = outputs.find(({ destination }) => destination.kind === 'client');
  return (shown ? columnsOf(shown.relation) : []).map(({ name, type }, at) => ({
    name,
    header: headers[at] ?? name,
    type: typeName(type),
  }));
}
