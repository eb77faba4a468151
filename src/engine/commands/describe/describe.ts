import { settingFlag } from '../../../hive/settings.ts';
import { didYouMean } from '../../../hive/suggest.ts';
import { typeName } from '../../../hive/types.ts';
import type { DescribeDatabase, DescribeFunction, DescribeTable } from '../../../hiveql/syntax/inspections.ts';
import type { Name } from '../../../hiveql/syntax/names.ts';
import { existingPartition } from '../../../planner/analysis/partition-specs.ts';
import { DEFAULT_DATABASE } from '../../../warehouse/metastore.ts';
import { USER, uriOf } from '../../../warehouse/paths.ts';
import type { Segment, TableColumn } from '../../../warehouse/state.ts';
import { ACCURACY } from '../../../warehouse/statistics.ts';
import type { Row } from '../../driver.ts';
import type { CommandContext, CommandResult } from '../../session/session.ts';
import { FROM_DESERIALIZER } from '../columns.ts';
import { asTyped, databaseOf, existingDatabase, existingStoredTable, existingTable } from '../lookup.ts';
import { ddlError, PADDED, textLines, textRows } from '../results.ts';
import { extendedDetails } from './extended.ts';
import { escaped, mapText, partitionColumnsOf, typeText } from './facts.ts';
import { formattedDetails } from './formatted.ts';

const HEADERS = ['col_name', 'data_type', 'comment'];
const STATISTICS_HEADERS = [
  'col_name',
  'data_type',
  'min',
  'max',
  'num_nulls',
  'distinct_count',
  'avg_col_len',
  'comment',
];

const headingRows = ([first, ...rest]: readonly string[]): Row[] => [[`# ${first}`, ...rest], []];
const columnRow = (column: TableColumn): Row => [column.name, typeText(column), column.comment ?? ''];

export function describeTable(syntax: DescribeTable, context: CommandContext): CommandResult {
  if (syntax.table.database !== undefined) databaseOf(syntax.table, context);
  const table = existingTable(syntax.table, context);
  const partition = syntax.partition && existingPartition(existingStoredTable(syntax.table, context), syntax.partition);
  const own = partition?.columns ?? table.columns;
  const partitionColumns = partitionColumnsOf(table);
  if (syntax.columnPath.length > 0) {
    const statistics = table.kind === 'view' ? undefined : (partition ?? table).columnStatistics;
    return describeColumn(
      syntax,
      table.columns.map(({ name, type }) => ({ name, type })),
      table.properties.get(ACCURACY),
      statistics,
      context,
    );
  }
  const partitionRows = partitionColumns.map(columnRow);
  const isRepeated = settingFlag(context.session.settings, 'hive.display.partition.cols.separately');
  const section =
    partitionRows.length > 0 ? [[], ['# Partition Information'], ...headingRows(HEADERS), ...partitionRows] : [];
  const rows =
    syntax.detail === 'formatted'
      ? [...headingRows(HEADERS), ...own.map(columnRow), ...section, ...formattedDetails(table, partition)]
      : [
          ...own.map(columnRow),
          ...partitionRows,
          ...(isRepeated ? section : []),
          ...(syntax.detail === 'extended' ? extendedDetails(table, partition) : []),
        ];
  return textRows(HEADERS, rows, PADDED);
}

function describeColumn(
  { columnPath, detail }: DescribeTable,
  columns: readonly TableColumn[],
  accuracy: string | undefined,
  statistics: Segment['columnStatistics'],
  context: CommandContext,
): CommandResult {
  const whole: TableColumn = { name: '', type: { kind: 'struct', fields: columns } };
  const column = columnPath.reduce(partOf, whole);
  const shown = (column.type.kind === 'struct' ? column.type.fields : [column]).map((part) => ({
    ...part,
    comment: FROM_DESERIALIZER,
  }));
  const footer = accuracy === undefined ? [] : [[ACCURACY, escaped(accuracy)]];
  if (detail !== 'formatted') {
    const [only, nested] = columnPath;
    const isEchoed = only && !nested && column.type.kind !== 'struct';
    const named = isEchoed ? shown.map((part) => ({ ...part, name: asTyped(only, context) })) : shown;
    return textRows(HEADERS, [...named.map(columnRow), ...footer], PADDED);
  }
  const rows = shown.map(({ name, type, comment }) => {
    const known = statistics?.get(name);
    const figures = [known?.min, known?.max, known?.nulls, known?.distinctValues, known?.averageLength];
    return [name, typeName(type), ...figures.map((figure) => String(figure ?? '')), comment];
  });
  return textRows(STATISTICS_HEADERS, [...headingRows(STATISTICS_HEADERS), ...rows, ...footer], PADDED);
}

function partOf({ type }: TableColumn, { name, span }: Name): TableColumn {
  const parts = ((): readonly TableColumn[] => {
    if (type.kind === 'struct') return type.fields;
    if (type.kind === 'array') return [{ name: '$elem$', type: type.element }];
    return type.kind === 'map'
      ? [
          { name: '$key$', type: type.key },
          { name: '$value$', type: type.value },
        ]
      : [];
  })();
  const part = parts.find((each) => each.name.toLowerCase() === name);
  if (part) return part;
  const names = parts.map((each) => each.name);
  throw ddlError(`cannot find field ${name} from [${names.join(', ')}]`, { span, hint: didYouMean(name, names) });
}

export function describeDatabase({ database, extended }: DescribeDatabase, context: CommandContext): CommandResult {
  const { name, comment = '', location, properties, owner } = existingDatabase(database, context);
  const firstOwner = name === DEFAULT_DATABASE ? ['public', 'ROLE'] : [USER, 'USER'];
  const row = [
    name,
    comment,
    uriOf(location),
    ...(owner ? [owner.name, owner.type] : firstOwner),
    extended && properties.size > 0 ? mapText(properties) : '',
  ];
  return textRows(['db_name', 'comment', 'location', 'owner_name', 'owner_type', 'parameters'], [row]);
}

export async function describeFunction(
  { function: { name }, extended }: DescribeFunction,
  context: CommandContext,
): Promise<CommandResult> {
  const catalog = await import('../../../hive/functions/catalog.ts');
  const found = catalog.describeFunction(name);
  if (found) {
    const synonyms = [found.name, ...(found.aliases ?? [])].filter((synonym) => synonym !== name);
    const more = [...(synonyms.length > 0 ? [`Synonyms: ${synonyms.join(', ')}`] : []), 'Function type:BUILTIN'];
    return textLines('tab_name', [`${found.signature} - ${found.summary}`, ...(extended ? more : [])]);
  }
  if (context.session.macros.has(name))
    return textLines('tab_name', [`There is no documentation for function '${name}'`]);
  const suggestion = didYouMean(name, catalog.functionNames());
  return {
    ...textLines('tab_name', [`Function '${name}' does not exist.`]),
    notes: suggestion ? [{ topic: 'spelling', text: suggestion }] : [],
  };
}
