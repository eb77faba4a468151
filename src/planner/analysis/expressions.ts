import { call } from '../../hive/calls.ts';
import { convert } from '../../hive/conversion.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { columnRef, type Expression, operandsOf } from '../../hive/expression.ts';
import {
  booleanConstant,
  dateLiteral,
  intervalOf,
  NULL_CONSTANT,
  numberLiteral,
  stringConstant,
  timestampLiteral,
} from '../../hive/literals.ts';
import { isStrict, settingFlag } from '../../hive/settings.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { isInteger, isInterval } from '../../hive/type-groups.ts';
import { BOOLEAN, DOUBLE, type HiveType, typeName } from '../../hive/types.ts';
import { type ExpressionSyntax, type Literal, type Operation, partsOf } from '../../hiveql/syntax/expressions.ts';
import type { Name } from '../../hiveql/syntax/names.ts';
import { COMPARISONS } from '../expressions.ts';
import { compileCall } from './calls.ts';
import { type Environment, placed } from './environment.ts';
import { resolveName, resolveQualified } from './names.ts';
import { type Scope, syntaxKey } from './scope.ts';

/** Gives an expression's names their columns and each of its parts a type. */
export function compile(syntax: ExpressionSyntax, scope: Scope, environment: Environment): Expression {
  const known = scope.computed?.get(syntaxKey(syntax));
  if (known) {
    if (environment.rewrites && scope.grouping) spellOutNames(syntax, scope.grouping.input, environment);
    return known;
  }
  const inner = (part: ExpressionSyntax): Expression => compile(part, scope, environment);
  return placed(syntax.span, () => {
    switch (syntax.kind) {
      case 'literal':
        return constantFor(syntax);
      case 'interval':
        return intervalOf(inner(syntax.amount), syntax.unit);
      case 'reference':
        return columnRef(resolveName(syntax, scope, environment).column);
      case 'member': {
        const binding = resolveQualified(syntax, scope, environment);
        return binding ? columnRef(binding.column) : fieldOf(inner(syntax.owner), syntax.member);
      }
      case 'operation':
        return operate(syntax, operandsWritten(syntax, scope).map(inner), scope, environment);
      case 'call':
        return compileCall(syntax, scope, environment);
      case 'cast':
        return castTo(inner(syntax.operand), syntax.type, environment);
      case 'star':
        throw new HiveError('* is not supported in this place', { hint: 'Name the columns, or write count(*).' });
      case 'subquery':
        throw new HiveError('Unsupported SubQuery Expression: in Hive 2.3 a subquery can only be in WHERE or HAVING', {
          code: ERROR_CODES.unsupportedSubquery,
          hint: 'Put it in FROM and join it instead.',
        });
    }
  });
}

/** Compiles the test of a WHERE, ON or HAVING. */
export function compileCondition(syntax: ExpressionSyntax, scope: Scope, environment: Environment): Expression {
  const test = compile(syntax, scope, environment);
  if (test.type.kind === 'boolean' || test.type.kind === 'void') return convert(test, BOOLEAN);
  throw new HiveError(`A condition must be true or false, but this is of type ${typeName(test.type)}`, {
    span: syntax.span,
    hint: 'Compare it with something, as in x <> 0.',
  });
}

/** Every part of an expression that passes `test`, outermost only, in the order written. */
export function findParts<Part extends ExpressionSyntax>(
  syntax: ExpressionSyntax,
  test: (part: ExpressionSyntax) => part is Part,
): Part[] {
  return test(syntax) ? [syntax] : partsOf(syntax).flatMap((part) => findParts(part, test));
}

function constantFor({ form, text }: Literal): Expression {
  switch (form) {
    case 'null':
      return NULL_CONSTANT;
    case 'boolean':
      return booleanConstant(text === 'true');
    case 'number':
      return numberLiteral(text);
    case 'string':
      return stringConstant(text);
    case 'date':
      return dateLiteral(text);
    case 'timestamp':
      return timestampLiteral(text);
  }
}

/** A CAST that is written out. Hive has none from an interval to STRING, though functions convert one by themselves. */
export function castTo(operand: Expression, type: HiveType, { settings }: Environment): Expression {
  const isEpoch = isInteger(operand.type) && type.kind === 'timestamp';
  if (isEpoch && settingFlag(settings, 'hive.int.timestamp.conversion.in.seconds'))
    return convert(convert(operand, DOUBLE), type);
  if (!isInterval(operand.type) || type.kind !== 'string') return convert(operand, type);
  const hint = "Write concat(interval, ''), or take its parts with day(), hour() and minute().";
  throw new HiveError(`Wrong arguments: ${typeName(operand.type)} cannot be cast to string`, { hint });
}

/** A field of a struct, or of each struct in an array. */
function fieldOf(owner: Expression, { name, span }: Name): Expression {
  const struct = owner.type.kind === 'array' ? owner.type.element : owner.type;
  if (struct.kind !== 'struct') {
    throw new HiveError(`. Operator is only supported on struct or list of struct types '${name}'`, {
      code: ERROR_CODES.invalidDot,
      span,
      hint: owner.type.kind === 'map' ? `To look a key up in a map, write ['${name}'].` : undefined,
    });
  }
  const names = struct.fields.map((field) => field.name.toLowerCase());
  const position = names.indexOf(name);
  const field = struct.fields[position];
  if (!field)
    throw new HiveError(`Cannot find field ${name} in [${names.join(', ')}]`, { span, hint: didYouMean(name, names) });
  const type: HiveType = owner.type.kind === 'array' ? { kind: 'array', element: field.type } : field.type;
  return { kind: 'field', type, struct: owner, position };
}

/** To Hive `a AND b AND c` is `(a AND b) AND c`, so the start of a chain can be a group key. */
function operandsWritten(syntax: Operation, { grouping }: Scope): readonly ExpressionSyntax[] {
  const { name, args } = syntax;
  if (!grouping || (name !== 'and' && name !== 'or')) return args;
  const start = grouping.written.findLast((key) => {
    const length = key.kind === 'operation' ? key.args.length : 0;
    return length < args.length && syntaxKey(key) === syntaxKey({ ...syntax, args: args.slice(0, length) });
  });
  const length = start?.kind === 'operation' ? start.args.length : 0;
  return length > 0 ? [{ ...syntax, args: args.slice(0, length) }, ...args.slice(length)] : args;
}

function operate({ name }: Operation, args: Expression[], scope: Scope, { settings }: Environment): Expression {
  const result = call(name, args);
  // Hive matches join keys without a comparison, so they escape this check.
  const isJoinKey = scope.clause === 'on' && name === '=';
  if (!COMPARISONS.has(name) || isJoinKey || !isStrict(settings, 'type.safety')) return result;
  const whole = args.find(({ type }) => type.kind === 'bigint');
  const other = args.find(({ type }) => type.kind === 'string' || type.kind === 'double');
  if (!whole || !other || operandsOf(result)[0]?.type.kind !== 'double') return result;
  // A constant has already taken the type of a number column by then.
  if (whole.kind === 'constant' && other.kind === 'column' && other.type.kind === 'double') return result;
  throw new HiveError(
    `Wrong arguments: comparing a bigint with a ${other.type.kind} can lose digits, so it is disabled for safety reasons`,
    {
      code: ERROR_CODES.invalidArgument,
      hint: "CAST one side to the other's type, or SET hive.strict.checks.type.safety=false.",
    },
  );
}

/** A group key or aggregate that is written again must be spelled out again, or the two would no longer match. */
function spellOutNames(syntax: ExpressionSyntax, input: Scope, environment: Environment): void {
  if (syntax.kind === 'subquery' || (syntax.kind === 'call' && syntax.over)) return;
  if (syntax.kind === 'reference' || syntax.kind === 'member') compile(syntax, input, environment);
  else for (const part of partsOf(syntax)) spellOutNames(part, input, environment);
}
