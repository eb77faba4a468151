import { matchesFormat } from '../../formats/registry.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { isStrict, type Settings, settingFlag } from '../../hive/settings.ts';
import type { Text } from '../../hiveql/syntax/names.ts';
import type { Load } from '../../hiveql/syntax/statement.ts';
import { checkDynamicComesLast, checkDynamicIsAllowed, isDynamic } from '../../planner/analysis/dynamic-partitions.ts';
import { exampleSpec, specValues } from '../../planner/analysis/partition-specs.ts';
import { warehousePath } from '../../planner/analysis/storage.ts';
import { type Change, childrenOf, globbed, withChanges } from '../../warehouse/files.ts';
import { isPartitioned, partitionFor, partitionName, qualifiedName } from '../../warehouse/metastore.ts';
import { baseName, isHidden, uriOf } from '../../warehouse/paths.ts';
import type { Blob, StoredTable, Warehouse } from '../../warehouse/state.ts';
import { withLoads } from '../../warehouse/statistics.ts';
import { coachLoad } from '../coach/coach.ts';
import { localChildren, localHint, localMatches, stageLocalFile } from '../session/local-files.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { existingTable } from './lookup.ts';
import { checkPartitionValues, partitionNotFound } from './partitions.ts';

/** The files to load, and the warehouse once they have left where they were. */
interface Source {
  readonly files: readonly (Blob & { readonly name: string })[];
  readonly warehouse: Warehouse;
  /** Whether their directory moves whole, and so takes the place of any that is there. */
  readonly isRenamed: boolean;
}

/** LOAD never parses a row. It copies local files, or moves files within HDFS, into the table's directory. */
export async function load(syntax: Load, context: CommandContext): Promise<CommandResult> {
  const table = targetOf(syntax, context);
  const partition = partitionOf(syntax, table, context.session.settings);
  const isLocal = syntax.local || /^file:/i.test(syntax.path.value);
  const isNew = isPartitioned(table) && !table.partitions.has(partitionName(table, partition));
  const { files, warehouse, isRenamed } = isLocal
    ? await localSource(syntax.path, context)
    : hdfsSource(syntax.path, syntax.overwrite || isNew, context);
  const isCopied = isLocal && !('staged' in context.localFiles);
  const overwrite = syntax.overwrite || isRenamed;
  const { storage } = isPartitioned(table) && !overwrite ? partitionFor(table, partition) : table;
  await checkFormat(files, storage, syntax, context);
  const assignments = table.partitionColumns.map(({ name }, at) => `${name}=${partition[at]}`);
  return {
    warehouse: withLoads(
      warehouse,
      table,
      [{ partition, files, overwrite, keepsStorage: !overwrite, isCopied }],
      context.clock,
    ),
    notes: await coachLoad({ ...table, storage }, files, context.blobs),
    log: [
      `Loading data to table ${qualifiedName(table)}${partition.length > 0 ? ` partition (${assignments.join(', ')})` : ''}`,
    ],
  };
}

function targetOf({ table: name }: Load, context: CommandContext): StoredTable {
  const table = existingTable(name, context);
  const { span } = name;
  if (table.kind === 'view' || table.kind === 'materialized-view') {
    throw new HiveError('A view cannot be used as target table for LOAD or INSERT', {
      code: ERROR_CODES.loadIntoView,
      span,
    });
  }
  if (table.bucketing && isStrict(context.session.settings, 'bucketing')) {
    throw new HiveError(
      "Please load into an intermediate table and use 'insert... select' to allow Hive to enforce bucketing.",
      {
        span,
        hint: 'LOAD only copies files, so it cannot hash rows into buckets. SET hive.strict.checks.bucketing=false allows it anyway.',
      },
    );
  }
  return table;
}

function partitionOf({ partition: spec, table: name }: Load, table: StoredTable, settings: Settings): string[] {
  if (!spec && !isPartitioned(table)) return [];
  const hint = `Add ${exampleSpec(table)}.`;
  if (!spec) {
    const message = 'Need to specify partition columns because the destination table is partitioned';
    throw new HiveError(message, { code: ERROR_CODES.needPartition, span: name.span, hint });
  }
  const values = specValues(table, spec).flatMap((value) => value || []);
  const advice =
    'LOAD does not read rows, so it needs a value for every partition column. To let the rows choose, load a plain table and INSERT … SELECT from it.';
  if (isDynamic(spec)) {
    checkDynamicIsAllowed(spec, settings, advice);
    checkDynamicComesLast(table, spec, advice);
  }
  if (values.length < table.partitionColumns.length) throw partitionNotFound(spec, advice);
  checkPartitionValues(values, spec);
  return values;
}

async function localSource(path: Text, context: CommandContext): Promise<Source> {
  if (/^hdfs:/i.test(path.value)) {
    const message = `Path is not legal '${path.value}': Source file system should be "file" if "local" is specified`;
    throw new HiveError(message, {
      code: ERROR_CODES.illegalPath,
      span: path.span,
      hint: 'Leave out LOCAL to load from HDFS.',
    });
  }
  const { localFiles, warehouse } = context;
  const matches = localMatches(localFiles, path.value).filter(({ name }) => !isHidden(name));
  const [only] = matches;
  const listed = matches.length === 1 && only?.isDirectory ? localChildren(localFiles, only) : matches;
  const entries = listed.filter(({ name }) => !isHidden(name));
  if (entries.length === 0) throw invalidPath(path, 'No files matching path', localHint(localFiles, path.value));
  const folder = entries.find(({ isDirectory }) => isDirectory);
  if (folder) throw invalidPath(path, `source contains directory: ${folder.path}`);
  const files = [];
  for (const entry of entries) files.push({ ...(await stageLocalFile(context, entry)), name: entry.name });
  return { files, warehouse, isRenamed: false };
}

function hdfsSource(path: Text, mayRename: boolean, { warehouse, clock }: CommandContext): Source {
  const pattern = warehousePath(path);
  const matches = globbed(warehouse, pattern).filter((match) => !isHidden(baseName(match.path)));
  const directory = matches.length === 1 ? matches.find(({ entry }) => entry.kind === 'directory') : undefined;
  const entries = (directory ? childrenOf(directory) : matches).filter((match) => !isHidden(baseName(match.path)));
  if (entries.length === 0) {
    const hint =
      'Without LOCAL the path is in HDFS, and an earlier LOAD moves its files away. For a file on this machine, add LOCAL.';
    throw invalidPath(path, `No files matching path ${uriOf(pattern)}`, hint);
  }
  const files = entries.map(({ path: from, entry }) => {
    if (entry.kind === 'directory') throw invalidPath(path, `source contains directory: ${uriOf(from)}`);
    return { ...entry, name: baseName(from) };
  });
  // With OVERWRITE, or for a new partition, Hive renames the directory itself instead of each file in it.
  const isRenamed = directory !== undefined && mayRename;
  const gone = isRenamed ? [directory] : entries;
  return {
    files,
    isRenamed,
    warehouse: withChanges(
      warehouse,
      gone.map((each): Change => [each.path, undefined]),
      clock,
    ),
  };
}

async function checkFormat(
  files: Source['files'],
  { format }: StoredTable['storage'],
  syntax: Load,
  context: CommandContext,
): Promise<void> {
  if (!settingFlag(context.session.settings, 'hive.fileformat.check')) return;
  for (const { blob, name } of files) {
    if (await matchesFormat(context.blobs.pathOf(blob), format)) continue;
    throw new HiveError(
      'The file that you are trying to load does not match the file format of the destination table.',
      {
        span: syntax.path.span,
        hint: `${name} is not ${format.toUpperCase()}, and LOAD converts nothing. Load it into a table of its own format, then INSERT … SELECT from there.`,
      },
    );
  }
}

function invalidPath({ value, span }: Text, reason: string, hint?: string): HiveError {
  return new HiveError(`Invalid path '${value}': ${reason}`, { span, hint });
}
