import { literal, type Sql } from '../duckdb/sql.ts';
import { mapList, using, when } from './sql/binding.ts';
import { entryOf, fieldOf, structOf } from './sql/casts.ts';
import { textOf } from './sql/text.ts';
import { withMember } from './sql/unions.ts';
import { fieldText } from './text-values.ts';
import { isTemporal, isText } from './type-groups.ts';
import { type HiveType, isPrimitive } from './types.ts';

/**
 * A value as Hive's command line shows it.
 * A `bare` value comes straight from a function, with no file in between: a decimal then has no trailing zeros, and
 * a CHAR no padding.
 */
export function printed(value: Sql, type: HiveType, bare = false): Sql {
  if (!isPrimitive(type)) return jsonText(value, type);
  const isPadded = type.kind === 'decimal' || type.kind === 'char';
  return type.kind === 'binary' || (bare && isPadded) ? textOf(value, type) : fieldText(value, type);
}

/** A job hands its result over as delimited text, in which `['']` looks like `[]` and `[NULL]` like NULL. */
export function throughText(value: Sql, type: HiveType): Sql {
  if (!isAmbiguous(type)) return value;
  return using([membersThroughText(value, type)], (whole) => {
    if (type.kind === 'struct' && type.fields.length === 1)
      return `(${when(`${fieldOf(whole, 0)} IS NOT NULL`, whole)})`;
    if (type.kind !== 'array') return whole;
    const only = `${whole}[1]`;
    return `(CASE WHEN len(${whole}) <> 1 THEN ${whole} WHEN ${isBlank(only, type.element)} THEN [] WHEN ${only} IS NOT NULL THEN ${whole} END)`;
  });
}

/** Whether the type has a part that may be a single member, with no delimiter to show that it is there. */
function isAmbiguous(type: HiveType): boolean {
  if (type.kind === 'struct') return type.fields.length === 1 || type.fields.some((field) => isAmbiguous(field.type));
  return type.kind === 'array' || (type.kind === 'map' && isAmbiguous(type.value));
}

function membersThroughText(value: Sql, type: HiveType): Sql {
  if (type.kind === 'array' && isAmbiguous(type.element))
    return mapList(value, (item) => throughText(item, type.element));
  if (type.kind === 'map') {
    const entry = (old: Sql): Sql => entryOf(`${old}.key`, throughText(`${old}.value`, type.value));
    return mapList(value, entry);
  }
  if (type.kind !== 'struct') return value;
  return using([value], (struct) => {
    const fields = type.fields.map((field, at) => throughText(fieldOf(struct, at), field.type));
    return when(`${struct} IS NOT NULL`, structOf(fields));
  });
}

/** Whether a value is written as no text at all. */
function isBlank(value: Sql, type: HiveType): Sql {
  if (type.kind === 'string' || type.kind === 'varchar') return `${value} = ''`;
  if (type.kind === 'array' || type.kind === 'map') return `len(${value}) = 0`;
  const [only, second] = type.kind === 'struct' ? type.fields : [];
  return only && !second ? isBlank(fieldOf(value, 0), only.type) : 'false';
}

/** Close to JSON, but a map's keys keep their types and binary has no quotes. */
function jsonText(value: Sql, type: HiveType): Sql {
  if (type.kind === 'array') {
    return enclosed(
      '[',
      mapList(value, (item) => member(item, type.element)),
      ']',
    );
  }
  if (type.kind === 'map') {
    const entryText = (entry: Sql): Sql =>
      `${member(`${entry}.key`, type.key)} || ':' || ${member(`${entry}.value`, type.value)}`;
    return enclosed('{', mapList(value, entryText), '}');
  }
  if (type.kind === 'struct') {
    return using([value], (struct) => {
      const fields = type.fields.map(
        (field, at) => `${literal(`"${field.name.toLowerCase()}":`)} || ${member(fieldOf(struct, at), field.type)}`,
      );
      return when(`${struct} IS NOT NULL`, `'{' || ${fields.join(` || ',' || `)} || '}'`);
    });
  }
  if (type.kind === 'uniontype')
    return withMember(value, type.members, (held, heldType, tag) => `'{${tag}:' || ${member(held, heldType)} || '}'`);
  if (isText(type)) return `to_json(${fieldText(value, type)})::VARCHAR`;
  return isTemporal(type) ? `('"' || ${textOf(value, type)} || '"')` : textOf(value, type);
}

function member(value: Sql, type: HiveType): Sql {
  return `coalesce(${jsonText(value, type)}, 'null')`;
}

function enclosed(open: string, texts: Sql, close: string): Sql {
  return using([texts], (list) =>
    when(`${list} IS NOT NULL`, `concat('${open}', list_aggregate(${list}, 'string_agg', ','), '${close}')`),
  );
}
