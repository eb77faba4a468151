import { literal } from '../../duckdb/sql.ts';
import { formatDate, patternParts } from '../../hive/java/date-format.ts';
import { parseByPattern } from '../../hive/java/date-parse.ts';
import { NANOS_PER_MILLI } from '../../hive/java/time.ts';
import { using } from '../../hive/sql/binding.ts';
import { javascriptRoutine } from '../../hive/sql/javascript.ts';
import { parseField, parseShortBoolean } from '../../hive/text-values.ts';
import type { Layout } from '../format.ts';
import { layoutProperty } from '../properties.ts';
import type { Reading } from '../vectors/conversion.ts';

/** Hive does not even try to read a shorter field. */
const SHORTEST_TIMESTAMP = 8;

const timestampByPattern = javascriptRoutine(
  'hive_field_timestamp',
  ['VARCHAR', 'VARCHAR'],
  'HUGEINT',
  (text, pattern) => {
    if (text.length < SHORTEST_TIMESTAMP) return undefined;
    if (pattern === 'millis') return /^-?\d{1,15}$/.test(text) ? BigInt(text) * NANOS_PER_MILLI : undefined;
    const millis = parseByPattern(text, pattern);
    return millis !== undefined && isExact(text, millis, pattern) ? BigInt(millis) * NANOS_PER_MILLI : undefined;
  },
);

/** These patterns are Joda's, which refuses month 13 and trailing text. A time with a zone prints differently. */
function isExact(text: string, millis: number, pattern: string): boolean {
  const plain = (date: string): string => date.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, '');
  const hasZone = patternParts(pattern).some((part) => typeof part !== 'string' && 'zZX'.includes(part.letter));
  return hasZone || plain(formatDate(millis, pattern)) === plain(text);
}

/** How the text of fields becomes values. `timestamp.formats` lists patterns to try before Hive's own. */
export function textReading(layout: Layout): Reading {
  const patterns = layoutProperty(layout, 'timestamp.formats')?.split(/(?<!\\),/) ?? [];
  return {
    primitive(sql, stored, wanted) {
      if (stored.kind === wanted.kind) return sql;
      if (wanted.kind === 'boolean' && layout.shortBooleans) return parseShortBoolean(sql);
      if (wanted.kind !== 'timestamp' || patterns.length === 0) return parseField(sql, wanted);
      return using([sql], (text) => {
        const attempts = patterns.map((pattern) => timestampByPattern(text, literal(pattern.replaceAll('\\,', ','))));
        return `coalesce(${[...attempts, parseField(text, wanted)].join(', ')})`;
      });
    },
  };
}
