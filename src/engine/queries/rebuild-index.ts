import { itemAt } from '../../common/lists.ts';
import { call } from '../../hive/calls.ts';
import { constant } from '../../hive/constants.ts';
import { convert } from '../../hive/conversion.ts';
import { columnRef } from '../../hive/expression.ts';
import { STRING } from '../../hive/types.ts';
import { typedName } from '../../hiveql/keywords.ts';
import type { RebuildIndex } from '../../hiveql/syntax/alterations.ts';
import { partitionsMatching } from '../../planner/analysis/partition-specs.ts';
import { allOf } from '../../planner/expressions.ts';
import { bottomUp } from '../../planner/passes/rewriting.ts';
import type { QueryOutput, Relation } from '../../planner/relations.ts';
import { contentsSignature } from '../../warehouse/files.ts';
import { DEFAULT_PARTITION, isPartitioned, withTable } from '../../warehouse/metastore.ts';
import type { Index, Partition, StoredTable } from '../../warehouse/state.ts';
import { existingIndex } from '../commands/indexes.ts';
import { existingStoredTable } from '../commands/lookup.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { fromPartitions } from './own-hiveql.ts';
import { type Prepared, prepareOwnQuery, runPrepared } from './run-plan.ts';

interface Rebuild {
  readonly table: StoredTable;
  readonly index: Index;
  readonly partitions: readonly Partition[];
  readonly prepared: Prepared;
}

/** An index is only a table, so Hive fills it with an ordinary query over the virtual columns, once for each partition. */
export function prepareRebuild(syntax: RebuildIndex, context: CommandContext): Rebuild {
  const table = existingStoredTable(syntax.table, context);
  const index = existingIndex(table, syntax.index);
  const indexTable = existingStoredTable(
    { database: table.database, name: index.table, span: syntax.index.span },
    context,
  );
  const partitions = partitionsMatching(table, syntax.partition);
  const settings = { 'hive.exec.rowoffset': 'true', 'hive.optimize.index.filter': 'false' };
  const own = prepareOwnQuery(indexQuery(table, index, partitions), settings, context);
  const [whole] = own.query.outputs;
  if (!whole) throw new Error('The query of an index has no output');
  const filling = (staticPartition: readonly string[]): QueryOutput => ({
    ...whole,
    relation: partitions.length > 1 ? readingOnly(staticPartition, whole.relation) : whole.relation,
    destination: { kind: 'table', table: indexTable, overwrite: true, staticPartition },
  });
  const outputs = isPartitioned(table) ? partitions.map(({ values }) => filling(values)) : [filling([])];
  return { table, index, partitions, prepared: { ...own, query: { ...own.query, outputs } } };
}

/** The same query over one partition. */
function readingOnly(values: readonly string[], query: Relation): Relation {
  return bottomUp(query, (input) => {
    if (input.kind !== 'scan') return input;
    const tests = input.columns.flatMap((column) => {
      if (column.source.kind !== 'partition') return [];
      const text = itemAt(values, column.source.position);
      if (text === DEFAULT_PARTITION && column.type.kind !== 'string') return call('isnull', [columnRef(column)]);
      return call('=', [columnRef(column), convert(constant(STRING, text), column.type)]);
    });
    const predicate = allOf(tests);
    return predicate ? { kind: 'filter', input, predicate } : input;
  });
}

export async function rebuildIndex(syntax: RebuildIndex, context: CommandContext): Promise<CommandResult> {
  const { table, index, partitions, prepared } = prepareRebuild(syntax, context);
  const result = await runPrepared(prepared);
  const read = isPartitioned(table) ? partitions : [{ name: '', location: table.location }];
  const signatures = read.map(({ name, location }) => [name, contentsSignature(context.warehouse, location)] as const);
  const rebuilt = { ...index, builtFrom: new Map([...index.builtFrom, ...signatures]) };
  const indexes = table.indexes.map((other) => (other === index ? rebuilt : other));
  return { ...result, warehouse: withTable(result.warehouse, { ...table, indexes }) };
}

function indexQuery(table: StoredTable, index: Index, partitions: readonly Partition[]): string {
  const keys = index.columns.map(typedName).join(', ');
  const from = fromPartitions(table, partitions);
  const [file, block] = ['INPUT__FILE__NAME', 'BLOCK__OFFSET__INSIDE__FILE'];
  const [values, groups] =
    index.kind === 'compact'
      ? [`collect_set(${block}) AS \`_offsets\``, `${keys}, ${file}`]
      : [
          `${block} AS \`_offset\`, ewah_bitmap(ROW__OFFSET__INSIDE__BLOCK) AS \`_bitmaps\``,
          `${file}, ${block}, ${keys}`,
        ];
  return `SELECT ${keys}, ${file} AS \`_bucketname\`, ${values} ${from} GROUP BY ${groups} CLUSTER BY ${keys}`;
}
