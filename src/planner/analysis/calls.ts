import { aggregateCall, call, functionKind, tableFunctionCall, unknownFunction } from '../../hive/calls.ts';
import { constant, constantText } from '../../hive/constants.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type AggregateCall, columnRef, type Expression, type TableFunctionCall } from '../../hive/expression.ts';
import { intConstant } from '../../hive/literals.ts';
import { type PlainKind, STRING } from '../../hive/types.ts';
import { type Call, keysOf } from '../../hiveql/syntax/expressions.ts';
import { type Environment, placed } from './environment.ts';
import { castTo, compile } from './expressions.ts';
import { expandMacro } from './macros.ts';
import type { Scope } from './scope.ts';
import { starBindings } from './stars.ts';
import { isNeighbour } from './windows.ts';

/** `int(x)` is another way to write CAST(x AS INT). */
// biome-ignore format: a word list
const CASTS: readonly PlainKind[] = [
  'tinyint', 'smallint', 'int', 'bigint', 'float', 'double', 'boolean', 'string', 'binary', 'date', 'timestamp',
];

export function castNamed(name: string): PlainKind | undefined {
  return CASTS.find((kind) => kind === name);
}

export function checkFunctionExists({ function: { name, span } }: Call, { macros }: Environment): void {
  if (functionKind(name) || macros.has(name) || castNamed(name)) return;
  placed(span, () => {
    throw unknownFunction(name);
  });
}

/** The kind of built-in function that a call names. A macro hides a function of the same name. */
export function kindOfCall(syntax: Call, { macros }: Environment): ReturnType<typeof functionKind> {
  return macros.has(syntax.function.name) ? 'scalar' : functionKind(syntax.function.name);
}

/** A call in a place where only a scalar function can be. */
export function compileCall(syntax: Call, scope: Scope, environment: Environment): Expression {
  const { name } = syntax.function;
  if (syntax.over) {
    // Hive complains first of any name inside it that it does not know.
    for (const key of keysOf(syntax.over)) compile(key, scope, environment);
    throw new HiveError(`Invalid column reference '${name}': a window function can only be in the SELECT list`, {
      code: ERROR_CODES.invalidColumn,
      hint: 'Select it with an alias in a subquery, and use the alias in the query around that.',
    });
  }
  if (name === 'grouping') return groupingBit(syntax, scope, environment);
  const kind = kindOfCall(syntax, environment);
  const args =
    kind === 'aggregate' ? aggregateArguments(syntax, scope, environment) : argumentsOf(syntax, scope, environment);
  checkFunctionExists(syntax, environment);
  if (isNeighbour(syntax)) throw missingOver(syntax);
  if (kind && kind !== 'scalar') throw misplaced(name, kind, scope);
  if (syntax.distinct) throw new HiveError(`DISTINCT only works inside an aggregate, which ${name} is not`);

  const macro = environment.macros.get(name);
  if (macro) return expandMacro(macro, args);
  if (name === 'in_file') return withFileText(call(name, args), environment);
  const cast = castNamed(name);
  return cast && args.length === 1 && args[0] ? castTo(args[0], { kind: cast }, environment) : call(name, args);
}

/** The file is read now, so that a plan which runs again sees the same lines. */
function withFileText(inFile: Expression, { localText }: Environment): Expression {
  if (inFile.kind !== 'call') return inFile;
  return { ...inFile, args: [...inFile.args, constant(STRING, localText(constantText(inFile.args[1]) ?? ''))] };
}

/** An aggregate or a window function, whose arguments are worked out in `scope`. */
export function compileAggregate(syntax: Call, scope: Scope, environment: Environment): AggregateCall {
  const args = aggregateArguments(syntax, scope, environment);
  return placed(syntax.span, () => aggregateCall(syntax.function.name, args, syntax.distinct));
}

export function compileTableFunction(syntax: Call, scope: Scope, environment: Environment): TableFunctionCall {
  const { name, span } = syntax.function;
  checkFunctionExists(syntax, environment);
  if (kindOfCall(syntax, environment) !== 'table') {
    const hint = "Use one that makes rows, such as explode(split(text, ',')).";
    throw new HiveError(`${name} is not a table function`, { span, hint });
  }
  const args = argumentsOf(syntax, scope, environment);
  return placed(syntax.span, () => tableFunctionCall(name, args));
}

function argumentsOf({ args }: Call, scope: Scope, environment: Environment): Expression[] {
  return args.flatMap((arg) =>
    arg.kind === 'star'
      ? starBindings(arg, scope).map(({ column }) => columnRef(column))
      : compile(arg, scope, environment),
  );
}

function aggregateArguments(
  { function: { name }, args, distinct, span }: Call,
  scope: Scope,
  environment: Environment,
): Expression[] {
  const [first] = args;
  if (!first && name === 'count') throw new HiveError('Argument expected', { span, hint: 'Write count(*).' });
  const countsRows = args.length === 1 && first?.kind === 'star' && first.alias === undefined && !distinct;
  return countsRows ? [] : args.map((arg) => compile(arg, scope, environment));
}

export function missingOver(
  { function: { name }, span }: Call,
  hint = 'Add OVER (PARTITION BY … ORDER BY …).',
): HiveError {
  return new HiveError(`Missing over clause for function: ${name}`, {
    code: ERROR_CODES.missingOverClause,
    span,
    hint,
  });
}

function misplaced(name: string, kind: 'aggregate' | 'window' | 'table', { clause }: Scope): HiveError {
  switch (kind) {
    case 'table':
      return new HiveError("UDTF's are not supported outside the SELECT clause, nor nested in expressions", {
        code: ERROR_CODES.misplacedTableFunction,
        hint: `To use ${name} beside other columns, write FROM t LATERAL VIEW ${name}(…) v AS item.`,
      });
    case 'window':
      return new HiveError(`Not yet supported place for UDAF '${name}'`, {
        code: ERROR_CODES.misplacedAggregate,
        hint: `Select ${name}() OVER (…) with an alias in a subquery, and use the alias in the query around that.`,
      });
    case 'aggregate': {
      const hints = {
        where: 'WHERE tests single rows, before they are grouped. Test an aggregate in HAVING.',
        on: 'Aggregate in a subquery first, and join that.',
        'group-by': 'Aggregate in a subquery first, and group that.',
        'order-by': 'Give the aggregate an alias in SELECT, and order by the alias. Hive 3 takes it as it is.',
      };
      return new HiveError(`Not yet supported place for UDAF '${name}'`, {
        code: ERROR_CODES.misplacedAggregate,
        hint: clause
          ? hints[clause]
          : 'An aggregate cannot be inside another, or under SELECT DISTINCT. Use a subquery.',
      });
    }
  }
}

/** `grouping(key)` reads the key's bit of GROUPING__ID, in which the last key is the lowest. */
function groupingBit({ args: [arg, extra], hasCapitals }: Call, scope: Scope, environment: Environment): Expression {
  if (!arg || extra)
    throw new HiveError('In Hive 2.3 grouping takes one key', { code: ERROR_CODES.invalidArgumentType });
  const isMisplaced = scope.clause !== undefined || !scope.grouping?.written.length;
  if (hasCapitals || isMisplaced) {
    throw new HiveError('Arguments length mismatch: grouping() requires 2 argument, got 1', {
      code: ERROR_CODES.invalidArgumentLength,
      hint: isMisplaced
        ? 'Hive 2.3 knows grouping() only in the SELECT and HAVING of a GROUP BY. To order by it, select it with an alias.'
        : 'Hive 2.3 knows this function only in lower case: grouping(…).',
    });
  }
  const { keys = [], id } = scope.grouping ?? {};
  const notAKey = new HiveError('Expression in GROUPING function not present in GROUP BY', {
    code: ERROR_CODES.groupingOfNonKey,
  });
  let key: Expression;
  try {
    key = compile(arg, scope, environment);
  } catch (error) {
    throw error instanceof HiveError ? notAKey : error;
  }
  const position = keys.findIndex((column) => key.kind === 'column' && column.id === key.id);
  if (position < 0) throw notAKey;
  if (!id) return intConstant(0);
  return call('grouping', [columnRef(id), intConstant(keys.length - 1 - position)]);
}
