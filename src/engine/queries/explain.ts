import { HiveError } from '../../hive/errors.ts';
import type { Explain, ExplainOption, Statement } from '../../hiveql/syntax/statement.ts';
import { dependenciesOf } from '../../planner/explain/dependencies.ts';
import { formattedPlan } from '../../planner/explain/formatted.ts';
import { dispatch } from '../commands/dispatch.ts';
import { textLines } from '../commands/results.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { prepareTableAs } from './create-table-as.ts';
import { prepareRebuild } from './rebuild-index.ts';
import { explanationOf, type Prepared, planOf } from './run-plan.ts';
import { prepareQuery } from './run-query.ts';

const SUPPORTED: readonly ExplainOption[] = ['extended', 'vectorization', 'dependency', 'formatted'];
/** These neither run a job nor write outside the warehouse. */
const TRIED: readonly Statement['kind'][] = ['create-table', 'create-view', 'describe-table', 'load', 'truncate-table'];

export async function explain({ options, statement, span }: Explain, context: CommandContext): Promise<CommandResult> {
  const unsupported = options.find((option) => !SUPPORTED.includes(option));
  if (unsupported) {
    throw new HiveError(`EXPLAIN ${unsupported.toUpperCase()} is not supported by glasshive`, {
      span,
      hint: 'EXPLAIN is, alone or with EXTENDED, DEPENDENCY or FORMATTED.',
    });
  }
  const prepared = queryIn(statement, context);
  if (!prepared) await compileOnly(statement, context);
  const plan = prepared && (await planOf(prepared));
  const notes = prepared?.notes;
  if (options.includes('dependency'))
    return { ...textLines('Explain', [dependenciesOf(plan ?? { stages: [], views: [] })]), notes };
  const lines = plan ? explanationOf(plan, prepared.context, options.includes('extended')) : withoutJobs(statement);
  return { ...textLines('Explain', options.includes('formatted') ? [formattedPlan(lines)] : lines), notes };
}

function queryIn(statement: Statement, context: CommandContext): Prepared | undefined {
  if (statement.kind === 'query') return prepareQuery(statement, context);
  if (statement.kind === 'rebuild-index') return prepareRebuild(statement, context).prepared;
  return statement.kind === 'create-table' && statement.query
    ? prepareTableAs(statement, statement.query, context)
    : undefined;
}

/** A command only returns what it would change, so it can be tried. Faults that Hive finds as it runs do not count. */
async function compileOnly(statement: Statement, context: CommandContext): Promise<void> {
  if (!TRIED.includes(statement.kind)) return;
  try {
    await dispatch(statement, context);
  } catch (error) {
    if (!(error instanceof HiveError && error.errorClass === 'Execution Error')) throw error;
  }
}

/** Any other statement is one stage, which Hive names after what it does. */
function withoutJobs({ kind }: Statement): string[] {
  const words = kind === 'load' ? 'move' : kind.replaceAll('-', ' ');
  const operator = `${words.replace(/\b\w/g, (letter) => letter.toUpperCase())} Operator`;
  return [
    'STAGE DEPENDENCIES:',
    '  Stage-0 is a root stage',
    '',
    'STAGE PLANS:',
    '  Stage: Stage-0',
    `    ${operator}`,
    '',
  ];
}
