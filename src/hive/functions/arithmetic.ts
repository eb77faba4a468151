import type { Sql } from '../../duckdb/sql.ts';
import { constant, constantText, exactConstant, exactValue, readsNoColumn } from '../constants.ts';
import { commonType, convert } from '../conversion.ts';
import type { Expression } from '../expression.ts';
import { calculate, type DecimalOperator } from '../java/decimal.ts';
import { floatingText } from '../java/floating.ts';
import { choose, using, when } from '../sql/binding.ts';
import { failure } from '../sql/failure.ts';
import { decimalArithmetic, wrapped } from '../sql/numbers.ts';
import { boundedNanos } from '../sql/time.ts';
import {
  asDecimal,
  INTEGER_BITS,
  isExact,
  isInteger,
  isInterval,
  isNumeric,
  isTemporal,
  isText,
  SMALLINT,
  TINYINT,
} from '../type-groups.ts';
import { BIGINT, DOUBLE, type HiveType, INT } from '../types.ts';
import {
  ArgumentFault,
  castTo,
  counted,
  noMatchingMethod,
  type Overload,
  oneOf,
  overloads,
  PRIMITIVE,
  taken,
  takes,
  typeAt,
} from './arguments.ts';
import type { CallSite, Described, ScalarFunction, Typed } from './definition.ts';
import { arithmeticType, digitsOf } from './number-types.ts';
import { lowerTimeArithmetic, resolveTimeArithmetic } from './time-arithmetic.ts';

function isTime(type: HiveType): boolean {
  return isTemporal(type) || isInterval(type);
}

function resolveNumbers(operator: DecimalOperator, args: readonly Expression[]): Typed {
  const [a, b] = counted(args, 2, 2, 'arguments');
  if (operator !== '+' && operator !== '-') for (const arg of args) taken(arg, PRIMITIVE);
  if (!args.every(({ type }) => isNumeric(type) || isText(type) || type.kind === 'void')) throw noMatchingMethod(args);
  const type = arithmeticType(operator, a, b);
  return { type, args: args.map((arg) => convert(arg, type.kind === 'decimal' ? digitsOf(arg) : type)) };
}

/** Exact constants are folded, because the digits of the result decide the type of the next operation. */
function folded(operator: DecimalOperator, typed: Typed): Typed | Expression {
  const [a, b] = typed.args.map(exactValue);
  return a && b ? exactConstant(calculate(operator, a, b, asDecimal(typed.type).scale), typed.type) : typed;
}

function lowerNumbers(operator: DecimalOperator, site: Typed, a: Sql, b: Sql): Sql {
  const { type } = site;
  if (type.kind === 'decimal') {
    const [left, right] = [asDecimal(typeAt(site, 0)), asDecimal(typeAt(site, 1))];
    return decimalArithmetic(operator, { sql: a, type: left }, { sql: b, type: right }, type);
  }
  const wide = type.kind === 'bigint' ? 'HUGEINT' : 'BIGINT';
  const result = isInteger(type) ? wrapped(`(${a}::${wide} ${operator} ${b})`, type.kind) : `${a} ${operator} ${b}`;
  return operator === '/' || operator === '%' ? when(`${b} <> 0`, result) : result;
}

/** Java's `(a % b + b) % b`. */
function lowerPositiveRemainder(site: Typed, a: Sql, b: Sql): Sql {
  const { type } = site;
  const remainder = `(${lowerNumbers('%', site, a, b)})`;
  if (type.kind !== 'decimal') return lowerNumbers('%', site, `(${lowerNumbers('+', site, remainder, b)})`, b);
  return using([remainder], (left) => {
    const raised = decimalArithmetic('+', { sql: left, type }, { sql: b, type: asDecimal(typeAt(site, 1)) }, type);
    return choose(`sign(${left}) * sign(${b}) < 0`, raised, left);
  });
}

function arithmetic(operator: DecimalOperator, summary: string, aliases?: readonly string[]): ScalarFunction {
  const timeSign = (args: readonly Expression[]): '+' | '-' | undefined =>
    (operator === '+' || operator === '-') && args.some(({ type }) => isTime(type)) ? operator : undefined;
  return {
    name: operator,
    aliases,
    signature: `a ${operator} b`,
    summary,
    resolve(args) {
      const [a, b] = counted(args, 2, 2, 'arguments');
      const sign = timeSign(args);
      return sign ? resolveTimeArithmetic(sign, a, b) : folded(operator, resolveNumbers(operator, args));
    },
    lower(site, a, b) {
      const sign = timeSign(site.args);
      return sign ? lowerTimeArithmetic(sign, site, a, b) : lowerNumbers(operator, site, a, b);
    },
  };
}

const SIGNED = oneOf(
  'a number or an interval',
  (type) => isNumeric(type) || isText(type) || isInterval(type),
  (type) => (isNumeric(type) || isInterval(type) ? type : DOUBLE),
);

function resolveNegative(args: readonly Expression[]): Typed | Expression {
  const operand = taken(counted(args, 1, 1, 'arguments')[0], SIGNED);
  const [{ type }, text, value] = [operand, constantText(operand), exactValue(operand)];
  if (text !== undefined && type.kind === 'double') return constant(type, floatingText(-Number(text), 'double'));
  return value && isExact(type)
    ? exactConstant({ ...value, unscaled: -value.unscaled }, type)
    : { type, args: [operand] };
}

export function negated(value: Sql, type: HiveType): Sql {
  // The least integer has no opposite, so in Java it stays as it is.
  const least = isInteger(type) ? -(1n << BigInt(INTEGER_BITS[type.kind] - 1)) : undefined;
  return least === undefined ? `-${value}` : choose(`${value} = ${least}`, value, `-${value}`);
}

function isZero(value: Expression | undefined): boolean {
  return value?.kind === 'cast' ? isZero(value.operand) : constantText(value) === '0';
}

const INTEGER_TYPES = [TINYINT, SMALLINT, INT, BIGINT];

function bitwise(name: string, summary: string, lower: (a: Sql, b: Sql) => Sql): ScalarFunction {
  const resolve = overloads(...INTEGER_TYPES.map((type): Overload => [[type, type], type]));
  return { name, signature: `a ${name} b`, summary, resolve, lower: (_, a, b) => lower(a, b) };
}

/** Java shifts by the low five or six bits of the count. */
function shift(name: string, summary: string, lower: (value: Sql, count: Sql, bits: number) => Sql): ScalarFunction {
  const described: Described = { name, signature: `${name}(integer, places)`, summary };
  return {
    ...described,
    resolve: overloads([[INT, INT], INT], [[BIGINT, INT], BIGINT]),
    lower({ type }: CallSite, value, count) {
      const kind = type.kind === 'int' ? 'int' : 'bigint';
      const bits = INTEGER_BITS[kind];
      return wrapped(`(${lower(`${value}::HUGEINT`, `(${count} & ${bits - 1})`, bits)})`, kind);
    },
  };
}

export const ARITHMETIC: readonly ScalarFunction[] = [
  arithmetic('+', 'Adds numbers, or an interval to a time. Integers wrap around when they overflow.'),
  arithmetic('-', 'Subtracts numbers, an interval from a time, or one time from another.'),
  arithmetic('*', 'Multiplies.'),
  arithmetic('/', 'Divides. Two integers give a double, and dividing by 0 gives NULL.'),
  arithmetic('%', 'The remainder, with the sign of a.', ['mod']),
  {
    name: 'pmod',
    signature: 'pmod(a, b)',
    summary: 'The remainder, with the sign of b.',
    resolve(args) {
      const typed = resolveNumbers('%', args);
      return { ...typed, type: commonType(typeAt(typed, 0), typeAt(typed, 1)) ?? typed.type };
    },
    lower: lowerPositiveRemainder,
  },
  {
    name: 'div',
    signature: 'a DIV b',
    summary: 'Divides integers and drops the fraction.',
    resolve(args) {
      const typed = overloads([[BIGINT, BIGINT], BIGINT])(args);
      if (args.every(readsNoColumn) && isZero(args[1])) throw new ArgumentFault('arguments', 'cannot divide by zero');
      return typed;
    },
    lower: (_, a, b) =>
      choose(
        `${b} = 0 AND ${a} IS NOT NULL`,
        failure('DIV by zero'),
        wrapped(`(${a}::HUGEINT // nullif(${b}, 0))`, 'bigint'),
      ),
  },
  {
    name: 'negative',
    signature: 'negative(a)',
    summary: 'The same as -a.',
    resolve: resolveNegative,
    lower: ({ type }, a) => negated(a, type),
  },
  {
    name: 'positive',
    signature: 'positive(a)',
    summary: 'The same as +a.',
    resolve: (args) => taken(counted(args, 1, 1, 'arguments')[0], SIGNED),
    lower: (_, a) => a,
  },
  {
    name: 'internal_interval',
    signature: 'INTERVAL (n) unit',
    summary: 'That many years, months, days, hours, minutes or seconds.',
    resolve: (args) => takes([{ wanted: 'an interval', accepts: isInterval }, castTo(INT)], typeAt({ args }, 0))(args),
    lower: ({ type }, unit, count) =>
      type.kind === 'interval_day_time'
        ? boundedNanos(`${unit} * ${count}`)
        : wrapped(`(${unit}::BIGINT * ${count})`, 'int'),
  },
  bitwise('&', 'The bits that both integers have.', (a, b) => `${a} & ${b}`),
  bitwise('|', 'The bits that either integer has.', (a, b) => `${a} | ${b}`),
  bitwise('^', 'The bits that just one of the integers has. It is not a power.', (a, b) => `xor(${a}, ${b})`),
  {
    name: '~',
    signature: '~a',
    summary: 'Flips every bit of an integer.',
    resolve: overloads(...INTEGER_TYPES.map((type): Overload => [[type], type])),
    lower: (_, a) => `~${a}`,
  },
  shift('shiftleft', 'Moves the bits left.', (value, count) => `${value} * (1::HUGEINT << ${count})`),
  shift('shiftright', 'Moves the bits right, keeping the sign.', (value, count) => `${value}::BIGINT >> ${count}`),
  shift(
    'shiftrightunsigned',
    'Moves the bits right, filling with zeros.',
    (value, count, bits) => `(${value} & ${(1n << BigInt(bits)) - 1n}) >> ${count}`,
  ),
];
