import { isDeepStrictEqual } from 'node:util';
import { itemAt, runsOf, total } from '../../../common/lists.ts';
import { constantList, listOf, literal, type Sql } from '../../../duckdb/sql.ts';
import type { ColumnarBlock, Layout, ReadResult, SearchArgument } from '../../../formats/format.ts';
import { readSplits } from '../../../formats/read.ts';
import { convert } from '../../../hive/conversion.ts';
import { lower } from '../../../hive/lowering.ts';
import { readFromOrc } from '../../../hive/map-order.ts';
import { settingFlag } from '../../../hive/settings.ts';
import { castSql } from '../../../hive/sql/casts.ts';
import { storageType } from '../../../hive/storage-types.ts';
import { isSameType, STRING } from '../../../hive/types.ts';
import { storedValue } from '../../../planner/analysis/partition-specs.ts';
import type { TableScan } from '../../../planner/operators.ts';
import type { TableSplit } from '../../../planner/plan.ts';
import type { ScanColumn } from '../../../planner/relations.ts';
import { uriOf } from '../../../warehouse/paths.ts';
import type { ExecutionContext } from '../../execution.ts';
import { sumByTask } from '../lists.ts';
import { columnName, type Piece, selectFrom } from '../piece.ts';
import { scopeOf } from '../scope.ts';
import { type Feeding, sourcePiece } from './sources.ts';

/** Each read numbers its rows from 0, so the reads of one scan are set this far apart. */
const ORDINALS_PER_READ = 2 ** 40;

export interface AssignedSplit extends TableSplit {
  readonly task: number;
}

export interface ScannedSplit extends AssignedSplit {
  readonly rows: number;
  readonly bytesRead: number;
  readonly firstOrdinal: number;
}

export interface Scanned {
  readonly piece: Piece;
  readonly splits: readonly ScannedSplit[];
  readonly blocks: readonly ColumnarBlock[];
}

export async function scanTable(
  scan: TableScan,
  feeding: Feeding,
  rowLimit: number | undefined,
  context: ExecutionContext,
): Promise<Scanned> {
  const assigned = feeding.inputs.flatMap(({ task, input }) =>
    input.kind === 'splits' ? input.splits.map((split) => ({ ...split, task })) : [],
  );
  const reads: Sql[] = [];
  const splits: ScannedSplit[] = [];
  const blocks: ColumnarBlock[] = [];
  let isInOrder = new Set(assigned.map(({ task }) => task)).size === 1;
  for (const run of runsOf(assigned, (a, b) => isDeepStrictEqual(layoutOf(scan, a), layoutOf(scan, b)))) {
    const layout = layoutOf(scan, run[0]);
    const result = await read(scan, layout, run, rowLimit, context);
    isInOrder &&= result.isInOrder;
    const base = reads.length * ORDINALS_PER_READ;
    const fields = [
      `${perSplit(run.map(({ task }) => `${task}`))}::INT AS task`,
      `${base === 0 ? 'ordinal' : `ordinal + ${base}`} AS o0`,
      `split + ${splits.length} AS scan_split`,
      ...scan.columns.map((column) => `${columnSql(column, run, layout, context)} AS ${columnName(column)}`),
    ];
    reads.push(selectFrom(fields, `(${result.sql})`));
    for (const [at, split] of run.entries()) {
      const { rows = 0, bytesRead = 0, firstOrdinal = 0 } = result.splits[at] ?? {};
      splits.push({ ...split, rows, bytesRead, firstOrdinal: base + firstOrdinal });
    }
    for (const block of result.blocks) blocks.push(block);
  }

  await context.database.makeRoomFor(total(splits.map(({ rows }) => rows)));

  const all = reads.length > 0 ? `(${reads.join(' UNION ALL ')})` : noRows(scan);
  const rowsEach = scan.sample?.kind === 'rows' ? scan.sample.amount : undefined;
  const cut = `QUALIFY row_number() OVER (PARTITION BY task ORDER BY o0) <= ${rowsEach}`;
  const known = sumByTask(splits.map(({ task, rows }) => [task, rows])).map((rows) => Math.min(rows, rowsEach ?? rows));
  const piece: Piece = {
    ...sourcePiece(scan, feeding, rowsEach === undefined ? all : selectFrom(['*'], all, cut), known),
    isInOrder: isInOrder && rowsEach === undefined,
    facts: {
      file: 'scan_split',
      firstRows: (task, count) => {
        const first = splits.find((split) => split.task === task && split.rows > 0)?.firstOrdinal ?? 0;
        return `o0 BETWEEN ${first} AND ${first + count - 1}`;
      },
    },
  };
  return { piece, splits, blocks };
}

/** A partition keeps the format and columns that the table had when it was made. Its properties lie over the table's. */
function layoutOf({ table }: TableScan, { partition }: TableSplit): Layout {
  if (!partition) return { storage: table.storage, columns: table.columns, properties: table.properties };
  const { storage, columns = table.columns } = partition;
  const properties = new Map([...table.storage.serdeProperties, ...table.properties, ...storage.serdeProperties]);
  if (storage.format !== 'parquet') return { storage, columns, properties };
  // Parquet's reader takes only the types from the partition.
  const renamed = columns.map((column, at) => ({ ...column, name: table.columns[at]?.name ?? column.name }));
  return { storage, columns: renamed, properties };
}

function read(
  scan: TableScan,
  layout: Layout,
  splits: readonly TableSplit[],
  rowLimit: number | undefined,
  context: ExecutionContext,
): Promise<ReadResult> {
  const wanted = scan.columns.flatMap(({ source }) =>
    source.kind === 'data' && source.position < layout.columns.length ? [source.position] : [],
  );
  const withOffsets = scan.columns.some(
    ({ source }) => source.kind === 'virtual' && source.name !== 'INPUT__FILE__NAME',
  );
  const isTestable = (argument: SearchArgument): boolean => {
    if ('anyOf' in argument) return argument.anyOf.flat().every(isTestable);
    const stored = layout.columns[argument.column];
    return stored !== undefined && isSameType(stored.type, itemAt(scan.table.columns, argument.column).type);
  };
  const searchArguments = scan.searchArguments.filter(isTestable);
  const shortBooleans = settingFlag(context.settings, 'hive.lazysimple.extended_boolean_literal');
  return readSplits({ ...layout, shortBooleans, splits, wanted, withOffsets, searchArguments, rowLimit }, context);
}

function columnSql(
  { source, type }: ScanColumn,
  splits: readonly TableSplit[],
  layout: Layout,
  context: ExecutionContext,
): Sql {
  switch (source.kind) {
    case 'data': {
      // Without CASCADE, an older partition lacks a column that was added, and has the old type of one that was changed.
      const stored = layout.columns[source.position];
      if (!stored) return `NULL::${storageType(type)}`;
      const value = castSql(`v${source.position}`, stored.type, type);
      return layout.storage.format === 'orc' ? readFromOrc(value, type) : value;
    }
    case 'partition': {
      const texts = constantList(
        splits.map(({ partition }) => storedValue(partition?.values[source.position] ?? '', type)),
        'VARCHAR',
      );
      const converted = convert({ kind: 'column', id: 0, name: 'text', type: STRING }, type);
      const value = lower(converted, {
        ...scopeOf({ ordinals: 1, roughRows: splits.length }, context),
        column: () => 'partition_text',
      });
      return `list_transform(${texts}, lambda partition_text: ${value})[split + 1]`;
    }
    case 'virtual':
      if (source.name === 'INPUT__FILE__NAME') return perSplit(splits.map(({ file }) => literal(uriOf(file.path))));
      return source.name === 'BLOCK__OFFSET__INSIDE__FILE' ? 'block_offset' : 'row_offset';
  }
}

function perSplit(values: readonly Sql[]): Sql {
  return new Set(values).size === 1 ? `${values[0]}` : `${listOf(values)}[split + 1]`;
}

function noRows({ columns }: TableScan): Sql {
  const nulls = columns.map((column) => `NULL::${storageType(column.type)} AS ${columnName(column)}`);
  return selectFrom(['0 AS task', '0::BIGINT AS o0', '0 AS scan_split', ...nulls], 'range(0)');
}
