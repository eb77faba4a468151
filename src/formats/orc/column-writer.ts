import { ByteReader } from '../bytes/byte-reader.ts';
import { ByteWriter } from '../bytes/byte-writer.ts';
import { nextDecimal } from '../vectors/decimals.ts';
import type { Vector } from '../vectors/vector.ts';
import { encodeBits, encodeBytes } from './byte-runs.ts';
import { encodeIntegers, type Integers } from './integer-writer.ts';
import { writeSignedVarint } from './protobuf.ts';
import { ENCODING, STREAM } from './streams.ts';
import { encodeTimestamp } from './timestamps.ts';

/** One column's part of a stripe, without its children's. */
export interface EncodedColumn {
  readonly encoding: number;
  readonly dictionarySize?: number;
  /** By their kinds. They share no memory with the vector. */
  readonly streams: Readonly<Record<number, Uint8Array>>;
}

export function encodeColumn(vector: Vector): EncodedColumn {
  const values = encodeValues(vector);
  if (vector.nulls === 0) return values;
  return { ...values, streams: { [STREAM.present]: encodeBits(vector.present.contents()), ...values.streams } };
}

function encodeValues(vector: Vector): EncodedColumn {
  const { type } = vector;
  const data = vector.data.contents();
  const direct = (bytes: Uint8Array): EncodedColumn => ({
    encoding: ENCODING.direct,
    streams: { [STREAM.data]: bytes },
  });
  switch (type.kind) {
    case 'boolean':
      return direct(encodeBits(Uint8Array.from(vector.data.words())));
    case 'tinyint':
      return direct(encodeBytes(Uint8Array.from(vector.data.words())));
    case 'float':
    case 'double':
      return direct(Buffer.from(data));
    case 'smallint':
    case 'int':
    case 'date':
      return withRuns({ [STREAM.data]: encodeIntegers({ low: vector.data.words() }, true) });
    case 'bigint':
      return withRuns({ [STREAM.data]: encodeIntegers(halvesOf(vector.data), true) });
    case 'decimal':
      return encodeDecimals(new ByteReader(data), type.scale);
    case 'timestamp':
      return encodeTimestamps(new ByteReader(data));
    case 'struct':
      return { encoding: ENCODING.direct, streams: {} };
    case 'uniontype':
      return direct(encodeBytes(Uint8Array.from(vector.child(0).data.words())));
    case 'array':
    case 'map':
      return withRuns({ [STREAM.length]: encodeIntegers({ low: vector.data.words() }, false) });
    default:
      return encodeStrings(vector);
  }
}

function withRuns(streams: EncodedColumn['streams']): EncodedColumn {
  return { encoding: ENCODING.directV2, streams };
}

function halvesOf(int64s: ByteWriter): Integers {
  const words = int64s.words();
  const [low, high] = [new Int32Array(words.length / 2), new Int32Array(words.length / 2)];
  for (let at = 0; at < low.length; at++) {
    low[at] = words[at * 2] ?? 0;
    high[at] = words[at * 2 + 1] ?? 0;
  }
  return { low, high };
}

function encodeDecimals(values: ByteReader, columnScale: number): EncodedColumn {
  const digits = new ByteWriter();
  const scales = new Int32Array(values.remaining / 16);
  for (let at = 0; at < scales.length; at++) {
    const { unscaled, scale } = nextDecimal(values, columnScale);
    writeSignedVarint(digits, unscaled);
    scales[at] = scale;
  }
  return withRuns({ [STREAM.data]: digits.contents(), [STREAM.secondary]: encodeIntegers({ low: scales }, true) });
}

function encodeTimestamps(values: ByteReader): EncodedColumn {
  const [allSeconds, fractions] = [new ByteWriter(), new ByteWriter()];
  while (values.remaining > 0) {
    const { seconds, fraction } = encodeTimestamp(values.int128());
    allSeconds.int64(seconds);
    fractions.int64(fraction);
  }
  return withRuns({
    [STREAM.data]: encodeIntegers(halvesOf(allSeconds), true),
    [STREAM.secondary]: encodeIntegers(halvesOf(fractions), false),
  });
}

function encodeStrings(vector: Vector): EncodedColumn {
  // ORC has no dictionaries of binaries.
  if (vector.type.kind === 'binary') vector.dropDictionary();
  const { dictionary } = vector;
  const { view, length } = dictionary?.entries ?? vector.data;
  const lengths = new Int32Array(dictionary?.size ?? vector.valueCount);
  const joined = new ByteWriter();
  for (let at = 0, value = 0; at < length; value++) {
    const size = view.getInt32(at, true);
    lengths[value] = size;
    joined.copy(view, at + 4, at + 4 + size);
    at += 4 + size;
  }
  const lengthRuns = encodeIntegers({ low: lengths }, false);
  if (!dictionary) return withRuns({ [STREAM.data]: joined.contents(), [STREAM.length]: lengthRuns });
  const streams = {
    [STREAM.data]: encodeIntegers({ low: vector.data.words() }, false),
    [STREAM.length]: lengthRuns,
    [STREAM.dictionary]: joined.contents(),
  };
  return { encoding: ENCODING.dictionaryV2, dictionarySize: dictionary.size, streams };
}
