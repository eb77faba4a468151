import type { Database } from '../duckdb/database.ts';
import type { Sql } from '../duckdb/sql.ts';
import type { Blobs } from '../warehouse/blobs.ts';
import type { Blob, LocatedFile, Properties, Storage, TableColumn } from '../warehouse/state.ts';

export interface FormatContext {
  readonly database: Database;
  readonly blobs: Blobs;
}

/** All that is needed to turn rows into bytes and back. */
export interface Layout {
  readonly storage: Storage;
  readonly columns: readonly TableColumn[];
  /** The table's properties, such as `skip.header.line.count` and `orc.compress`. */
  readonly properties: Properties;
  /** Whether text may spell a boolean with one letter or digit. */
  readonly shortBooleans?: boolean;
}

/** A byte range of a file. Which rows belong to it is the format's rule, as in Hadoop. */
export interface Split {
  readonly file: LocatedFile;
  readonly start: number;
  readonly length: number;
}

/** A test that every wanted row passes, so that a block whose statistics fail it can be skipped. */
export type SearchArgument = ColumnTest | { readonly anyOf: readonly (readonly SearchArgument[])[] };

export interface ColumnTest {
  readonly column: number;
  readonly test: '=' | '<' | '<=' | '>' | '>=' | 'in' | 'isnull' | 'isnotnull';
  /** Hive's text for values of the column's type. */
  readonly values: readonly string[];
}

export interface ReadRequest extends Layout {
  readonly splits: readonly Split[];
  /** Positions in `columns`. */
  readonly wanted: readonly number[];
  readonly withOffsets: boolean;
  readonly searchArguments: readonly SearchArgument[];
  /** The reader may stop once it has this many rows. */
  readonly rowLimit?: number;
}

/** An ORC stripe, a Parquet row group or an RCFile row group. */
export interface ColumnarBlock {
  readonly path: string;
  readonly offset: number;
  readonly rows: number;
  /** The stored size of each of the table's columns. */
  readonly columnBytes: readonly number[];
  /** Why it was not read, such as "views is 120 to 9,400 here". */
  readonly skippedBecause?: string;
}

export interface ReadResult {
  /**
   * A query that is cheap to run more than once. Its columns are `split` (a position in the request's splits),
   * `ordinal` (a BIGINT that is unique and rises in reading order), and `v0`, `v1`… named by position in `columns`.
   * With offsets, it also has `block_offset` and `row_offset`, as Hive's virtual columns give them.
   */
  readonly sql: Sql;
  /** True when the query gives its rows by rising `ordinal` without being asked to. */
  readonly isInOrder: boolean;
  /** One for each of the request's splits. */
  readonly splits: readonly { readonly rows: number; readonly bytesRead: number; readonly firstOrdinal: number }[];
  readonly blocks: readonly ColumnarBlock[];
}

export type Codec = 'deflate' | 'gzip' | 'snappy';

export interface WriteRequest extends Layout {
  /** A query with columns `file` (from 0), `ordinal` (the order within a file) and `v0`, `v1`… for `columns`. */
  readonly sql: Sql;
  /** How many rows each file gets. A file with none is still written. */
  readonly rowsByFile: readonly number[];
  /** The positions of the columns that cost little to query again. */
  readonly cheapColumns?: readonly number[];
  /** Set when `hive.exec.compress.output` is. ORC and Parquet go by the table's properties instead. */
  readonly codec?: Codec;
}

export interface WrittenFile extends Blob {
  /** What the file's name ends with, such as `.gz`, or nothing. */
  readonly extension: string;
  readonly rawDataSize: number;
}
