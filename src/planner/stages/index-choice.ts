import { groupedBy } from '../../common/lists.ts';
import type { Expression } from '../../hive/expression.ts';
import { readableText } from '../../hive/expression-text.ts';
import { contentsSignature, dataFilesIn, entryAt } from '../../warehouse/files.ts';
import { tableNamed } from '../../warehouse/metastore.ts';
import { baseName } from '../../warehouse/paths.ts';
import type { Index, StoredTable, Warehouse } from '../../warehouse/state.ts';
import { comparisonIn, conjunctsOf } from '../expressions.ts';
import { inputBytes } from '../input-files.ts';
import type { TableScan } from '../operators.ts';
import type { Obstacle } from '../plan.ts';
import type { Planning } from '../planning.ts';
import { bytes, listed } from '../wording.ts';

/** An index, with the parts of a filter that it can answer. */
export interface Match {
  readonly index: Index;
  readonly table: StoredTable;
  readonly conditions: readonly Expression[];
}

/** Only comparisons of an indexed or a partition column with a constant count. Bitmaps can be combined; compact indexes cannot. */
export function chooseIndexes(scan: TableScan, predicate: Expression | undefined, planning: Planning): Match[] {
  const chosen = matchingIndexes(scan, predicate, planning.context.warehouse).filter(({ index, conditions }) => {
    const obstacle = obstacleTo(index, scan, planning);
    if (obstacle && conditions.length > 0)
      planning.decide({ topic: 'index', choice: `${index.name} not used`, ...obstacle }, scan);
    return !obstacle;
  });
  if (chosen.length > 0) {
    const conditions = chosen.flatMap((match) => match.conditions).map((condition) => readableText(condition));
    const reason =
      conditions.length > 0
        ? `an extra job looks up ${conditions.join(' and ')} in the index, and only the splits that it names are read`
        : 'Hive asks the index about a comparison of a partition column too, which costs a job and skips nothing more';
    planning.decide(
      {
        topic: 'index',
        choice: `${listed(chosen.map(({ index }) => index.name))} used`,
        reason,
        wouldChange: `SET hive.optimize.index.filter=false, or a change to ${scan.table.name} with no REBUILD`,
      },
      scan,
    );
  }
  return chosen;
}

export function matchingIndexes(scan: TableScan, predicate: Expression | undefined, warehouse: Warehouse): Match[] {
  const comparesPartitions = conjunctsOf(scan.partitionFilter).some(comparisonIn);
  return scan.table.indexes.flatMap((index) => {
    const table = tableNamed(warehouse, { database: scan.table.database, name: index.table });
    const conditions = conjunctsOf(predicate).filter((part) =>
      index.columns.includes(comparisonIn(part)?.column.name ?? ''),
    );
    return table && table.kind !== 'view' && (conditions.length > 0 || comparesPartitions)
      ? { index, table, conditions }
      : [];
  });
}

function obstacleTo(index: Index, scan: TableScan, planning: Planning): Obstacle | undefined {
  if (!planning.isOn('hive.optimize.index.filter')) {
    return {
      reason: 'hive.optimize.index.filter is off, as it is by default, so Hive never looks at an index',
      wouldChange: 'SET hive.optimize.index.filter=true',
    };
  }
  const stale = [index, ...scan.table.indexes].map((each) => staleness(each, index, scan, planning)).find(Boolean);
  const size = index.kind === 'compact' ? wrongSize(scan, planning) : undefined;
  const obstacle = stale ?? outranked(index, scan.table) ?? size;
  if (obstacle) return obstacle;
  // The learner has done all that the manual asks, so this one gets a note.
  const newer = newerFile(index, scan, planning);
  if (newer)
    planning.notes.push({
      topic: 'index-after-load',
      text: `${index.name} was not used. ${newer.reason}. Run ${newer.wouldChange}.`,
    });
  return newer;
}

/** Hive uses none of a table's indexes while any of them is out of date. */
function staleness(
  index: Index,
  wanted: Index,
  { table, partitions }: TableScan,
  { context }: Planning,
): Obstacle | undefined {
  const covered = partitions ?? [{ name: '', location: table.location }];
  const stale = covered.find(
    ({ name, location }) => index.builtFrom.get(name) !== contentsSignature(context.warehouse, location),
  );
  if (!stale) return undefined;
  const what = stale.name || table.name;
  const subject = index === wanted ? 'it' : `Hive needs every index of ${table.name} to be fresh, and ${index.name}`;
  const state = index.builtFrom.has(stale.name)
    ? `is stale: ${what} has changed since the last REBUILD`
    : `has never been built for ${what}`;
  return { reason: `${subject} ${state}`, wouldChange: `ALTER INDEX ${index.name} ON ${table.name} REBUILD` };
}

/** For a table without partitions, REBUILD notes only when the directory last changed, and tests each file against that. */
function newerFile(index: Index, { table, partitions }: TableScan, { context }: Planning): Obstacle | undefined {
  const changed = entryAt(context.warehouse, table.location)?.modified ?? 0;
  const newer = partitions
    ? undefined
    : dataFilesIn(context.warehouse, table.location).find(({ modified }) => modified > changed);
  if (!newer) return undefined;
  const { name } = table;
  return {
    reason: `LOAD DATA LOCAL left ${baseName(newer.path)} newer than its directory, and Hive 2.3 then takes an index to be stale, even after a REBUILD`,
    wouldChange: `ANALYZE TABLE ${name} COMPUTE STATISTICS, and then ALTER INDEX ${index.name} ON ${name} REBUILD`,
  };
}

/** Hive picks before it looks at the filter: the kind that the table has more of, and of compact ones the oldest. */
function outranked(index: Index, { name, indexes }: StoredTable): Obstacle | undefined {
  const byKind = groupedBy(indexes, ({ kind }) => kind);
  const [compact, bitmap] = [byKind.get('compact') ?? [], byKind.get('bitmap') ?? []];
  const tried = bitmap.length > compact.length ? bitmap : compact.slice(0, 1);
  if (tried.includes(index)) return undefined;
  const which = tried === bitmap ? 'the bitmap ones, as there are more of those' : 'the oldest compact one';
  const names = listed(tried.map((each) => each.name));
  return {
    reason: `of the indexes of ${name}, Hive tries only ${which}: ${names}`,
    wouldChange: `DROP INDEX ${tried[0]?.name} ON ${name}`,
  };
}

function wrongSize(scan: TableScan, planning: Planning): Obstacle | undefined {
  const size = inputBytes(scan, planning.context.warehouse);
  const [least, most] = [
    planning.number('hive.optimize.index.filter.compact.minsize'),
    planning.number('hive.optimize.index.filter.compact.maxsize'),
  ];
  const [bound, limit, side, open] = size < least ? ['minsize', least, 'under', 0] : ['maxsize', most, 'over', -1];
  if (size >= least && (most < 0 || size <= most)) return undefined;
  const setting = `hive.optimize.index.filter.compact.${bound}`;
  return {
    reason: `the input is ${bytes(size)}, ${side} ${setting} (${bytes(limit)})`,
    wouldChange: `SET ${setting}=${open}`,
  };
}
