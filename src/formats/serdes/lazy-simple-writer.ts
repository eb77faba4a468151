import { itemAt } from '../../common/lists.ts';
import { isText } from '../../hive/type-groups.ts';
import type { HiveType } from '../../hive/types.ts';
import { CARRIAGE_RETURN, LINE_FEED } from '../text/lines.ts';
import type { Cursor } from '../vectors/cursor.ts';
import { nextTag } from '../vectors/unions.ts';
import { childTypes } from '../vectors/vector.ts';
import { type Delimiters, LETTER_N, LETTER_R, NO_ESCAPE, separatorAt } from './delimiters.ts';
import type { Serializer } from './serde.ts';

export function fieldsWriter(
  types: readonly HiveType[],
  cursors: readonly Cursor[],
  delimiters: Delimiters,
  level: number,
): Serializer {
  const separator = separatorAt(delimiters, level);
  const writers = types.map((type, at) => valueWriter(type, itemAt(cursors, at), delimiters, level + 1));
  return (out) => {
    for (let at = 0; at < writers.length; at++) {
      if (at > 0) out.byte(separator);
      writers[at]?.(out);
    }
  };
}

export function valueWriter(type: HiveType, cursor: Cursor, delimiters: Delimiters, level: number): Serializer {
  const write = contentsWriter(type, cursor, delimiters, level);
  return (out) => (cursor.next() ? write(out) : out.append(delimiters.nullText));
}

function contentsWriter(type: HiveType, cursor: Cursor, delimiters: Delimiters, level: number): Serializer {
  if (type.kind === 'struct') return fieldsWriter(childTypes(type), cursor.children, delimiters, level);
  if (type.kind === 'uniontype') {
    const separator = separatorAt(delimiters, level);
    const writers = type.members.map((member, tag) =>
      valueWriter(member, cursor.child(tag + 1), delimiters, level + 1),
    );
    return (out) => {
      const tag = nextTag(cursor);
      out.text(String(tag));
      out.byte(separator);
      writers[tag]?.(out);
    };
  }
  if (type.kind === 'binary') return (out) => out.text(cursor.bytes().toString('base64'));
  if (type.kind === 'array' || type.kind === 'map') {
    const separator = separatorAt(delimiters, level);
    const writeItem = valueWriter(itemAt(childTypes(type), 0), cursor.child(), delimiters, level + 1);
    return (out) => {
      const count = cursor.data.int32();
      for (let item = 0; item < count; item++) {
        if (item > 0) out.byte(separator);
        writeItem(out);
      }
    };
  }
  if (isText(type) && delimiters.escape !== NO_ESCAPE) return escapingWriter(cursor, delimiters);
  return (out) => out.copy(cursor.data.view, cursor.skipString(), cursor.data.position);
}

function escapingWriter(cursor: Cursor, { separators, escape: escapeByte, escapesLineEnds }: Delimiters): Serializer {
  const escapes = new Map([escapeByte, ...separators].map((byte) => [byte, byte]));
  if (escapesLineEnds) escapes.set(LINE_FEED, LETTER_N).set(CARRIAGE_RETURN, LETTER_R);
  return (out) => {
    for (let at = cursor.skipString(); at < cursor.data.position; at++) {
      const byte = cursor.data.view.getUint8(at);
      const escaped = escapes.get(byte);
      if (escaped !== undefined) out.byte(escapeByte);
      out.byte(escaped ?? byte);
    }
  };
}
