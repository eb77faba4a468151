import { type Delivery, dataFilesIn, totalSize, withDeliveries } from './files.ts';
import { isPartitioned, partitionFor, withoutKeys, withPartitions, withTable } from './metastore.ts';
import type { Properties, Segment, StoredTable, Warehouse } from './state.ts';

export const ACCURACY = 'COLUMN_STATS_ACCURATE';
export const BASIC_STATISTICS = ['numFiles', 'numRows', 'rawDataSize', 'totalSize'] as const;
const ACCURATE = '{"BASIC_STATS":"true"}';

/** What a job counted as it wrote or read rows. */
export interface RowCounts {
  readonly rows: number;
  readonly rawDataSize: number;
}

/** The statistics of a table or a partition that Hive has just made, and so knows to be empty. */
export function emptyStatistics(): Properties {
  return new Map([[ACCURACY, ACCURATE], ...BASIC_STATISTICS.map((name): [string, string] => [name, '0'])]);
}

/** The row count, if Hive trusts it. It goes on trusting it after files are changed behind its back. */
export function trustedRowCount({ properties }: Segment): number | undefined {
  const isTrusted = properties.get(ACCURACY)?.includes('BASIC_STATS') && properties.has('numRows');
  return isTrusted ? Number(properties.get('numRows')) : undefined;
}

/** Hive keeps figures that have gone stale, and only withdraws its trust in them. */
export function distrusted<Kind extends Segment>(segment: Kind): Kind {
  return { ...segment, properties: withoutKeys(segment.properties, ACCURACY) };
}

/** Sets `numFiles` and `totalSize`, which need only a listing. */
export function withFileStatistics<Kind extends Segment>(segment: Kind, warehouse: Warehouse): Kind {
  const files = dataFilesIn(warehouse, segment.location, true);
  return withFigures(segment, { numFiles: files.length, totalSize: totalSize(files) });
}

/** Sets trusted counts of all the rows, as ANALYZE and INSERT OVERWRITE do. */
export function withRowCounts<Kind extends Segment>(segment: Kind, { rows, rawDataSize }: RowCounts): Kind {
  return withFigures(segment, { numRows: rows, rawDataSize, [ACCURACY]: ACCURATE });
}

function withFigures<Kind extends Segment>(segment: Kind, figures: Record<string, number | string>): Kind {
  const added = Object.entries(figures).map(([name, figure]): [string, string] => [name, String(figure)]);
  return { ...segment, properties: new Map([...segment.properties, ...added]) };
}

/** Files for one partition, or with no partition values for a whole table. */
export interface TableLoad extends Pick<Delivery, 'files' | 'overwrite' | 'isCopied'> {
  readonly partition: readonly string[];
  /** Absent where nothing counted the rows: after LOAD DATA, or with `hive.stats.autogather` off. */
  readonly counts?: RowCounts;
  /** A partition that is written to is stored as its table now is, unless LOAD only adds files to it. */
  readonly keepsStorage?: boolean;
}

/** Hive's move task: puts files in place, makes the partitions that are missing, and updates the statistics. */
export function withLoads(before: Warehouse, table: StoredTable, loads: readonly TableLoad[], now: number): Warehouse {
  const locationOf = (load: TableLoad): string =>
    isPartitioned(table) ? partitionFor(table, load.partition).location : table.location;
  const deliveries = loads.map((load) => ({ ...load, location: locationOf(load) }));
  const after = withDeliveries(before, deliveries, now);

  const loaded = <Kind extends Segment>(segment: Kind, { counts, overwrite }: TableLoad, isNew: boolean): Kind => {
    const listed = withFigures(withFileStatistics(segment, after), { transient_lastDdlTime: Math.floor(now / 1000) });
    const changed = { ...listed, columnStatistics: undefined };
    if (!counts) return distrusted(isNew ? withRowCounts(changed, { rows: 0, rawDataSize: 0 }) : changed);
    if (overwrite || isNew) return withRowCounts(changed, counts);
    const rowsBefore = trustedRowCount(segment);
    if (rowsBefore === undefined) return changed;
    const rawDataSize = Number(segment.properties.get('rawDataSize') ?? 0) + counts.rawDataSize;
    return withRowCounts(changed, { rows: rowsBefore + counts.rows, rawDataSize });
  };

  if (!isPartitioned(table))
    return withTable(
      after,
      loads.reduce((whole, load) => loaded(whole, load, false), table),
    );
  const partitions = loads.map((load) => {
    const partition = partitionFor(table, load.partition);
    const storage = load.keepsStorage ? partition.storage : table.storage;
    return loaded({ ...partition, storage }, load, !table.partitions.has(partition.name));
  });
  return withTable(after, withPartitions(table, partitions));
}
