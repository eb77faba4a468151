import { itemAt } from '../../common/lists.ts';
import { ByteReader } from '../bytes/byte-reader.ts';
import { UnreadableRows } from '../failures.ts';
import { pushDecimal } from '../vectors/decimals.ts';
import { StringList } from '../vectors/string-list.ts';
import { pushUnion } from '../vectors/unions.ts';
import type { Vector } from '../vectors/vector.ts';
import { BitReader, ByteRunReader } from './byte-runs.ts';
import { IntegerReader } from './integer-reader.ts';
import { readSignedVarint } from './protobuf.ts';
import { ENCODING, STREAM } from './streams.ts';
import { timestampDecoder } from './timestamps.ts';
import type { OrcColumn } from './types.ts';

export interface Stripe {
  /** Decompressed. A writer may leave out a stream that would be empty. */
  stream(column: number, kind: number): Buffer | undefined;
  encoding(column: number): { readonly kind: number; readonly dictionarySize: number };
  readonly writerZone: string | undefined;
}

/** Adds a column's next entry to its vector. */
type EntryReader = () => void;

/** Items cost no bytes when they repeat, so a damaged size could otherwise ask for billions. */
const MOST_ITEMS = 1 << 24;

export function columnReader(stripe: Stripe, column: OrcColumn, vector: Vector): EntryReader {
  const readValue = valueReader(stripe, column, vector);
  const presence = stripe.stream(column.id, STREAM.present);
  if (!presence?.length) return readValue;
  const isPresent = new BitReader(new ByteReader(presence));
  return () => (isPresent.next() ? readValue() : vector.pushNull());
}

function valueReader(stripe: Stripe, { id, type, children }: OrcColumn, vector: Vector): EntryReader {
  const encoding = stripe.encoding(id);
  const bytes = (kind: number): ByteReader => new ByteReader(stripe.stream(id, kind) ?? Buffer.alloc(0));
  const integers = (kind: number, isSigned: boolean): IntegerReader =>
    new IntegerReader(bytes(kind), isSigned, encoding.kind >= ENCODING.directV2 ? 2 : 1);
  const readersInto = (parent: Vector): EntryReader[] =>
    children.map((child, at) => columnReader(stripe, child, parent.child(at)));

  switch (type.kind) {
    case 'boolean': {
      const bits = new BitReader(bytes(STREAM.data));
      return () => vector.push().int32(bits.next());
    }
    case 'tinyint': {
      const runs = new ByteRunReader(bytes(STREAM.data));
      return () => vector.push().int32((runs.next() << 24) >> 24);
    }
    case 'smallint':
    case 'int':
    case 'date':
    case 'bigint': {
      const values = integers(STREAM.data, true);
      return type.kind === 'bigint' ? () => values.copyInt64(vector.push()) : () => vector.push().int32(values.next());
    }
    case 'float':
    case 'double': {
      const [data, width] = [bytes(STREAM.data), type.kind === 'float' ? 4 : 8];
      return () => vector.push().copy(data.view, data.skip(width), data.position);
    }
    case 'decimal': {
      const [digits, scales] = [bytes(STREAM.data), integers(STREAM.secondary, true)];
      return () => pushDecimal(vector, scales.next(), readSignedVarint(digits));
    }
    case 'timestamp': {
      const [seconds, fractions] = [integers(STREAM.data, true), integers(STREAM.secondary, false)];
      const decode = timestampDecoder(stripe.writerZone);
      return () => vector.push().int128(decode(seconds.next(), fractions.next()));
    }
    case 'struct':
      return structReader(vector, readersInto(vector));
    case 'array':
      return itemsReader(vector, integers(STREAM.length, false), itemAt(readersInto(vector), 0));
    case 'map':
      return itemsReader(
        vector,
        integers(STREAM.length, false),
        structReader(vector.child(), readersInto(vector.child())),
      );
    case 'uniontype': {
      const tags = new ByteRunReader(bytes(STREAM.data));
      const members = children.map((child, tag) => columnReader(stripe, child, vector.child(tag + 1)));
      return () => {
        const tag = tags.next();
        pushUnion(vector, tag);
        members[tag]?.();
      };
    }
    case 'void':
      throw new UnreadableRows('it has a column of a type that Hive 2.3 does not know');
    default: {
      const lengths = integers(STREAM.length, false);
      if (encoding.kind === ENCODING.dictionary || encoding.kind === ENCODING.dictionaryV2) {
        return dictionaryReader(stripe, id, vector, lengths, integers(STREAM.data, false));
      }
      const data = bytes(STREAM.data);
      return () => vector.pushBytes(data.view, data.skip(lengths.next()), data.position);
    }
  }
}

function structReader(vector: Vector, fields: readonly EntryReader[]): EntryReader {
  return () => {
    vector.push();
    for (const readField of fields) readField();
  };
}

function itemsReader(vector: Vector, sizes: IntegerReader, readItem: EntryReader): EntryReader {
  return () => {
    const size = sizes.next();
    if (size < 0 || size > MOST_ITEMS) throw new Error('a collection has an impossible size');
    vector.push().int32(size);
    for (let item = 0; item < size; item++) readItem();
  };
}

function dictionaryReader(
  stripe: Stripe,
  id: number,
  vector: Vector,
  lengths: IntegerReader,
  ids: IntegerReader,
): EntryReader {
  const size = stripe.encoding(id).dictionarySize;
  const entries = new ByteReader(stripe.stream(id, STREAM.dictionary) ?? Buffer.alloc(0));
  // Entries are distinct, so only one can take no bytes.
  if (size > entries.remaining + 1) throw new Error('a dictionary is cut short');
  const list = new StringList(entries, size, () => lengths.next());
  return () => {
    const entry = ids.next();
    if (!(entry >= 0 && entry < size)) throw new Error('a value is not in its dictionary');
    vector.push();
    list.putInto(vector, entry);
  };
}
