import { literal, type Sql } from '../../duckdb/sql.ts';
import { constant, constantText } from '../constants.ts';
import { HiveError } from '../errors.ts';
import type { Expression } from '../expression.ts';
import { formatDate, type PatternPart, patternParts } from '../java/date-format.ts';
import { parseByPattern } from '../java/date-parse.ts';
import { NANOS_PER_MILLI } from '../java/time.ts';
import { offsetAt, offsetAtLocal } from '../java/time-zones.ts';
import { choose, using, when } from '../sql/binding.ts';
import { castSql } from '../sql/casts.ts';
import { javascriptRoutine } from '../sql/javascript.ts';
import { leadingDate } from '../sql/parsing.ts';
import { boundedNanos, floorDivision, nanosOfDate, nativeTimestamp } from '../sql/time.ts';
import { isTemporal, isText, TIMESTAMP } from '../type-groups.ts';
import { BIGINT, type HiveType, STRING } from '../types.ts';
import {
  ArgumentFault,
  AS_TEXT,
  castTo,
  counted,
  oneOf,
  overloads,
  requiredConstant,
  TEXT,
  takes,
  typeAt,
  typedOnly,
} from './arguments.ts';
import type { CallSite, ScalarFunction, Typed } from './definition.ts';

export const DATE_LIKE = oneOf('a date, a timestamp or a string', (type) => isText(type) || isTemporal(type));
/** The same for Hive's older date functions, which refuse a bare NULL and give another error code. */
export const STRICTLY_DATE_LIKE = typedOnly(DATE_LIKE, 'arguments');
export const USUAL_PATTERN = 'yyyy-MM-dd HH:mm:ss';

/** The seconds either side of 1970 that a time may have. */
const MAX_SECONDS = 8_000_000_000_000;

const parsed = javascriptRoutine('hive_parse_time', ['VARCHAR', 'VARCHAR'], 'BIGINT', (text, pattern) => {
  const millis = parseByPattern(text, pattern);
  return millis === undefined ? undefined : BigInt(millis);
});
const formatted = javascriptRoutine('hive_format_time', ['BIGINT', 'VARCHAR'], 'VARCHAR', (millis, pattern) =>
  formatDate(Number(millis), pattern),
);

/** Java's fields in the spelling of DuckDB's `strftime`. Those that `strptime` also reads as Java does come first. */
const READABLE = {
  yyyy: '%Y',
  MM: '%m',
  M: '%-m',
  MMM: '%b',
  MMMM: '%B',
  dd: '%d',
  d: '%-d',
  HH: '%H',
  H: '%-H',
  mm: '%M',
  ss: '%S',
};
const WRITABLE = {
  ...READABLE,
  yy: '%y',
  hh: '%I',
  h: '%-I',
  a: '%p',
  SSS: '%g',
  E: '%a',
  EEE: '%a',
  EEEE: '%A',
  u: '%u',
};

function nativeFormat(parts: readonly PatternPart[], fields: Readonly<Record<string, string>>): Sql | undefined {
  const pieces = parts.map((part) =>
    typeof part === 'string' ? part.replaceAll('%', '%%') : fields[part.letter.repeat(part.count)],
  );
  return pieces.length === 0 || pieces.includes(undefined) ? undefined : literal(pieces.join(''));
}

/** A TIMESTAMP of DuckDB's from text in a Java pattern. Only text that prints back as itself is read natively. */
export function timeByPattern(text: Sql, pattern: string): Sql {
  const parts = patternParts(pattern);
  const letters = parts.flatMap((part) => (typeof part === 'string' ? [] : [part.letter]));
  const hasLooseWidth = parts.some(
    (part, at) => typeof part === 'object' && part.count === 1 && typeof parts[at + 1] === 'object',
  );
  const isPlain = letters.includes('y') && new Set(letters).size === letters.length && !hasLooseWidth;
  const format = isPlain ? nativeFormat(parts, READABLE) : undefined;
  const lenient = `epoch_ms(${parsed(text, literal(pattern))})`;
  if (!format) return lenient;
  const usual = using([`try_strptime(${text}, ${format})`], (time) =>
    when(`isfinite(${time}) AND strftime(${time}, ${format}) = ${text}`, time),
  );
  return `coalesce(${usual}, ${lenient})`;
}

/** The day that date functions see. Unlike CAST, they take whatever starts like a date, and roll month 13 over. */
export function asDate(value: Sql, type: HiveType): Sql {
  if (!isText(type)) return castSql(value, type, { kind: 'date' });
  const lenient = `epoch_ms(${parsed(value, `'yyyy-MM-dd'`)})::DATE`;
  return `coalesce(${leadingDate(value)}, ${when(`${value} GLOB '*[0-9]-*-*'`, lenient)})`;
}

/** The nanoseconds of a timestamp, or failing that of a day. */
export function asTime(value: Sql, type: HiveType): Sql {
  const time = castSql(value, type, TIMESTAMP);
  return isText(type) ? `coalesce(${time}, ${nanosOfDate(asDate(value, type))})` : time;
}

function textByPattern(time: Sql, pattern: Sql, known: string | undefined): Sql {
  const format = known === undefined ? undefined : nativeFormat(patternParts(known), WRITABLE);
  const general = (at: Sql): Sql => formatted(`epoch_ms(${at})`, pattern);
  if (!format) return general(time);
  return using([time], (at) => choose(`${at} >= TIMESTAMP '0001-01-01'`, `strftime(${at}, ${format})`, general(at)));
}

function faultInPattern({ args }: Typed): string | undefined {
  try {
    patternParts(constantText(args[1]) ?? '');
    return undefined;
  } catch (error) {
    if (error instanceof HiveError) return error.message;
    throw error;
  }
}

/** A bad constant pattern is refused before any job starts. */
function withPattern(typed: Typed): Typed {
  const fault = faultInPattern(typed);
  if (fault) throw new ArgumentFault('arguments', `refuses its pattern. ${fault}`);
  return typed;
}

function resolveUnixTime(args: readonly Expression[]): Typed {
  return withPattern(takes([STRICTLY_DATE_LIKE, { ...TEXT, fault: 'arguments' }], BIGINT, 1)(args));
}

function lowerUnixTime(site: CallSite, value: Sql | undefined, pattern: Sql | undefined): Sql {
  if (value === undefined) return `${Math.floor(site.scope.clock / 1000)}`;
  const type = typeAt(site, 0);
  if (!isText(type)) return `${floorDivision(castSql(value, type, TIMESTAMP), NANOS_PER_MILLI)} // 1000`;
  const known = pattern === undefined ? USUAL_PATTERN : constantText(site.args[1]);
  return `${known === undefined ? parsed(value, pattern ?? '') : `epoch_ms(${timeByPattern(value, known)})`} // 1000`;
}

function zoneShift(name: string, summary: string, shift: (zone: string, millis: number) => number): ScalarFunction {
  const millis = javascriptRoutine(`hive_${name}`, ['VARCHAR', 'BIGINT'], 'INTEGER', (zone, at) =>
    shift(zone, Number(at)),
  );
  return {
    name,
    signature: `${name}(timestamp, zone)`,
    summary,
    resolve: takes([castTo(TIMESTAMP), AS_TEXT], TIMESTAMP),
    lower: (_, time, zone) =>
      boundedNanos(
        `${time} + ${millis(zone, `${floorDivision(time, NANOS_PER_MILLI)}::BIGINT`)}::BIGINT * ${NANOS_PER_MILLI}`,
      ),
  };
}

export const DATE_PATTERNS: readonly ScalarFunction[] = [
  {
    name: 'date_format',
    signature: 'date_format(date, pattern)',
    summary: "A time as text in a Java pattern such as 'dd/MM/yyyy HH:mm'.",
    resolve(args) {
      const [, pattern] = counted(args, 2);
      if (pattern.type.kind !== 'void') requiredConstant(pattern, 'the pattern');
      const typed = takes([typedOnly(DATE_LIKE), TEXT], STRING)(args);
      // Alone among these functions, it answers a bad pattern with NULL.
      return faultInPattern(typed) ? constant(STRING, null) : typed;
    },
    lower(site, value, pattern) {
      const type = typeAt(site, 0);
      const time = type.kind === 'date' ? `${value}::TIMESTAMP` : nativeTimestamp(asTime(value, type));
      return textByPattern(time, pattern, constantText(site.args[1]));
    },
  },
  {
    name: 'from_unixtime',
    signature: 'from_unixtime(seconds [, pattern])',
    summary: "Seconds since 1970 as text, by default in the pattern 'yyyy-MM-dd HH:mm:ss'.",
    resolve: (args) => withPattern(overloads([[BIGINT], STRING], [[BIGINT, STRING], STRING])(args)),
    lower({ args }, seconds, pattern = literal(USUAL_PATTERN)) {
      const time = when(`abs(${seconds}::HUGEINT) < ${MAX_SECONDS}`, `epoch_ms(${seconds} * 1000)`);
      return textByPattern(time, pattern, args[1] ? constantText(args[1]) : USUAL_PATTERN);
    },
  },
  {
    name: 'unix_timestamp',
    signature: 'unix_timestamp([time [, pattern]])',
    summary: "Seconds since 1970 for a time, or for now. Text must fit the pattern, by default 'yyyy-MM-dd HH:mm:ss'.",
    resolve: (args) => (args.length === 0 ? { type: BIGINT, args } : resolveUnixTime(args)),
    lower: (site, value, pattern) => lowerUnixTime(site, value, pattern),
  },
  {
    name: 'to_unix_timestamp',
    signature: 'to_unix_timestamp(time [, pattern])',
    summary: 'The same as unix_timestamp with a time.',
    resolve: resolveUnixTime,
    lower: (site, value, pattern) => lowerUnixTime(site, value, pattern),
  },
  zoneShift('from_utc_timestamp', "What the zone's clocks show at that time in UTC.", offsetAt),
  zoneShift(
    'to_utc_timestamp',
    "The time in UTC when the zone's clocks show that.",
    (zone, at) => -offsetAtLocal(zone, at),
  ),
];
