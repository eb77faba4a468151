import { commaList, type Sql } from '../../duckdb/sql.ts';
import { copied } from '../map-order.ts';
import { printed } from '../printing.ts';
import { allPresent, choose, filterList, using, when } from '../sql/binding.ts';
import { castSql } from '../sql/casts.ts';
import { decimalArithmetic, wrapped } from '../sql/numbers.ts';
import { orderKey, sortedPositions } from '../sql/ordering.ts';
import { storageType } from '../storage-types.ts';
import {
  arrayOf,
  asDecimal,
  type DecimalType,
  decimalType,
  isExact,
  isInteger,
  isNumeric,
  isText,
  MAX_PRECISION,
} from '../type-groups.ts';
import { BIGINT, DOUBLE, type HiveType, isPrimitive, STRING, typeName } from '../types.ts';
import { ANY, counted, type Parameter, taken, takes, typeAt } from './arguments.ts';
import type { AggregateFunction, Folding, Typed } from './definition.ts';
import { digitsOf } from './number-types.ts';

export const NUMERIC: Parameter = {
  wanted: 'a number',
  accepts: (type) => isNumeric(type) || type.kind === 'timestamp',
  as: DOUBLE,
};
export const MEASURE: Parameter = {
  wanted: 'a number or a string',
  accepts: (type) => NUMERIC.accepts(type) || isText(type),
  as: DOUBLE,
};
const SUMMAND: Parameter = { ...MEASURE, as: (type) => (isExact(type) ? type : DOUBLE) };

/** How many more digits a sum has room for. */
const SUM_DIGITS = 10;

function sumType(type: HiveType): DecimalType {
  const { precision, scale } = asDecimal(type);
  return decimalType(Math.min(precision + SUM_DIGITS, MAX_PRECISION), scale);
}

function total(site: Folding, value: Sql): Sql {
  const type = typeAt(site, 0);
  // Doubles round at every step, so their order decides the last digits.
  if (!isExact(type)) return site.isSmall ? site.foldInOrder('sum', value) : site.fold('sum', value);
  if (type.kind !== 'decimal' || type.precision <= MAX_PRECISION - SUM_DIGITS) return site.fold('sum', value);
  // So wide a sum could overflow, which is NULL in Hive but an error in DuckDB.
  const unscaled = site.fold('sum', `replace(${value}::VARCHAR, '.', '')::BIGNUM`);
  return castSql(`(${unscaled}::VARCHAR || 'e-${type.scale}')`, STRING, sumType(type));
}

/** Text that is no number adds nothing, but still makes the sum 0 instead of NULL. */
function summand(site: Typed, value: Sql): Sql {
  return isText(typeAt(site, 0))
    ? `(${when(`${value} IS NOT NULL`, `coalesce(${castSql(value, STRING, DOUBLE)}, 0)`)})`
    : value;
}

function extreme(name: 'min' | 'max', summary: string): AggregateFunction {
  const pick = (site: Folding, value: Sql): Sql =>
    // MIN, unlike MAX, takes a NULL member to be the greatest, as DuckDB does.
    isPrimitive(site.type) || name === 'min'
      ? site.fold(name, value)
      : `(${site.fold(name, when(`${value} IS NOT NULL`, `{'key': ${orderKey(value, site.type)}, 'value': ${value}}`))}).value`;
  const ordered: Parameter = { wanted: 'a value without maps', accepts: (type) => !typeName(type).includes('map<') };
  return {
    name,
    signature: `${name}(a)`,
    summary,
    resolve: (args) => takes([ordered], typeAt({ args }, 0))(args),
    partial: pick,
    combine: pick,
    finish: (_, partial) => partial,
  };
}

/** The parts of an aggregate whose partial result is all its values, in the order that they came. */
export const GATHERING = {
  partial: (site: Folding, value: Sql): Sql => site.foldInOrder('list', copied(value, typeAt(site, 0))),
  combine: (site: Folding, partial: Sql): Sql => `flatten(${site.foldInOrder('list', partial)})`,
};

/** Keeps the first of each value. Sorting positions finds them without comparing every pair. */
function withoutRepeats(values: Sql): Sql {
  return using([values], (list) => {
    const firstsIn = (positions: Sql): Sql =>
      using([positions], (order) =>
        filterList(order, (place, at) => `${at} = 1 OR ${list}[${place}] <> ${list}[${order}[${at} - 1]]`),
      );
    // DuckDB's own sort is quicker, and enough to show that nothing repeats, as an index's millions of offsets never do.
    const isDistinct = `len(${firstsIn(`list_grade_up(${list})`)}) = len(${list})`;
    const firsts = firstsIn(sortedPositions(list, (item) => item));
    return `(${choose(isDistinct, list, `list_select(${list}, list_sort(${firsts}))`)})`;
  });
}

const COLLECTING = {
  resolve: (args: Typed['args']): Typed => takes([ANY], arrayOf(typeAt({ args }, 0)))(args),
  finish: (_: Typed, partial: Sql): Sql => `coalesce(${partial}, [])`,
  describe: ({ type }: Typed, partial: Sql): Sql =>
    `${printed(`coalesce(${partial}[:3], [])`, type)} || ${choose(`len(${partial}) > 3`, `' and ' || len(${partial}) - 3 || ' more'`, `''`)}`,
};

export const AVERAGE: AggregateFunction = {
  name: 'avg',
  signature: 'avg(a)',
  summary: 'The mean of the values that are not NULL. A decimal gains four places.',
  resolve(args) {
    const value = taken(counted(args, 1)[0], SUMMAND);
    if (value.type.kind !== 'decimal') return { type: DOUBLE, args: [value] };
    const digits = digitsOf(value);
    const whole = digits.precision - digits.scale;
    const scale = Math.min(digits.scale + 4, MAX_PRECISION - whole);
    return { type: decimalType(whole + scale, scale), args: [value] };
  },
  partial: (site, value) => `{'sum': ${total(site, value)}, 'count': ${site.fold('count', value)}}`,
  combine: (site, partial) =>
    `{'sum': ${total(site, `${partial}.sum`)}, 'count': ${site.fold('sum', `${partial}.count`)}::BIGINT}`,
  finish(site, partial) {
    if (site.type.kind !== 'decimal') return `${partial}.sum::DOUBLE / nullif(${partial}.count, 0)`;
    const type = sumType(typeAt(site, 0));
    const sum = { sql: `TRY_CAST(${partial}.sum AS ${storageType(type)})`, type };
    return decimalArithmetic('/', sum, { sql: `${partial}.count`, type: asDecimal(BIGINT) }, site.type);
  },
  describe: (_, partial) => `concat('sum ', coalesce(${partial}.sum, 0), ', count ', ${partial}.count)`,
  summing: {
    term: (_, value) => value,
    result: (sum, count) => `${sum} / nullif(${count}, 0)`,
    emptied: ({ type }) => (type.kind === 'double' ? `'NaN'::DOUBLE` : 'NULL'),
  },
};

export const AGGREGATES: readonly AggregateFunction[] = [
  {
    name: 'count',
    signature: 'count(*), count([DISTINCT] a, …)',
    summary: 'How many rows there are, or how many have a value that is not NULL.',
    resolve: (args) => ({ type: BIGINT, args }),
    partial: (site, ...args) =>
      site.fold('count', args.length > 1 ? when(allPresent(args), `row(${commaList(args)})`) : (args[0] ?? '*')),
    combine: (site, partial) => `${site.fold('sum', partial)}::BIGINT`,
    finish: (_, partial) => `coalesce(${partial}, 0)`,
  },
  {
    name: 'sum',
    signature: 'sum(a)',
    summary: 'The total of the values, or NULL if there are none.',
    resolve(args) {
      const [given] = counted(args, 1);
      const value = isText(given.type) ? given : taken(given, SUMMAND);
      const type = value.type.kind === 'decimal' ? sumType(value.type) : isInteger(value.type) ? BIGINT : DOUBLE;
      return { type, args: [value] };
    },
    partial: (site, value) => total(site, summand(site, value)),
    combine: total,
    finish: ({ type }, partial) =>
      type.kind === 'bigint' ? wrapped(partial, 'bigint') : `TRY_CAST(${partial} AS ${storageType(type)})`,
    summing: { term: summand, result: (sum) => sum, emptied: () => '0' },
  },
  AVERAGE,
  extreme('min', 'The smallest value.'),
  extreme('max', 'The largest value.'),
  {
    name: 'collect_list',
    signature: 'collect_list(a)',
    summary: 'An array of the values that are not NULL, in the order that they arrive.',
    ...COLLECTING,
    ...GATHERING,
  },
  {
    name: 'collect_set',
    signature: 'collect_set(a)',
    summary: 'An array of the different values that are not NULL.',
    ...COLLECTING,
    partial: (site, value) => withoutRepeats(GATHERING.partial(site, value)),
    combine: (site, partial) => withoutRepeats(GATHERING.combine(site, partial)),
  },
];
