import { itemAt } from '../../common/lists.ts';
import { isInteger, isText } from '../../hive/type-groups.ts';
import type { HiveType } from '../../hive/types.ts';
import { ByteWriter, bytesOf } from '../bytes/byte-writer.ts';
import { findAny, fourfold } from '../bytes/search.ts';
import { CARRIAGE_RETURN, LINE_FEED } from '../text/lines.ts';
import { AS_TEXT, withPrimitives } from '../vectors/conversion.ts';
import { pushUnion } from '../vectors/unions.ts';
import { childTypes, type Vector } from '../vectors/vector.ts';
import { type Delimiters, LETTER_N, LETTER_R, NO_ESCAPE, separatorAt } from './delimiters.ts';
import { integerReader } from './lazy-integer.ts';
import { type Deserializer, pushNulls } from './serde.ts';

/** Integers are parsed here. Other primitives are left as text, for DuckDB. */
export function decodedType(type: HiveType): HiveType {
  return withPrimitives(type, (primitive) => (isInteger(primitive) ? primitive : AS_TEXT.storedType(primitive)));
}

/** The position of the next separator that is not escaped, or `end`. */
function findSeparator(source: DataView, start: number, end: number, separator: number, escapeByte: number): number {
  const separators = fourfold(separator);
  const escapes = escapeByte === NO_ESCAPE ? separators : fourfold(escapeByte);
  for (let at = start; at < end; at += 2) {
    at = findAny(source, at, end, separators, escapes, escapes);
    if (at === end || source.getUint8(at) === separator) return at;
  }
  return end;
}

/** Missing fields are NULL, and extra ones are ignored. */
export function fieldsReader(
  types: readonly HiveType[],
  targets: readonly (Vector | undefined)[],
  delimiters: Delimiters,
  level: number,
  lastTakesRest: boolean,
): Deserializer {
  const separator = separatorAt(delimiters, level);
  const readers = targets.map((vector, at) => vector && valueReader(itemAt(types, at), vector, delimiters, level + 1));
  const unbounded = lastTakesRest ? types.length - 1 : -1;
  return (source, start, end) => {
    let field = 0;
    for (let from = start; field < readers.length && from <= end; field++) {
      const to = field === unbounded ? end : findSeparator(source, from, end, separator, delimiters.escape);
      readers[field]?.(source, from, to);
      from = to + 1;
    }
    pushNulls(targets, field);
  };
}

export function valueReader(type: HiveType, vector: Vector, delimiters: Delimiters, level: number): Deserializer {
  const read = contentsReader(type, vector, delimiters, level);
  const { nullText } = delimiters;
  return (source, start, end) => {
    let isNull = end - start === nullText.length;
    for (let at = 0; isNull && at < nullText.length; at++) isNull = source.getUint8(start + at) === nullText[at];
    if (isNull) vector.pushNull();
    else read(source, start, end);
  };
}

function contentsReader(type: HiveType, vector: Vector, delimiters: Delimiters, level: number): Deserializer {
  const types = childTypes(type);
  switch (type.kind) {
    case 'struct':
      return structReader(
        vector,
        fieldsReader(types, vector.children, delimiters, level, delimiters.lastColumnTakesRest),
      );
    case 'array':
      return itemsReader(vector, valueReader(type.element, vector.child(), delimiters, level + 1), delimiters, level);
    case 'map': {
      const readEntry = fieldsReader([type.key, type.value], vector.child().children, delimiters, level + 1, true);
      return itemsReader(vector, structReader(vector.child(), readEntry), delimiters, level);
    }
    case 'uniontype':
      return unionReader(type.members, vector, delimiters, level);
    case 'binary':
      return (source, start, end) => vector.pushBuffer(fromBase64(bytesOf(source, start, end)));
    default:
      if (isInteger(type)) return integerReader(vector, type.kind);
      if (delimiters.escape === NO_ESCAPE || !isText(type))
        return (source, start, end) => vector.pushBytes(source, start, end);
      return unescapingReader(vector, delimiters.escape);
  }
}

function structReader(vector: Vector, readFields: Deserializer): Deserializer {
  return (source, start, end) => {
    vector.push();
    readFields(source, start, end);
  };
}

function itemsReader(vector: Vector, readItem: Deserializer, delimiters: Delimiters, level: number): Deserializer {
  const separator = separatorAt(delimiters, level);
  return (source, start, end) => {
    let count = 0;
    for (let from = start; start < end && from <= end; count++) {
      const to = findSeparator(source, from, end, separator, delimiters.escape);
      readItem(source, from, to);
      from = to + 1;
    }
    vector.push().int32(count);
  };
}

/** A field with no delimiter in it is taken to be a NULL of the first type. */
function unionReader(
  members: readonly HiveType[],
  vector: Vector,
  delimiters: Delimiters,
  level: number,
): Deserializer {
  const separator = separatorAt(delimiters, level);
  const readers = members.map((type, tag) => valueReader(type, vector.child(tag + 1), delimiters, level + 1));
  return (source, start, end) => {
    const cut = findSeparator(source, start, end, separator, delimiters.escape);
    if (cut === end) return pushUnion(vector, 0).pushNull();
    const tag = Number(/^\d+$/.exec(bytesOf(source, start, cut).toString('latin1'))?.[0]);
    pushUnion(vector, tag);
    return readers[tag]?.(source, cut + 1, end);
  };
}

/** Hive decodes whatever could be base64, and takes anything else as it is. */
function fromBase64(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1');
  return /^[\w+/= \t\r\n-]*$/.test(text) ? Buffer.from(text, 'base64') : bytes;
}

function unescapingReader(vector: Vector, escapeByte: number): Deserializer {
  const text = new ByteWriter();
  return (source, start, end) => {
    text.length = 0;
    for (let at = start; at < end; at++) {
      const byte = source.getUint8(at);
      if (byte === escapeByte && at + 1 < end) {
        const escaped = source.getUint8(++at);
        text.byte(escaped === LETTER_N ? LINE_FEED : escaped === LETTER_R ? CARRIAGE_RETURN : escaped);
      } else {
        text.byte(byte);
      }
    }
    vector.pushBytes(text.view, 0, text.length);
  };
}
