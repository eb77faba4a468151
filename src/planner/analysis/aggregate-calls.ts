import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Call, type ExpressionSyntax, keysOf, partsOf } from '../../hiveql/syntax/expressions.ts';
import type { SelectSyntax } from '../../hiveql/syntax/queries.ts';
import { checkFunctionExists, kindOfCall, missingOver } from './calls.ts';
import type { Environment } from './environment.ts';
import { findParts } from './expressions.ts';
import { syntaxKey } from './scope.ts';
import { isNeighbour } from './windows.ts';

/** The aggregates of SELECT, HAVING and WINDOW. As in Hive, a function that does not exist, or lacks its OVER, is refused on the way. */
export function aggregatesIn(block: SelectSyntax, environment: Environment): Call[] {
  const inWindowArguments: Call[] = [];
  const search = (syntax: ExpressionSyntax, isInWindow = false): Call[] => {
    const inside = (parts: readonly ExpressionSyntax[], isWindow = isInWindow): Call[] =>
      parts.flatMap((part) => search(part, isWindow));
    if (syntax.kind !== 'call') return inside(partsOf(syntax));
    checkFunctionExists(syntax, environment);
    if (syntax.over) {
      inWindowArguments.push(...inside(syntax.args, true));
      return inside(keysOf(syntax.over));
    }
    const kind = kindOfCall(syntax, environment);
    if (kind === 'window' && !isInWindow) throw missingOver(syntax);
    if (kind !== 'aggregate') return inside(syntax.args);
    if (syntax.args.some((arg) => findParts(arg, isNeighbour).length > 0))
      throw missingOver(syntax, 'Select the lag or lead with an alias in a subquery, and aggregate that.');
    return [syntax];
  };
  const selected = block.select.items.flatMap(({ expression }) => search(expression));
  const tested = block.having ? search(block.having.condition) : [];
  if (block.groupBy) checkDistinctAreSelected(tested, selected, environment);
  const aggregates = [
    ...selected,
    ...tested,
    ...block.windows.flatMap(({ window }) => keysOf(window)).flatMap((key) => search(key)),
  ];

  // Hive 2.3 does not look for aggregates among a window function's arguments.
  const found = new Set(aggregates.map(syntaxKey));
  const missed = inWindowArguments.find((call) => !found.has(syntaxKey(call)));
  if (!missed) return aggregates;
  throw new HiveError('Failed to breakup Windowing invocations into Groups', {
    span: missed.span,
    hint: `In Hive 2.3 a window function can take only an aggregate that is also used outside it. Select ${environment.text.slice(missed.span.start, missed.span.end)} too.`,
  });
}

/** On MapReduce the shuffle carries only the DISTINCT values of SELECT. The rewrite that would help runs only on Tez and Spark. */
function checkDistinctAreSelected(tested: readonly Call[], selected: readonly Call[], { text }: Environment): void {
  const carried = new Set(selected.map(syntaxKey));
  const missed = tested.find((call) => call.distinct && !carried.has(syntaxKey(call)));
  if (!missed) return;
  const { span } = missed.args[0] ?? missed;
  throw new HiveError(`Invalid column reference '${text.slice(span.start, span.end)}'`, {
    code: ERROR_CODES.invalidColumn,
    span,
    hint: `On MapReduce, HAVING can test a DISTINCT aggregate only if SELECT has it too. Add ${text.slice(missed.span.start, missed.span.end)} to SELECT.`,
  });
}
