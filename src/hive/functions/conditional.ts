import { commaList, type Sql } from '../../duckdb/sql.ts';
import { commonType, convert } from '../conversion.ts';
import type { Expression } from '../expression.ts';
import { copied } from '../map-order.ts';
import { allPresent, choose, using, when } from '../sql/binding.ts';
import { castSql } from '../sql/casts.ts';
import { failure } from '../sql/failure.ts';
import { isText } from '../type-groups.ts';
import { DOUBLE, typeName, VOID } from '../types.ts';
import { counted, MANY, oneOf, PRIMITIVE, pairsOf, taken, takes, typeAt, unified } from './arguments.ts';
import type { ScalarFunction, Typed } from './definition.ts';
import { CONDITION } from './predicates.ts';

/** `branches` is test, value, test, value and so on, and perhaps a last value for ELSE. */
function resolveBranches(
  branches: readonly Expression[],
  tests: (given: Expression[]) => readonly Expression[],
): Typed {
  const isTest = (_: Expression, at: number): boolean => at % 2 === 0 && at < branches.length - 1;
  const checked = tests(branches.filter(isTest));
  const { type, args: values } = unified(branches.filter((branch, at) => !isTest(branch, at)));
  return { type, args: values.flatMap((value, at) => [...checked.slice(at, at + 1), value]) };
}

function lowerBranches(branches: readonly Sql[], condition: (test: Sql) => Sql): Sql {
  const whens = pairsOf(branches).map(([test, value]) => `WHEN ${condition(test)} THEN ${value}`);
  return `CASE ${whens.join(' ')}${branches.length % 2 === 1 ? ` ELSE ${branches.at(-1)}` : ''} END`;
}

function resolveWhen(args: readonly Expression[]): Typed {
  return resolveBranches(args, (tests) => tests.map((test) => taken(test, CONDITION)));
}

function extreme(name: 'greatest' | 'least', summary: string): ScalarFunction {
  return {
    name,
    signature: `${name}(a, b, …)`,
    summary,
    resolve(args) {
      const types = counted(args, 2, MANY).map((arg) => taken(arg, PRIMITIVE).type);
      const type = types.reduce((a, b) => commonType(a, b, 'comparison') ?? DOUBLE);
      return { type, args: args.map((arg) => (isText(arg.type) && !isText(type) ? arg : convert(arg, type))) };
    },
    lower(site, ...args) {
      const converted = args.map((arg, at) => castSql(arg, typeAt(site, at), site.type));
      return using(converted, (...values) => {
        // Text that does not convert makes the answer NULL, unless nothing before it converted either.
        const unbroken = values.slice(1).map((value, at) => `(${values[at]} IS NULL OR ${value} IS NOT NULL)`);
        return when([allPresent(args), ...unbroken].join(' AND '), `${name}(${commaList(values)})`);
      });
    },
  };
}

export const CONDITIONAL: readonly ScalarFunction[] = [
  {
    name: 'if',
    signature: 'if(test, a, b)',
    summary: 'a if the test is true, and b if it is false or NULL.',
    resolve: (args) => resolveWhen(counted(args, 3)),
    lower: ({ type }, test, a, b) => copied(choose(test, a, b), type),
    isLazy: true,
  },
  {
    name: 'when',
    signature: 'CASE WHEN test THEN a … [ELSE b] END',
    summary: 'The value after the first test that is true.',
    resolve: (args) => resolveWhen(counted(args, 2, MANY)),
    lower: ({ type }, ...branches) =>
      copied(
        lowerBranches(branches, (test) => test),
        type,
      ),
    isLazy: true,
  },
  {
    name: 'case',
    signature: 'CASE a WHEN key THEN b … [ELSE c] END',
    summary: 'The value after the first key that equals a. NULL equals no key.',
    resolve(args) {
      const [subject, ...branches] = counted(args, 3, MANY);
      const { type: keyType } = unified([subject, ...pairsOf(branches).map(([key]) => key)]);
      const typed = resolveBranches(branches, (keys) => keys.map((key) => convert(key, keyType)));
      return { type: typed.type, args: [convert(subject, keyType), ...typed.args] };
    },
    lower: ({ type }, subject, ...branches) =>
      copied(
        lowerBranches(branches, (key) => `${subject} = ${key}`),
        type,
      ),
  },
  {
    name: 'coalesce',
    signature: 'coalesce(a, b, …)',
    summary: 'The first value that is not NULL.',
    resolve: (args) => unified(counted(args, 1, MANY)),
    lower: ({ type }, ...args) => copied(`coalesce(${commaList(args)})`, type),
    isLazy: true,
  },
  {
    name: 'nvl',
    signature: 'nvl(a, b)',
    summary: 'a, or b where a is NULL.',
    resolve: (args) => unified(counted(args, 2)),
    lower: ({ type }, a, b) => copied(`coalesce(${a}, ${b})`, type),
    isLazy: true,
  },
  {
    name: 'nullif',
    signature: 'nullif(a, b)',
    summary: 'NULL where a equals b, and otherwise a.',
    resolve(args) {
      const [a, b] = counted(args, 2);
      const { type } = taken(a, PRIMITIVE);
      const other = taken(
        b,
        oneOf(typeName(type), (given) => commonType(type, given, 'union') !== undefined),
      );
      return { type, args: [a, convert(other, commonType(type, other.type, 'comparison') ?? type)] };
    },
    lower: (site, a, b) => choose(`${castSql(a, site.type, typeAt(site, 1))} = ${b}`, 'NULL', a),
  },
  extreme('greatest', 'The largest value, or NULL if any is NULL.'),
  extreme('least', 'The smallest value, or NULL if any is NULL.'),
  {
    name: 'assert_true',
    signature: 'assert_true(test)',
    summary: 'Stops the statement unless the test is true.',
    resolve: takes([CONDITION], VOID),
    lower: (_, test) => choose(test, 'NULL', failure('ASSERT_TRUE(): assertion failed.')),
  },
];
