import type { Note } from '../../hive/notes.ts';
import type { SettingName } from '../../hive/settings.ts';
import { parse } from '../../hiveql/parse.ts';
import { analyzeQuery } from '../../planner/analysis/analyze.ts';
import { explainPlan } from '../../planner/explain/explain.ts';
import type { Plan } from '../../planner/plan.ts';
import { planQuery } from '../../planner/planner.ts';
import type { Destination, Query } from '../../planner/relations.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import type { Row } from '../driver.ts';
import { execute } from '../execute/execute.ts';
import type { ExecutionContext } from '../execution.ts';
import { replaceLocalDirectory } from '../session/local-files.ts';
import { analysisContext, type CommandContext, type CommandResult } from '../session/session.ts';
import type { Trace } from '../trace.ts';
import { jobLog } from './job-log.ts';

/** An analyzed query, with the context whose text its spans point into. */
export interface Prepared {
  readonly query: Query;
  readonly notes: readonly Note[];
  readonly context: CommandContext;
}

type Overrides = Readonly<Partial<Record<SettingName, string>>>;

export interface QueryResult extends CommandResult {
  readonly warehouse: Warehouse;
  readonly trace: Trace;
}

export async function planOf({ query, context }: Prepared): Promise<Plan> {
  const { warehouse, session, seed, clock } = context;
  const database = await context.openDatabase();
  return planQuery(query, {
    warehouse,
    settings: session.settings,
    database,
    analysis: analysisContext(context),
    seed,
    clock,
  });
}

export function explanationOf(plan: Plan, { warehouse, session }: CommandContext, extended = false): string[] {
  return explainPlan(plan, { extended, warehouse, settings: session.settings });
}

/** Plans and runs a query. Every statement that reads or writes rows comes through here. */
export async function runPrepared(
  prepared: Prepared,
  onRows: (rows: readonly Row[]) => Promise<boolean> | boolean = () => false,
): Promise<QueryResult> {
  const { context, notes } = prepared;
  const plan = await planOf(prepared);
  const { warehouse, session, blobs, text, traceId, seed, clock, signal, onProgress } = context;
  const repeatable = {
    warehouse,
    settings: session.settings,
    currentDatabase: session.databaseAsTyped,
    blobs,
    statement: text,
    traceId,
    seed,
    clock,
  };
  const live: ExecutionContext = { ...repeatable, database: await context.openDatabase(), signal, onRows, onProgress };
  const execution = await execute(plan, live);
  for (const { destination, files } of execution.moved) {
    if (destination.kind === 'directory' && destination.local)
      await replaceLocalDirectory(context, destination.path, files);
  }
  for (const line of jobLog(execution, plan, clock)) onProgress({ kind: 'log', line });
  return {
    warehouse: execution.warehouse,
    rowCount: await execution.collect(),
    trace: execution.trace,
    notes: [...notes, ...plan.notes],
    explanation: explanationOf(plan, context),
    replay: async (follow) => {
      const database = await context.openDatabase();
      return (await execute(plan, { ...repeatable, database, follow, onRows: () => false })).trace;
    },
  };
}

/** Hive does some statements by writing a query for itself. The trace then shows that query. */
export function prepareOwnQuery(text: string, overrides: Overrides, outer: CommandContext): Prepared {
  const context = withSettings({ ...outer, text }, { 'hive.mapred.mode': 'nonstrict', ...overrides });
  const { statement } = parse(text);
  if (statement.kind !== 'query') throw new Error(`Not a query: ${text}`);
  return { query: analyzeQuery(statement, analysisContext(context)).query, notes: [], context };
}

export function withSettings(context: CommandContext, overrides: Overrides): CommandContext {
  const settings = new Map([...context.session.settings, ...Object.entries(overrides)]);
  return { ...context, session: { ...context.session, settings } };
}

/** The same query, with its rows going somewhere else. */
export function sentTo(prepared: Prepared, destination: Destination): Prepared {
  const outputs = prepared.query.outputs.map((output) => ({ ...output, destination }));
  return { ...prepared, query: { ...prepared.query, outputs } };
}
