import { itemAt } from '../../common/lists.ts';
import { type Json, parseJson } from '../../hive/java/json.ts';
import { parseDate, parseTimestamp } from '../../hive/java/time.ts';
import { INTEGER_BITS, isInteger, isNumeric, isTemporal, isText } from '../../hive/type-groups.ts';
import type { HiveType, StructField } from '../../hive/types.ts';
import { bytesOf } from '../bytes/byte-writer.ts';
import { storageError, UnreadableRows } from '../failures.ts';
import { layoutProperty } from '../properties.ts';
import type { Cursor } from '../vectors/cursor.ts';
import type { Vector } from '../vectors/vector.ts';
import type { TextSerDe } from './serde.ts';

type JsonObject = Readonly<Record<string, Json>>;

/** Absent for a column that the query does not read. */
type Target = Vector | undefined;

const LONGEST_QUOTATION = 60;

/** HCatalog's SerDe: an object on each line, whose keys name the columns in any letter case. */
export const JSON_SERDE: TextSerDe = {
  deserializer(layout, targets) {
    const hasFormats = layoutProperty(layout, 'timestamp.formats') !== undefined;
    return (source, start, end) =>
      pushFields(parseLine(bytesOf(source, start, end).toString()), layout.columns, targets, hasFormats);
  },
  serializer({ columns }, cursors) {
    return (out) => out.text(objectText(columns, cursors));
  },
};

function parseLine(line: string): JsonObject {
  // Hive stops at the brace that closes the object, so it overlooks a comma after it.
  const parsed = parseJson(line.slice(0, line.lastIndexOf('}') + 1));
  if (isObject(parsed)) return parsed;
  throw new UnreadableRows(
    line.trim() === '' ? 'it has an empty line' : `this line is not a JSON object: ${line.slice(0, LONGEST_QUOTATION)}`,
    'JsonSerDe wants one whole object on every line: no enclosing array, pretty-printing or blank lines.',
  );
}

function isQuoted(type: HiveType): boolean {
  return isText(type) || isTemporal(type);
}

function isObject(value: Json): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Hive converts every field, so one that does not fit stops even a query that never reads it. */
function pushFields(
  object: JsonObject,
  fields: readonly StructField[],
  targets: readonly Target[],
  hasFormats: boolean,
): void {
  const values = new Map(Object.entries(object).map(([key, value]) => [key.slice(1).toLowerCase(), value]));
  for (const [at, { name, type }] of fields.entries())
    pushValue(values.get(name.toLowerCase()) ?? values.get(`_col${at}`) ?? null, type, targets[at], name, hasFormats);
}

function pushValue(value: Json, type: HiveType, vector: Target, name: string, hasFormats: boolean): void {
  if (value === null) {
    vector?.pushNull();
  } else if (type.kind === 'struct' && isObject(value)) {
    vector?.push();
    pushFields(value, type.fields, vector?.children ?? [], hasFormats);
  } else if (type.kind === 'array' && Array.isArray(value)) {
    vector?.push().int32(value.length);
    for (const item of value) pushValue(item, type.element, vector?.child(), name, hasFormats);
  } else if (type.kind === 'map' && isObject(value)) {
    const entries = Object.entries(value);
    vector?.push().int32(entries.length);
    for (const [key, item] of entries) {
      vector?.child().push();
      vector?.child().child(0).pushText(key.slice(1));
      pushValue(item, type.value, vector?.child().child(1), name, hasFormats);
    }
  } else {
    const text = primitiveText(value, type);
    if (text === undefined) throw wrongKind(value, type, name);
    if (!fits(text, type, hasFormats)) throw misfit(text, type, name);
    vector?.pushText(text);
  }
}

function primitiveText(value: Json, type: HiveType): string | undefined {
  if (typeof value === 'object') return undefined;
  const text = typeof value === 'boolean' ? String(value) : value.slice(1);
  if (type.kind === 'boolean') return String(text.toLowerCase() === 'true');
  if (isQuoted(type) || type.kind === 'decimal') return text;
  if (!isNumeric(type) || typeof value === 'boolean' || value[0] !== 'n') return undefined;
  return isInteger(type) && /[.e]/i.test(text) ? String(Math.trunc(Number(text))) : text;
}

/** Where delimited text gives NULL, this SerDe stops the query. */
function fits(text: string, type: HiveType, hasFormats: boolean): boolean {
  if (type.kind === 'date') return parseDate(text) !== undefined;
  if (type.kind === 'timestamp') return hasFormats || parseTimestamp(text) !== undefined;
  return (
    !isInteger(type) || (/^-?\d+$/.test(text) && BigInt.asIntN(INTEGER_BITS[type.kind], BigInt(text)) === BigInt(text))
  );
}

function misfit(text: string, type: HiveType, name: string): Error {
  return new UnreadableRows(
    `"${name}" is ${text.slice(0, LONGEST_QUOTATION)} in the JSON, which is no ${type.kind}`,
    'Declare the column as a STRING, and convert it in the query.',
  );
}

function wrongKind(value: Json, type: HiveType, name: string): Error {
  if (type.kind === 'binary' || type.kind === 'uniontype') return unsupportedType(type);
  const scalar = typeof value === 'string' && value[0] === 's' ? 'a string' : 'a number';
  const found = Array.isArray(value)
    ? 'an array'
    : isObject(value)
      ? 'an object'
      : typeof value === 'boolean'
        ? value
        : scalar;
  return new UnreadableRows(
    `"${name}" is ${found} in the JSON, but ${type.kind} in the table`,
    'Declare the column with a type that matches the JSON. A STRING takes any number, string or boolean.',
  );
}

function unsupportedType(type: HiveType): Error {
  return storageError(`JsonSerDe does not support ${type.kind.toUpperCase()} type`);
}

function objectText(fields: readonly StructField[], cursors: readonly Cursor[]): string {
  const members = fields.map(({ name, type }, at) => `${JSON.stringify(name)}:${valueText(type, itemAt(cursors, at))}`);
  return `{${members.join(',')}}`;
}

function valueText(type: HiveType, cursor: Cursor): string {
  if (!cursor.next()) return 'null';
  const items = (itemText: () => string): string => Array.from({ length: cursor.data.int32() }, itemText).join(',');
  switch (type.kind) {
    case 'struct':
      return objectText(type.fields, cursor.children);
    case 'array':
      return `[${items(() => valueText(type.element, cursor.child()))}]`;
    case 'map':
      return `{${items(() => entryText(type.key, type.value, cursor.child()))}}`;
    case 'binary':
    case 'uniontype':
      throw unsupportedType(type);
    default:
      return isQuoted(type) ? JSON.stringify(cursor.bytes().toString()) : cursor.bytes().toString();
  }
}

function entryText(key: HiveType, value: HiveType, entry: Cursor): string {
  entry.next();
  const keyText = valueText(key, entry.child(0));
  return `${keyText.startsWith('"') ? keyText : `"${keyText}"`}:${valueText(value, entry.child(1))}`;
}
