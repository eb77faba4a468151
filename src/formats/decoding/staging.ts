import { itemAt, totalOf } from '../../common/lists.ts';
import { commaList, type Sql } from '../../duckdb/sql.ts';
import { boundedNanos } from '../../hive/sql/time.ts';
import { BIGINT, type HiveType, INT, isRecord } from '../../hive/types.ts';
import { OutputFile } from '../bytes/files.ts';
import type { RowSink } from '../codec.ts';
import type { ReadRequest } from '../format.ts';
import { ParquetWriter } from '../parquet/parquet-writer.ts';
import { parquetScan } from '../parquet/scan.ts';
import { NANOSECONDS } from '../parquet/schema.ts';
import { areSameTypes, fromStored, type Reading } from '../vectors/conversion.ts';
import { mendStrings } from '../vectors/utf8.ts';
import { childTypes, Vector } from '../vectors/vector.ts';

const GROUP_BYTES = 8 << 20;
const GROUP_ROWS = 120_000;
const ROWS_BETWEEN_SIZE_CHECKS = 256;

/** A run of rows whose files all hold the wanted columns in the same types. */
interface Batch {
  readonly stored: readonly HiveType[];
  readonly reading: Reading;
  readonly values: readonly Vector[];
  readonly writer: ParquetWriter;
}

/** One scratch file. */
export interface StagedRows {
  readonly path: string;
  /** How many rows were staged before it. */
  readonly firstRow: number;
  /** The columns of a read's query, but for the ordinal. */
  readonly fields: readonly Sql[];
}

/** `rowsBefore` are those that other threads staged for the same read. */
export function stagedQuery({ path, firstRow, fields }: StagedRows, rowsBefore: number): Sql {
  const first = rowsBefore + firstRow;
  const ordinal = first === 0 ? 'file_row_number' : `file_row_number + ${first}`;
  return `SELECT ${commaList([`${ordinal} AS ordinal`, ...fields])} FROM ${parquetScan([path])}`;
}

/**
 * Carries decoded rows into DuckDB through scratch Parquet files. A vector is nearly a Parquet page already, and DuckDB
 * then reads only the columns that a query names, on all cores, without holding them in its memory. Strings that repeat
 * go as a dictionary, so DuckDB works out a function of them once for each entry.
 */
export class Staging implements RowSink {
  rows = 0;
  /** The position in the request of the split that is being read. */
  private split = 0;
  /** How many rows `splits` has been told of. */
  private rowsInSplits = 0;
  private readonly splits = new Vector(INT);
  private readonly blockOffsets = new Vector(BIGINT);
  private readonly rowOffsets = new Vector(BIGINT);
  private readonly staged: StagedRows[] = [];
  private batch: Batch | undefined;
  private nextSizeCheck = 0;

  constructor(
    private readonly request: ReadRequest,
    private readonly scratchPath: () => string,
  ) {}

  get isFull(): boolean {
    return this.rows >= (this.request.rowLimit ?? Number.POSITIVE_INFINITY);
  }

  beginSplit(position: number): void {
    this.noteSplits();
    this.split = position;
  }

  vectorsFor(stored: readonly HiveType[], reading: Reading): readonly Vector[] {
    if (this.batch && this.batch.reading.byName === reading.byName && areSameTypes(this.batch.stored, stored))
      return this.batch.values;
    this.endBatch();
    const path = this.scratchPath();
    const types = [...stored.map(scratchType), ...this.positions.map((vector) => vector.type)];
    const columns = types.map((type, at) => ({ name: `c${at}`, type }));
    this.staged.push({ path, firstRow: this.rows, fields: this.fieldsOf(stored, fromScratch(reading)) });
    const writer = new ParquetWriter(new OutputFile(path), columns, { isScratch: true });
    this.batch = { stored, reading, values: stored.map((type) => new Vector(type, true)), writer };
    return this.batch.values;
  }

  endRows(count: number, blockOffset: number, firstRow: number): void {
    for (let row = 0; this.request.withOffsets && row < count; row++) {
      this.blockOffsets.push().int64(blockOffset);
      this.rowOffsets.push().int64(firstRow + row);
    }
    this.rows += count;
    if (this.rows < this.nextSizeCheck) return;
    this.nextSizeCheck = this.rows + ROWS_BETWEEN_SIZE_CHECKS;
    this.noteSplits();
    if (this.splits.count >= GROUP_ROWS || totalOf(this.vectors, (vector) => vector.heldBytes) >= GROUP_BYTES)
      this.flush();
  }

  finish(): StagedRows[] {
    this.endBatch();
    return this.staged;
  }

  private get positions(): Vector[] {
    return this.request.withOffsets ? [this.splits, this.blockOffsets, this.rowOffsets] : [this.splits];
  }

  private get vectors(): Vector[] {
    return [...(this.batch?.values ?? []), ...this.positions];
  }

  private noteSplits(): void {
    const count = this.rows - this.rowsInSplits;
    this.splits.present.repeat(1, count);
    this.splits.data.repeatInt32(this.split, count);
    this.rowsInSplits = this.rows;
  }

  private flush(): void {
    this.noteSplits();
    if (this.splits.count === 0) return;
    for (const vector of this.batch?.values ?? []) {
      vector.weighDictionaries();
      mendStrings(vector);
    }
    this.batch?.writer.writeRowGroup(this.vectors);
    for (const vector of this.vectors) vector.clear();
  }

  private endBatch(): void {
    this.flush();
    this.batch?.writer.close();
  }

  private fieldsOf(stored: readonly HiveType[], reading: Reading): Sql[] {
    const firstPosition = stored.length;
    const { wanted, columns, withOffsets } = this.request;
    const values = wanted.map((column, at) => {
      const value = fromStored(`c${at}`, itemAt(stored, at), itemAt(columns, column).type, reading);
      return `${value} AS v${column}`;
    });
    const offsets = withOffsets ? [`c${firstPosition + 1} AS block_offset`, `c${firstPosition + 2} AS row_offset`] : [];
    return [`c${firstPosition} AS split`, ...values, ...offsets];
  }
}

/** A type with the same vectors that Parquet holds without loss. Its maps forbid a NULL key, and its INT96 is narrow. */
function scratchType(type: HiveType): HiveType {
  const children = childTypes(type).map(scratchType);
  if (type.kind === 'array' || type.kind === 'map') return { kind: 'array', element: itemAt(children, 0) };
  if (isRecord(type)) return { kind: 'struct', fields: children.map((child, at) => ({ name: `f${at}`, type: child })) };
  return type.kind === 'timestamp' ? NANOSECONDS : type;
}

function fromScratch(reading: Reading): Reading {
  return {
    ...reading,
    mapsAreLists: true,
    primitive: (sql, stored, wanted) =>
      reading.primitive(stored.kind === 'timestamp' ? boundedNanos(`${sql}::BIT::HUGEINT`) : sql, stored, wanted),
  };
}
