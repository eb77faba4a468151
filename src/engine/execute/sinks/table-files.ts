import { itemAt } from '../../../common/lists.ts';
import { commaList } from '../../../duckdb/sql.ts';
import { codecOfClass } from '../../../formats/compression.ts';
import type { Codec, Layout, WrittenFile } from '../../../formats/format.ts';
import { writeFiles } from '../../../formats/write.ts';
import { HiveError } from '../../../hive/errors.ts';
import { type SettingName, type Settings, settingFlag, settingText } from '../../../hive/settings.ts';
import { castSql } from '../../../hive/sql/casts.ts';
import { isPrimitive, STRING } from '../../../hive/types.ts';
import { isPartitioned, partitionFor } from '../../../warehouse/metastore.ts';
import type { ExecutionContext } from '../../execution.ts';
import { columnName, identityOf, isOnlyRead, type Piece } from '../piece.ts';
import { type PlannedFile, planFiles, type StoredDestination } from './file-plan.ts';
import { fileName } from './sink.ts';

const OTHER_HADOOP_CODECS = /^org\.apache\.hadoop\.io\.compress\.(BZip2|Lz4)Codec$/;

export interface StagedFile extends PlannedFile, WrittenFile {
  readonly name: string;
}

/** Files that wait for a move stage. */
export interface StagedFiles {
  readonly piece: Piece;
  readonly destination: StoredDestination;
  readonly files: readonly StagedFile[];
}

export async function writeTableFiles(
  sink: Piece,
  destination: StoredDestination,
  context: ExecutionContext,
): Promise<StagedFiles> {
  const { piece, planned } = await planFiles(sink, destination, context);
  const layout = writtenLayout(destination, sink, context.settings);
  const ordinal = sink.ordinals === 1 ? 'o0' : `row_number() OVER (ORDER BY ${commaList(identityOf(sink))})`;
  const values = layout.columns.map(({ type }, at) => {
    const column = itemAt(sink.columns, at);
    return `${type.kind === column.type.kind ? columnName(column) : castSql(columnName(column), column.type, type)} AS v${at}`;
  });
  const sql = `SELECT ${commaList(['file', `${ordinal} AS ordinal`, ...values])} FROM ${piece.from}`;
  const cheapColumns = sink.columns.flatMap((column, at) => (isOnlyRead(sink, column) ? [at] : []));
  const rowsByFile = planned.map(({ rows }) => rows);
  const written = await writeFiles({ ...layout, sql, rowsByFile, cheapColumns }, context);
  return { piece, destination, files: named(planned, written) };
}

export function named(planned: readonly PlannedFile[], written: readonly WrittenFile[]): StagedFile[] {
  return written.flatMap((blob, at) => {
    const place = planned[at];
    return place ? [{ ...place, ...blob, name: fileName(place.number) + blob.extension }] : [];
  });
}

export function writtenLayout(
  destination: StoredDestination,
  sink: Piece,
  settings: Settings,
): Layout & { codec?: Codec } {
  const codec = codecIf(settings, 'hive.exec.compress.output', 'mapreduce.output.fileoutputformat.compress.codec');
  return { ...layoutOf(destination, sink), codec };
}

export function codecIf(settings: Settings, flag: SettingName, codecSetting: SettingName): Codec | undefined {
  if (!settingFlag(settings, flag)) return undefined;
  const className = settingText(settings, codecSetting);
  const codec = codecOfClass(className);
  if (codec) return codec;
  const fault = OTHER_HADOOP_CODECS.test(className)
    ? 'works on Hive, but glasshive does not support it'
    : 'was not found';
  throw new HiveError(`Compression codec ${className} ${fault}.`, {
    errorClass: 'Execution Error',
    hint: `${codecSetting} can be org.apache.hadoop.io.compress.DefaultCodec, GzipCodec or SnappyCodec.`,
  });
}

function layoutOf(destination: StoredDestination, sink: Piece): Layout {
  if (destination.kind === 'directory') {
    // A directory has no schema, so Hive writes its own names for the columns into ORC and Parquet files.
    const columns = sink.columns.map(({ type }, at) => ({
      name: `_col${at}`,
      type: destination.storage.serde === 'open-csv' && isPrimitive(type) ? STRING : type,
    }));
    return { storage: destination.storage, columns, properties: new Map() };
  }
  const { table, staticPartition, overwrite } = destination;
  // Rows that are added to a partition must be in its format, which may be older than the table's.
  const addsToPartition =
    isPartitioned(table) && !overwrite && staticPartition.length === table.partitionColumns.length;
  const { storage } = addsToPartition ? partitionFor(table, staticPartition) : table;
  const properties = new Map([...table.storage.serdeProperties, ...storage.serdeProperties, ...table.properties]);
  return { storage, columns: table.columns, properties };
}
