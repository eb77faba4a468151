import type { Sql } from '../duckdb/sql.ts';
import { choose, using, when } from './sql/binding.ts';
import { castSql } from './sql/casts.ts';
import { javascriptRoutine } from './sql/javascript.ts';
import { dateFromText, timestampFromText } from './sql/parsing.ts';
import { paddedDecimalText, textOf } from './sql/text.ts';
import { type HiveType, STRING } from './types.ts';

/** Skips what is not base64, as Java's decoder does. */
export const bytesFromBase64 = javascriptRoutine('hive_unbase64', ['VARCHAR'], 'BLOB', (text) =>
  Buffer.from(text, 'base64'),
);

/** A primitive from the text of a field, as LazySimpleSerDe reads it. A bad value is NULL. */
export function parseField(text: Sql, type: HiveType): Sql {
  return using([text], (field) => {
    switch (type.kind) {
      case 'boolean':
        return `(CASE lower(${field}) WHEN 'true' THEN true WHEN 'false' THEN false END)`;
      case 'decimal':
        // Unlike CAST, it allows no space around the digits.
        return when(`NOT contains(${field}, ' ')`, castSql(field, STRING, type));
      case 'date':
        return dateFromText(field, 'field');
      case 'timestamp':
        return timestampFromText(field, 'field');
      case 'binary': {
        const mightBeBase64 = `regexp_full_match(${field}, '[\\w+/=\\s-]*')`;
        return choose(mightBeBase64, bytesFromBase64(field), `encode(${field})`);
      }
      default:
        return castSql(field, STRING, type);
    }
  });
}

/** A boolean under `hive.lazysimple.extended_boolean_literal`. */
export function parseShortBoolean(text: Sql): Sql {
  return using(
    [`lower(${text})`],
    (word) => `(CASE WHEN ${word} IN ('true', 't', '1') THEN true WHEN ${word} IN ('false', 'f', '0') THEN false END)`,
  );
}

/** A primitive as LazySimpleSerDe writes it. */
export function fieldText(value: Sql, type: HiveType): Sql {
  if (type.kind === 'decimal') return paddedDecimalText(value, type);
  if (type.kind === 'char') return `rpad(${value}, ${type.length}, ' ')`;
  return type.kind === 'binary' ? `to_base64(${value})` : textOf(value, type);
}
