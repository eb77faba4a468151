import { itemAt } from '../../common/lists.ts';
import type { Sql } from '../../duckdb/sql.ts';
import { choose, filterList, mapList, using, when } from '../../hive/sql/binding.ts';
import { castSql, entryOf, structOf } from '../../hive/sql/casts.ts';
import { storageType } from '../../hive/storage-types.ts';
import { fieldText } from '../../hive/text-values.ts';
import {
  type HiveType,
  isPrimitive,
  isSameType,
  STRING,
  type StructField,
  typeName,
  withInnerTypes,
} from '../../hive/types.ts';
import { storageError, UnreadableRows } from '../failures.ts';
import { childTypes, widthOf } from './vector.ts';

/** How values as a file stores them become values of the table's types. */
export interface Reading {
  primitive(sql: Sql, stored: HiveType, wanted: HiveType): Sql;
  /** Whether a struct's fields are found by name rather than by position. */
  readonly byName?: boolean;
  /** Whether DuckDB reads each map as a list of entries, and not as its own MAP. */
  readonly mapsAreLists?: boolean;
}

/** How values of the table's types become what a format's writer takes. */
export interface Writing {
  storedType(type: HiveType): HiveType;
  primitive(sql: Sql, type: HiveType): Sql;
}

/** Text SerDes deal in the text of each primitive, but decode and encode binaries themselves. */
export const AS_TEXT: Writing = {
  storedType: (type) => withPrimitives(type, (primitive) => (primitive.kind === 'binary' ? primitive : STRING)),
  primitive: (sql, type) => (type.kind === 'binary' ? sql : fieldText(sql, type)),
};

export const FROM_BINARY: Reading = {
  // A CHAR may be stored with its padding.
  primitive: (sql, stored, wanted) => castSql(stored.kind === 'char' ? `rtrim(${sql}, ' ')` : sql, stored, wanted),
};

export const AS_BINARY: Writing = {
  storedType: (type) => type,
  primitive(sql, type) {
    if (type.kind === 'interval_day_time' || type.kind === 'interval_year_month') {
      throw storageError(
        `An ${type.kind} cannot be stored in ORC, Parquet or RCFile`,
        'CAST it to STRING, or use TEXTFILE.',
      );
    }
    if (type.kind === 'char') return fieldText(sql, type);
    if (type.kind === 'decimal') return `CAST(${sql} AS DECIMAL(38, ${type.scale}))`;
    return widthOf(type) === 4 && type.kind !== 'date' && type.kind !== 'float' ? `CAST(${sql} AS INT)` : sql;
  },
};

export function withPrimitives(type: HiveType, replace: (primitive: HiveType) => HiveType): HiveType {
  return isPrimitive(type) ? replace(type) : withInnerTypes(type, (inner) => withPrimitives(inner, replace));
}

/** SQL for a value in the layout that vectors are filled from. */
export function toStored(sql: Sql, type: HiveType, writing: Writing): Sql {
  if (isPrimitive(type)) return writing.primitive(sql, type);
  if (type.kind === 'uniontype')
    return mapMembers(sql, type.members, (held, member) => toStored(held, member, writing));
  const children = childTypes(type);
  if (type.kind === 'struct') {
    const fields = children.map((child, at) => toStored(fieldAt(sql, at), child, writing));
    return when(`${sql} IS NOT NULL`, structOf(fields));
  }
  return mapList(sql, (item) => toStored(item, itemAt(children, 0), writing));
}

/** SQL of exactly the wanted type's storage type. A field that the file lacks is NULL. */
export function fromStored(sql: Sql, stored: HiveType, wanted: HiveType, reading: Reading): Sql {
  if (isPrimitive(stored) && isPrimitive(wanted)) return reading.primitive(sql, stored, wanted);
  if (stored.kind === 'struct' && wanted.kind === 'struct') {
    const fields = wanted.fields.map(({ name, type }, position) => {
      const at = reading.byName ? stored.fields.findIndex((field) => isSameName(field.name, name)) : position;
      const field = stored.fields[at];
      return field ? fromStored(fieldAt(sql, at), field.type, type, reading) : nullOf(type);
    });
    return when(`${sql} IS NOT NULL`, structOf(fields));
  }
  if (stored.kind === 'uniontype' && wanted.kind === 'uniontype' && stored.members.length === wanted.members.length)
    return mapMembers(sql, stored.members, (held, type, tag) =>
      fromStored(held, type, itemAt(wanted.members, tag), reading),
    );
  if (stored.kind === 'array' && wanted.kind === 'array') {
    return mapList(sql, (item) => fromStored(item, stored.element, wanted.element, reading));
  }
  if (stored.kind !== 'map' || wanted.kind !== 'map') throw mismatch(stored, wanted);
  const converted = (entry: Sql): Sql =>
    entryOf(
      fromStored(fieldAt(entry, 0), stored.key, wanted.key, reading),
      fromStored(fieldAt(entry, 1), stored.value, wanted.value, reading),
    );
  return mapOf(mapList(reading.mapsAreLists ? sql : `map_entries(${sql})`, converted));
}

/** DuckDB's time to bind a conversion doubles with each array or map inside another. */
const DEEPEST_COLLECTIONS = 12;

export function refuseDeepTypes(columns: readonly StructField[]): void {
  const depthOf = (type: HiveType): number =>
    Math.max(0, ...childTypes(type).map(depthOf)) + (type.kind === 'array' || type.kind === 'map' ? 1 : 0);
  const deep = columns.find(({ type }) => depthOf(type) > DEEPEST_COLLECTIONS);
  if (deep) throw storageError(`Column ${deep.name} nests arrays and maps more than ${DEEPEST_COLLECTIONS} deep`);
}

export function mismatch(stored: HiveType, wanted: HiveType): UnreadableRows {
  return new UnreadableRows(
    `it holds ${stored.kind === 'void' ? 'a type that Hive 2.3 cannot read' : typeName(stored)} where the table expects ${typeName(wanted)}`,
    "ALTER TABLE changes no file. Give the column the file's type, and CAST it in a query.",
  );
}

export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function nullOf(type: HiveType): Sql {
  return `CAST(NULL AS ${storageType(type)})`;
}

export function areSameTypes(a: readonly HiveType[], b: readonly HiveType[]): boolean {
  return a === b || (a.length === b.length && a.every((type, at) => isSameType(type, itemAt(b, at))));
}

function fieldAt(struct: Sql, position: number): Sql {
  return `struct_extract_at(${struct}, ${position + 1})`;
}

function mapMembers(
  union: Sql,
  members: readonly HiveType[],
  map: (held: Sql, type: HiveType, tag: number) => Sql,
): Sql {
  const mapped = members.map((type, tag) => map(fieldAt(union, tag + 1), type, tag));
  return when(`${union} IS NOT NULL`, structOf([fieldAt(union, 0), ...mapped]));
}

/** Hive drops a stored entry whose key is NULL, and keeps the first of equal keys. */
function mapOf(list: Sql): Sql {
  return using([list], (entries) =>
    using([mapList(entries, (entry) => fieldAt(entry, 0))], (keys) => {
      const firsts = filterList(
        entries,
        (entry, at) => `${keys}[${at}] IS NOT NULL AND list_position(${keys}, ${fieldAt(entry, 0)}) = ${at}`,
      );
      // Comparing every pair is the quicker way for a small map.
      const isLargeAndSound = choose(`len(${keys}) > 16`, `list_unique(${keys}) = len(${keys})`, 'false');
      return `(${choose(isLargeAndSound, entries, firsts)})`;
    }),
  );
}
