import { itemAt, totalOf } from '../../common/lists.ts';
import type { InputFile, OutputFile } from '../bytes/files.ts';
import type { FileWriter, WritePlanner } from '../codec.ts';
import { storageError } from '../failures.ts';
import { layoutProperty, sizeProperty } from '../properties.ts';
import { AS_BINARY } from '../vectors/conversion.ts';
import { keepTaggedEntries } from '../vectors/unions.ts';
import { Vector } from '../vectors/vector.ts';
import { encodeColumn } from './column-writer.ts';
import { MAGIC, OrcFile } from './orc-file.ts';
import { encode } from './protobuf.ts';
import { decodeSummary, encodeSummary, merge, rawDataSizeOf, type Summary, summarize } from './statistics.ts';
import { CHUNK_BYTES, COMPRESSIONS, compress } from './streams.ts';
import { columnTree, encodeTypes, type OrcColumn } from './types.ts';

const USUAL_STRIPE_BYTES = 64 << 20;
const FORMAT_VERSION = [0, 12];
/** Tells readers which old faults of Hive's writer this one is free of. */
const WRITER_VERSION = 4;

export const planOrc: WritePlanner = (request) => {
  const compression = layoutProperty(request, 'orc.compress')?.toUpperCase() ?? 'ZLIB';
  if (!COMPRESSIONS.slice(0, 3).includes(compression)) {
    throw storageError(`orc.compress cannot be '${compression}'`, 'Use ZLIB, SNAPPY or NONE.');
  }
  const root = columnTree({ kind: 'struct', fields: request.columns });
  return {
    writing: AS_BINARY,
    blockBytes: sizeProperty(request, 'orc.stripe.size') ?? USUAL_STRIPE_BYTES,
    takesDictionaries: true,
    extension: '',
    create: (file) => new OrcWriter(file, root, compression),
  };
};

interface PendingColumn {
  readonly encoding: Uint8Array;
  readonly summary: Summary;
  readonly compressed: readonly Promise<{ kind: number; id: number; bytes: Uint8Array }>[];
}

/** Writes stripes with their statistics, but no row index. The numbered keys are the field ids of orc_proto.proto. */
class OrcWriter implements FileWriter {
  private readonly stripes: Uint8Array[] = [];
  /** For each stripe, for each column. */
  private readonly summaries: Summary[][] = [];
  /** The last stripe, which is compressed while the rows of the next are gathered. */
  private pending: { readonly columns: readonly PendingColumn[]; readonly rows: number } | undefined;

  constructor(
    private readonly file: OutputFile,
    private readonly root: OrcColumn,
    private readonly compression: string,
  ) {
    file.write(Buffer.from(MAGIC));
  }

  writeBlock(vectors: readonly Vector[]): number {
    const rows = itemAt(vectors, 0).count;
    const table = new Vector({ kind: 'struct', fields: [] });
    table.present.repeat(1, rows);
    // Each column's streams are compressed on other threads while the next column is encoded.
    const columns = [table, ...vectors.flatMap(inColumnOrder)].map((vector, id): PendingColumn => {
      const { encoding, dictionarySize, streams } = encodeColumn(vector);
      const compressed = Object.entries(streams).map(async ([kind, bytes]) => ({
        kind: Number(kind),
        id,
        bytes: await compress(bytes, this.compression),
      }));
      return {
        encoding: encode({ 1: encoding, 2: dictionarySize }),
        summary: summarize(vector),
        compressed,
      };
    });
    this.pending = { columns, rows };
    return totalOf(columns, (column) => rawDataSizeOf(column.summary));
  }

  async settle(): Promise<void> {
    if (!this.pending) return;
    const { columns, rows } = this.pending;
    this.pending = undefined;
    const streams = await Promise.all(columns.flatMap((column) => column.compressed));
    const offset = this.file.size;
    for (const { bytes } of streams) this.file.write(bytes);
    const dataLength = this.file.size - offset;
    const described = streams.map(({ kind, id, bytes }) => encode({ 1: kind, 2: id, 3: bytes.length }));
    const footerLength = await this.write(
      encode({ 1: described, 2: columns.map((column) => column.encoding), 3: 'UTC' }),
    );
    this.stripes.push(encode({ 1: offset, 2: 0, 3: dataLength, 4: footerLength, 5: rows }));
    this.summaries.push(columns.map((column) => column.summary));
  }

  copyBlocks(source: InputFile): void {
    const columns = flattened(this.root);
    for (const { offset, footerOffset, footerLength, rows, statistics } of new OrcFile(source).stripes) {
      this.stripes.push(encode({ 1: this.file.size, 2: 0, 3: footerOffset - offset, 4: footerLength, 5: rows }));
      this.summaries.push(statistics().map((message, id) => decodeSummary(message, itemAt(columns, id).type)));
      this.file.copy(source, offset, footerOffset + footerLength);
    }
  }

  async close(): Promise<void> {
    const contentLength = this.file.size;
    const totals = flattened(this.root).map(({ id, type }) =>
      merge(
        type,
        this.summaries.map((stripe) => itemAt(stripe, id)),
      ),
    );
    const metadataLength = await this.write(
      encode({ 1: this.summaries.map((stripe) => encode({ 1: stripe.map(encodeSummary) })) }),
    );
    const footer = encode({
      1: MAGIC.length,
      2: contentLength,
      3: this.stripes,
      4: encodeTypes(this.root),
      6: itemAt(totals, 0).values,
      7: totals.map(encodeSummary),
      8: 0,
    });
    const postscript = encode({
      1: await this.write(footer),
      2: COMPRESSIONS.indexOf(this.compression),
      3: CHUNK_BYTES,
      4: FORMAT_VERSION,
      5: metadataLength,
      6: WRITER_VERSION,
      8000: MAGIC,
    });
    this.file.write(postscript);
    this.file.write(Uint8Array.of(postscript.length));
    this.file.flush();
  }

  private async write(message: Uint8Array): Promise<number> {
    const bytes = await compress(message, this.compression);
    this.file.write(bytes);
    return bytes.length;
  }
}

/** ORC has no column for a map's entries or for a union's tag, and a member has only the rows of its own tag. */
function inColumnOrder(vector: Vector): Vector[] {
  if (vector.type.kind === 'uniontype') {
    keepTaggedEntries(vector);
    return [vector, ...vector.children.slice(1).flatMap(inColumnOrder)];
  }
  return [vector, ...(vector.type.kind === 'map' ? vector.child() : vector).children.flatMap(inColumnOrder)];
}

function flattened(column: OrcColumn): OrcColumn[] {
  return [column, ...column.children.flatMap(flattened)];
}
