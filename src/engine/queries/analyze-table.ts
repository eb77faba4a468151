import { groupedBy, total } from '../../common/lists.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { isPrimitive } from '../../hive/types.ts';
import { typedName } from '../../hiveql/keywords.ts';
import type { Name } from '../../hiveql/syntax/names.ts';
import type { Analyze } from '../../hiveql/syntax/statement.ts';
import { checkDynamicComesLast, isDynamic } from '../../planner/analysis/dynamic-partitions.ts';
import { partitionsMatching, partitionsWith, specValues } from '../../planner/analysis/partition-specs.ts';
import { entryAt, withChanges } from '../../warehouse/files.ts';
import { isPartitioned, partitionName, withPartitions, withTable } from '../../warehouse/metastore.ts';
import type {
  ColumnStatistics,
  Partition,
  Segment,
  StoredTable,
  TableColumn,
  Warehouse,
} from '../../warehouse/state.ts';
import { withFileStatistics, withRowCounts } from '../../warehouse/statistics.ts';
import { existingTable } from '../commands/lookup.ts';
import { headersAlone } from '../commands/results.ts';
import type { Row } from '../driver.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { fromPartitions } from './own-hiveql.ts';
import { prepareOwnQuery, runPrepared, withSettings } from './run-plan.ts';

const ALWAYS_SCAN = { 'hive.fetch.task.conversion': 'none', 'hive.compute.query.using.stats': 'false' };
const ALWAYS_FETCH = { 'hive.fetch.task.conversion': 'more', 'hive.fetch.task.conversion.threshold': '-1' };
const FIGURES_PER_COLUMN = 5;

/** Changes a table, or each of its chosen partitions. A whole table goes by the name ''. */
type Update = <Kind extends Segment>(segment: Kind, name: string) => Kind;

/** Hive relaxes two checks for the sake of ANALYZE, and never puts them back. */
const LEFT_BEHIND = { 'hive.mapred.mode': 'nonstrict', 'hive.exec.dynamic.partition.mode': 'nonstrict' };

export async function analyzeTable(syntax: Analyze, context: CommandContext): Promise<CommandResult> {
  return { ...(await gatherStatistics(syntax, context)), session: withSettings(context, LEFT_BEHIND).session };
}

/** Only column statistics need the partition that is named to exist. */
function partitionsToAnalyze(table: StoredTable, { partition: spec, columns }: Analyze): Partition[] {
  if (!spec || columns) return partitionsMatching(table, spec);
  if (isDynamic(spec)) checkDynamicComesLast(table, spec);
  return partitionsWith(table, specValues(table, spec));
}

async function gatherStatistics(syntax: Analyze, context: CommandContext): Promise<CommandResult> {
  const table = existingTable(syntax.table, context);
  if (table.kind === 'view')
    throw new HiveError('ANALYZE is not supported for views', {
      code: ERROR_CODES.analyzeView,
      span: syntax.table.span,
    });
  if (isPartitioned(table) && !syntax.partition && !syntax.columns) {
    throw new HiveError('Table is partitioned and partition specification is needed', {
      code: ERROR_CODES.analyzeNeedsPartition,
      span: syntax.table.span,
      hint: `Add PARTITION (${table.partitionColumns.map(({ name }) => name).join(', ')}) to analyze them all.`,
    });
  }
  const partitions = partitionsToAnalyze(table, syntax);
  const updated = (update: Update): Warehouse =>
    withTable(
      touched(table, context),
      isPartitioned(table)
        ? withPartitions(
            table,
            partitions.map((partition) => update(partition, partition.name)),
          )
        : update(table, ''),
    );
  if (syntax.noScan && !keepsRowCounts(table))
    return { warehouse: updated((segment) => withFileStatistics(segment, context.warehouse)) };
  const { update, ...result } = syntax.columns
    ? await measureColumns(table, partitions, chosenColumns(table, syntax.columns), context)
    : await countRows(table, partitions, context);
  const headers = [...table.columns, ...table.partitionColumns].map(({ name }) => `${table.name}.${name}`);
  return {
    ...result,
    ...headersAlone(syntax.columns ? [] : headers, context),
    rowCount: undefined,
    warehouse: updated(update),
  };
}

/** Hive makes a directory for its own use inside the table's, which so becomes newer than its files. Indexes go by that. */
function touched({ location }: StoredTable, { warehouse, clock }: CommandContext): Warehouse {
  const entry = entryAt(warehouse, location);
  return entry?.kind === 'directory'
    ? withChanges(warehouse, [[location, { ...entry, modified: clock }]], clock)
    : warehouse;
}

/** ORC and Parquet files state their numbers of rows, so the client counts them with no job, even under NOSCAN. */
function keepsRowCounts({ storage }: StoredTable): boolean {
  return storage.format === 'orc' || storage.format === 'parquet';
}

async function countRows(
  table: StoredTable,
  partitions: readonly Partition[],
  context: CommandContext,
): Promise<CommandResult & { update: Update }> {
  const settings = keepsRowCounts(table) ? ALWAYS_FETCH : ALWAYS_SCAN;
  const result = await runPrepared(prepareOwnQuery(`SELECT 1 ${fromPartitions(table, partitions)}`, settings, context));
  const files = groupedBy(result.trace.jobs[0]?.inputs[0]?.files ?? [], ({ partition }) => partition ?? '');
  const update: Update = (segment, name) => {
    const own = files.get(name) ?? [];
    const rows = total(own.flatMap(({ splits }) => splits.map((split) => split.rows)));
    // A text file's raw size leaves out its line ends. Other formats were measured as they were written.
    const rawDataSize =
      segment.storage.format === 'textfile'
        ? Math.max(0, total(own.map(({ size }) => size)) - rows)
        : Number(segment.properties.get('rawDataSize') ?? 0);
    return withRowCounts(withFileStatistics(segment, context.warehouse), { rows, rawDataSize });
  };
  return { ...result, update };
}

async function measureColumns(
  table: StoredTable,
  partitions: readonly Partition[],
  columns: readonly TableColumn[],
  context: CommandContext,
): Promise<CommandResult & { update: Update }> {
  const keys = table.partitionColumns.map(({ name }) => typedName(name));
  const figures = columns.flatMap(({ name, type }) => {
    const column = typedName(name);
    const isText = ['string', 'char', 'varchar', 'binary'].includes(type.kind);
    const extremes = isText ? ['NULL', 'NULL', `avg(length(${column}))`] : [`min(${column})`, `max(${column})`, 'NULL'];
    return [`size(collect_set(${column}))`, `count(*) - count(${column})`, ...extremes];
  });
  const grouping = keys.length > 0 ? ` GROUP BY ${keys.join(', ')}` : '';
  const text = `SELECT ${[...keys, ...figures].join(', ')} ${fromPartitions(table, partitions)}${grouping}`;
  const measured = new Map<string, Row>();
  const result = await runPrepared(prepareOwnQuery(text, ALWAYS_SCAN, context), (rows) => {
    for (const row of rows) {
      measured.set(
        partitionName(
          table,
          row.slice(0, keys.length).map((value) => value ?? ''),
        ),
        row.slice(keys.length),
      );
    }
    return true;
  });
  const update: Update = (segment, name) => {
    const found = columns.map(({ name: column }, at): [string, ColumnStatistics] => {
      const [distinct, nulls, min = null, max = null, length = null] =
        measured.get(name)?.slice(at * FIGURES_PER_COLUMN) ?? [];
      const averageLength = length === null ? null : Number(length);
      return [column, { distinctValues: Number(distinct ?? 0), nulls: Number(nulls ?? 0), min, max, averageLength }];
    });
    return { ...segment, columnStatistics: new Map([...(segment.columnStatistics ?? []), ...found]) };
  };
  return { ...result, update };
}

function chosenColumns(table: StoredTable, names: readonly Name[]): TableColumn[] {
  const all = table.columns.map(({ name }) => name);
  return (names.length > 0 ? names : all.map((name) => ({ name, span: undefined }))).map(({ name, span }) => {
    const column = table.columns.find((other) => other.name === name);
    if (!column) {
      const message = `Invalid column reference '${name}' (possible columns are [${all.join(', ')}])`;
      throw new HiveError(message, { code: ERROR_CODES.invalidColumn, span, hint: didYouMean(name, all) });
    }
    if (isPrimitive(column.type)) return column;
    throw new HiveError(`Column statistics need a primitive type, and ${name} is ${column.type.kind}`, { span });
  });
}
