import { itemAt, totalOf } from '../../common/lists.ts';
import { floorDivide, NANOS_PER_DAY } from '../../hive/java/time.ts';
import type { HiveType, StructField } from '../../hive/types.ts';
import { ByteReader } from '../bytes/byte-reader.ts';
import { ByteWriter, viewOf } from '../bytes/byte-writer.ts';
import type { InputFile, OutputFile } from '../bytes/files.ts';
import { storageError } from '../failures.ts';
import { boundsOf } from '../vectors/bounds.ts';
import type { Vector } from '../vectors/vector.ts';
import { numberDictionary, type PageDictionary, stringDictionary } from './dictionaries.ts';
import { bitWidth, type Leaf, leavesOf, packBits, writeLevels, writePackedRun, writeRuns } from './levels.ts';
import { MAGIC, readMetadata } from './parquet-file.ts';
import { fixedWidth, physicalType, schemaElements } from './schema.ts';
import { numberIn, structIn, structsIn, type ThriftStruct, writeStruct } from './thrift.ts';

const ENCODING = { plain: 0, dictionary: 2, hybrid: 3 } as const;
const PAGE = { data: 0, dictionary: 2 } as const;
const JULIAN_DAY_OF_1970 = 2_440_588;
const LONGEST_STATISTIC = 4096;

export interface PageCodec {
  /** Its number in Thrift's CompressionCodec. */
  readonly id: number;
  compress(page: Buffer): Uint8Array;
}

export interface ParquetOptions {
  readonly codec?: PageCodec | undefined;
  readonly seeksNumberDictionaries?: boolean;
  /** A scratch file is written for speed alone: without statistics, and with ids in whole bytes. */
  readonly isScratch?: boolean;
}

/**
 * Writes Parquet as Hive 2.3 does, with one data page for each column of a row group. The numbered keys are the field
 * ids of parquet.thrift.
 */
export class ParquetWriter {
  private readonly rowGroups: ThriftStruct[] = [];
  private rows = 0;

  constructor(
    private readonly file: OutputFile,
    private readonly columns: readonly StructField[],
    private readonly options: ParquetOptions,
  ) {
    file.write(MAGIC);
  }

  writeRowGroup(vectors: readonly Vector[]): void {
    const start = this.file.size;
    const rows = itemAt(vectors, 0).count;
    const leaves = this.columns.flatMap(({ name, type }, at) => leavesOf(name, type, itemAt(vectors, at)));
    const chunks = leaves.map((leaf) => this.writeChunk(leaf));
    this.rowGroups.push({ 1: chunks, 2: BigInt(this.file.size - start), 3: BigInt(rows) });
    this.rows += rows;
  }

  copyRowGroups(source: InputFile): void {
    const { metadata, size } = readMetadata(source);
    const shift = this.file.size - MAGIC.length;
    const moved = (struct: ThriftStruct, id: number): ThriftStruct => {
      const offset = numberIn(struct, id);
      return offset === undefined ? struct : { ...struct, [id]: BigInt(offset + shift) };
    };
    for (const group of structsIn(metadata, 4)) {
      const chunks = structsIn(group, 1).map((chunk) => ({
        ...moved(chunk, 2),
        3: moved(moved(structIn(chunk, 3), 9), 11),
      }));
      this.rowGroups.push({ ...group, 1: chunks });
    }
    this.rows += numberIn(metadata, 3) ?? 0;
    this.file.copy(source, MAGIC.length, source.size - size);
  }

  close(): void {
    const schema = schemaElements(this.columns);
    // Readers trust the bounds of strings only if each leaf declares its type's own order.
    const orders = schema.filter((element) => element[1] !== undefined).map(() => ({ 1: {} }));
    const footer = new ByteWriter();
    const createdBy = 'glasshive version 1.0.0 (build 1)';
    writeStruct(footer, { 1: 1, 2: schema, 3: BigInt(this.rows), 4: this.rowGroups, 6: createdBy, 7: orders });
    footer.int32(footer.length);
    footer.append(MAGIC);
    this.file.write(footer.contents());
    this.file.flush();
  }

  /** Writes a leaf's pages, and gives the ColumnChunk that describes them. */
  private writeChunk(leaf: Leaf): ThriftStruct {
    const { type, vector } = leaf;
    const start = this.file.size;
    const dictionary =
      stringDictionary(vector) ?? (this.options.seeksNumberDictionaries ? numberDictionary(vector) : undefined);
    const encoding = dictionary ? ENCODING.dictionary : ENCODING.plain;
    let uncompressed = 0;
    if (dictionary) {
      const header = { 1: PAGE.dictionary, 7: { 1: dictionary.size, 2: encoding } };
      uncompressed += this.writePage(header, [plainValues(dictionary.values, type)]);
    }
    const dataStart = this.file.size;
    const levels = new ByteWriter();
    writeLevels(levels, leaf);
    const slots = leaf.definition.length;
    uncompressed += this.writePage(
      { 1: PAGE.data, 5: { 1: slots, 2: encoding, 3: ENCODING.hybrid, 4: ENCODING.hybrid } },
      [levels.contents(), dictionary ? this.packedIds(dictionary) : plainValues(vector.data.contents(), type)],
    );
    const metadata = {
      1: physicalType(type),
      2: [encoding, ENCODING.hybrid],
      3: leaf.path,
      4: this.options.codec?.id ?? 0,
      5: BigInt(slots),
      6: BigInt(uncompressed),
      7: BigInt(this.file.size - start),
      9: BigInt(dataStart),
      11: dictionary && BigInt(start),
      12: this.options.isScratch ? undefined : statisticsOf(leaf),
    };
    return { 2: BigInt(start), 3: metadata };
  }

  private packedIds({ ids, size }: PageDictionary): Buffer {
    const out = new ByteWriter();
    const bits = Math.max(1, bitWidth(size - 1));
    const width = this.options.isScratch ? Math.ceil(bits / 8) * 8 : bits;
    out.byte(width);
    (this.options.isScratch ? writePackedRun : writeRuns)(out, ids, width);
    return out.contents();
  }

  /** Gives the page's size before compression. */
  private writePage(header: ThriftStruct, parts: readonly Buffer[]): number {
    const { codec } = this.options;
    const stored = codec ? [codec.compress(Buffer.concat(parts))] : parts;
    const sizeOf = (pieces: readonly Uint8Array[]): number => totalOf(pieces, (piece) => piece.length);
    const head = new ByteWriter();
    writeStruct(head, { ...header, 2: sizeOf(parts), 3: sizeOf(stored) });
    for (const piece of [head.contents(), ...stored]) this.file.write(piece);
    return head.length + sizeOf(parts);
  }
}

/** A vector's data is already Parquet's PLAIN encoding, but for three types. */
function plainValues(data: Buffer, type: HiveType): Buffer {
  const out = new ByteWriter();
  const width = fixedWidth(type);
  if (type.kind === 'boolean') {
    packBits(out, new Int32Array(new Uint8Array(data).buffer), 1);
  } else if (width !== undefined) {
    const view = viewOf(data);
    for (let at = 0; at < data.length; at += 16) out.copyReversed(view, at, at + width);
  } else if (type.kind === 'timestamp') {
    for (const reader = new ByteReader(data); reader.remaining > 0; ) {
      const nanos = reader.int128();
      const day = floorDivide(nanos, NANOS_PER_DAY);
      if (day < -JULIAN_DAY_OF_1970) throw storageError('Parquet cannot hold a timestamp before 4713 BC');
      out.int64(Number(nanos - day * NANOS_PER_DAY));
      out.int32(Number(day) + JULIAN_DAY_OF_1970);
    }
  } else {
    return data;
  }
  return out.contents();
}

function statisticsOf({ type, vector, definition }: Leaf): ThriftStruct {
  const nulls = BigInt(definition.length - vector.valueCount);
  // Parquet defines no order for INT96.
  const bounds = type.kind === 'timestamp' ? undefined : boundsOf(vector);
  if (!bounds || bounds.min.length + bounds.max.length > LONGEST_STATISTIC) return { 3: nulls };
  return { 3: nulls, 5: plainValues(bounds.max, type), 6: plainValues(bounds.min, type) };
}
