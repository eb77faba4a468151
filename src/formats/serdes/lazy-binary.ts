import { itemAt } from '../../common/lists.ts';
import { floorDivide, NANOS_PER_SECOND } from '../../hive/java/time.ts';
import type { HiveType } from '../../hive/types.ts';
import type { ByteReader } from '../bytes/byte-reader.ts';
import type { ByteWriter } from '../bytes/byte-writer.ts';
import { readVLong, writeVInt, writeVLong } from '../hadoop/writable.ts';
import type { Cursor } from '../vectors/cursor.ts';
import { bigIntegerBytes, nextDecimal, pushDecimal, readBigInteger } from '../vectors/decimals.ts';
import { nextTag, pushUnion } from '../vectors/unions.ts';
import { childTypes, type Vector } from '../vectors/vector.ts';

/** Reads a value of Hive's LazyBinary encoding that is not NULL. It states its own length unless `end` is given. */
export function readBinary(reader: ByteReader, vector: Vector, end?: number): void {
  const { view } = reader;
  switch (vector.type.kind) {
    case 'boolean':
      vector.push().int32(reader.byte() === 0 ? 0 : 1);
      break;
    case 'tinyint':
      vector.push().int32(view.getInt8(reader.skip(1)));
      break;
    case 'smallint':
      vector.push().int32(view.getInt16(reader.skip(2)));
      break;
    case 'int':
    case 'date':
      vector.push().int32(readVLong(reader));
      break;
    case 'bigint':
      readVLong(reader, vector.push());
      break;
    case 'float':
    case 'double':
      vector.push().copyReversed(view, reader.skip(vector.type.kind === 'float' ? 4 : 8), reader.position);
      break;
    case 'decimal':
      pushDecimal(vector, readVLong(reader), readBigInteger(reader, readVLong(reader)));
      break;
    case 'timestamp':
      vector.push().int128(readTimestamp(reader));
      break;
    case 'struct':
    case 'array':
    case 'map':
    case 'uniontype':
      readNested(reader, vector, end ?? reader.int32BigEndian() + reader.position);
      break;
    default:
      vector.pushBytes(view, reader.skip(readVLong(reader)), reader.position);
  }
}

/** A bit for each item tells whether it is there. A struct has a byte of them before every eight fields. */
function readNested(reader: ByteReader, vector: Vector, end: number): void {
  if (vector.type.kind === 'struct') {
    vector.push();
    let flags = 0;
    for (const [at, field] of vector.children.entries()) {
      if (at % 8 === 0) flags = reader.position < end ? reader.byte() : 0;
      if ((flags >> (at % 8)) & 1) readBinary(reader, field);
      else field.pushNull();
    }
  } else if (vector.type.kind === 'uniontype') {
    const member = pushUnion(vector, reader.byte());
    if (reader.position < end) readBinary(reader, member);
    else member.pushNull();
  } else {
    const count = readVLong(reader);
    if (count < 0) throw new Error('a collection has a negative size');
    const parts = vector.type.kind === 'map' ? vector.child().children : vector.children;
    const flagsAt = reader.skip(Math.ceil((count * parts.length) / 8));
    vector.push().int32(count);
    if (vector.type.kind === 'map') vector.child().present.repeat(1, count);
    for (let item = 0; item < count * parts.length; item++) {
      const part = itemAt(parts, item % parts.length);
      if ((reader.view.getUint8(flagsAt + (item >> 3)) >> (item & 7)) & 1) readBinary(reader, part);
      else part.pushNull();
    }
  }
  reader.skip(end - reader.position);
}

/** Writes the value at a cursor that has found it not to be NULL. */
export function writeBinary(out: ByteWriter, type: HiveType, cursor: Cursor, statesLength: boolean): void {
  const { data } = cursor;
  switch (type.kind) {
    case 'boolean':
    case 'tinyint':
      out.byte(data.int32());
      break;
    case 'smallint':
      out.copyReversed(data.view, data.skip(4), data.position - 2);
      break;
    case 'int':
    case 'date':
      writeVInt(out, data.int32());
      break;
    case 'bigint':
      writeVLong(out, data.int32(), data.int32());
      break;
    case 'float':
    case 'double':
      out.copyReversed(data.view, data.skip(type.kind === 'float' ? 4 : 8), data.position);
      break;
    case 'decimal': {
      const { unscaled, scale } = nextDecimal(data, type.scale);
      const digits = bigIntegerBytes(unscaled);
      writeVInt(out, scale);
      writeVInt(out, digits.length);
      for (const byte of digits) out.byte(byte);
      break;
    }
    case 'timestamp':
      writeTimestamp(out, data.int128());
      break;
    case 'struct':
    case 'array':
    case 'map':
    case 'uniontype': {
      const start = out.claim(statesLength ? 4 : 0);
      if (type.kind === 'uniontype') writeUnion(out, type.members, cursor);
      else writeNested(out, type, cursor);
      if (statesLength) out.view.setInt32(start, out.length - start - 4);
      break;
    }
    default: {
      const start = cursor.skipString();
      if (statesLength) writeVInt(out, data.position - start);
      out.copy(data.view, start, data.position);
    }
  }
}

function writeUnion(out: ByteWriter, members: readonly HiveType[], cursor: Cursor): void {
  const tag = nextTag(cursor);
  const member = cursor.child(tag + 1);
  out.byte(tag);
  if (member.next()) writeBinary(out, itemAt(members, tag), member, true);
}

function writeNested(out: ByteWriter, type: HiveType, cursor: Cursor): void {
  const types = type.kind === 'map' ? [type.key, type.value] : childTypes(type);
  const parts = type.kind === 'map' ? cursor.child().children : cursor.children;
  const count = type.kind === 'struct' ? 1 : cursor.data.int32();
  if (type.kind !== 'struct') writeVInt(out, count);
  let flagsAt = out.length;
  if (type.kind !== 'struct') out.repeat(0, Math.ceil((count * parts.length) / 8));
  for (let item = 0; item < count * parts.length; item++) {
    if (type.kind === 'struct' && item % 8 === 0) {
      flagsAt = out.length - item / 8;
      out.byte(0);
    }
    const part = itemAt(parts, item % parts.length);
    if (!part.next()) continue;
    const flagAt = flagsAt + (item >> 3);
    out.view.setUint8(flagAt, out.view.getUint8(flagAt) | (1 << (item & 7)));
    writeBinary(out, itemAt(types, item % parts.length), part, true);
  }
}

/** Turned round, a fraction's trailing zeros cost nothing. */
function reversedDigits(nanos: number): number {
  let reversed = 0;
  for (let digit = 0, rest = nanos; digit < 9; digit++, rest = Math.trunc(rest / 10))
    reversed = reversed * 10 + (rest % 10);
  return reversed;
}

/** Thirty-one bits of seconds and a flag for more; then the fraction, negated if the higher bits follow too. */
function readTimestamp(reader: ByteReader): bigint {
  const first = reader.int32BigEndian();
  const fraction = first < 0 ? readVLong(reader) : 0;
  const high = fraction < 0 ? readVLong(reader) : 0;
  const seconds = BigInt(high * 2 ** 31 + (first & 0x7fffffff));
  return seconds * NANOS_PER_SECOND + BigInt(reversedDigits(fraction < 0 ? ~fraction : fraction));
}

function writeTimestamp(out: ByteWriter, nanos: bigint): void {
  const seconds = floorDivide(nanos, NANOS_PER_SECOND);
  const fraction = reversedDigits(Number(nanos - seconds * NANOS_PER_SECOND));
  const high = Number(seconds >> 31n);
  const hasMore = fraction !== 0 || high !== 0;
  out.int32BigEndian(Number(seconds & 0x7fffffffn) | (hasMore ? 1 << 31 : 0));
  if (hasMore) writeVInt(out, high === 0 ? fraction : ~fraction);
  if (high !== 0) writeVInt(out, high);
}
