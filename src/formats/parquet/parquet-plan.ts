import { gzipSync } from 'node:zlib';
import { compress as snappy } from 'snappyjs';
import { itemAt } from '../../common/lists.ts';
import type { WritePlanner } from '../codec.ts';
import { storageError } from '../failures.ts';
import { layoutProperty, sizeProperty } from '../properties.ts';
import { AS_BINARY, type Writing } from '../vectors/conversion.ts';
import { type PageCodec, ParquetWriter } from './parquet-writer.ts';
import { refuseUnions } from './schema.ts';

const USUAL_GROUP_BYTES = 128 << 20;

const PAGE_CODECS = new Map<string, PageCodec | undefined>([
  ['UNCOMPRESSED', undefined],
  ['SNAPPY', { id: 1, compress: snappy }],
  ['GZIP', { id: 2, compress: gzipSync }],
]);

/** Unlike Hive's other formats, Parquet holds a CHAR without its padding. */
const WRITING: Writing = {
  ...AS_BINARY,
  primitive: (sql, type) => (type.kind === 'char' ? sql : AS_BINARY.primitive(sql, type)),
};

export const planParquet: WritePlanner = (request) => {
  refuseUnions(request.columns);
  const compression = layoutProperty(request, 'parquet.compression')?.toUpperCase() ?? 'UNCOMPRESSED';
  if (!PAGE_CODECS.has(compression)) {
    throw storageError(`parquet.compression cannot be '${compression}'`, 'Use SNAPPY, GZIP or UNCOMPRESSED.');
  }
  const takesDictionaries = layoutProperty(request, 'parquet.enable.dictionary')?.toLowerCase() !== 'false';
  return {
    writing: WRITING,
    blockBytes: sizeProperty(request, 'parquet.block.size') ?? USUAL_GROUP_BYTES,
    takesDictionaries,
    extension: '',
    create(file) {
      const writer = new ParquetWriter(file, request.columns, {
        codec: PAGE_CODECS.get(compression),
        seeksNumberDictionaries: takesDictionaries,
      });
      return {
        writeBlock(vectors) {
          writer.writeRowGroup(vectors);
          // Hive's Parquet SerDe reports a count of values as the raw data size.
          return itemAt(vectors, 0).count * vectors.length;
        },
        copyBlocks: (source) => writer.copyRowGroups(source),
        close: () => writer.close(),
      };
    },
  };
};
