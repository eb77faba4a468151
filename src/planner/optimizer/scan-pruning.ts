import { isComplete } from '../../common/lists.ts';
import type { ColumnTest, SearchArgument } from '../../formats/format.ts';
import { constantText } from '../../hive/constants.ts';
import type { Column, Expression } from '../../hive/expression.ts';
import { readableText } from '../../hive/expression-text.ts';
import { comparisonIn, conjunctsOf, isCallOf } from '../expressions.ts';
import { segmentsRead } from '../input-files.ts';
import { operatorsUnder, type TableScan } from '../operators.ts';
import type { Planning } from '../planning.ts';
import { counted } from '../wording.ts';
import { type Graph, readersIn, rewrite } from './graph.ts';

/** Hands simple conditions to the readers of ORC and Parquet, which keep a minimum and a maximum for each block. */
export function pushFiltersIntoFiles(graph: Graph, planning: Planning): Graph {
  const readersOf = readersIn(graph);
  return rewrite(graph, (scan) => {
    if (scan.kind !== 'table-scan') return scan;
    const [filter, ...others] = readersOf(scan);
    const keepsStatistics = segmentsRead(scan).some(
      ({ storage }) => storage.format === 'orc' || storage.format === 'parquet',
    );
    if (filter?.kind !== 'filter' || others.length > 0 || !keepsStatistics) return scan;
    const usable = conjunctsOf(filter.predicate).filter((condition) => searchArguments(condition, scan).length > 0);
    if (usable.every((condition) => isCallOf(condition, 'isnotnull'))) return scan;
    const text = usable.map((condition) => readableText(condition)).join(' and ');
    const isOn = planning.isOn('hive.optimize.index.filter');
    planning.decide(
      {
        topic: 'pushdown',
        choice: isOn ? 'filter pushed into the files' : 'filter not pushed into the files',
        reason: isOn
          ? `the reader skips any stripe or row group whose minimum and maximum rule out ${text}`
          : `hive.optimize.index.filter is off, so the reader never sees ${text} and skips nothing`,
        wouldChange: `SET hive.optimize.index.filter=${!isOn}`,
      },
      { id: scan.id, span: filter.span },
    );
    return isOn ? { ...scan, searchArguments: usable.flatMap((condition) => searchArguments(condition, scan)) } : scan;
  });
}

const OPPOSITES: Partial<Record<ColumnTest['test'], ColumnTest['test']>> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  isnull: 'isnotnull',
  isnotnull: 'isnull',
};

/** Tests that every row passes if the condition holds for it, or with `isNegated`, if it fails. */
function searchArguments(condition: Expression, scan: TableScan, isNegated = false): SearchArgument[] {
  const on = (column: Column, stated: ColumnTest['test'], values: readonly string[]): SearchArgument[] => {
    const source = scan.columns.find(({ id }) => id === column.id)?.source;
    const test = isNegated ? OPPOSITES[stated] : stated;
    return source?.kind === 'data' && test ? [{ column: source.position, test, values }] : [];
  };
  // Under a NOT, AND and OR change places.
  const joined = (connective: string, parts: SearchArgument[][]): SearchArgument[] => {
    if (connective === (isNegated ? 'or' : 'and')) return parts.flat();
    return parts.every((tests) => tests.length > 0) ? [{ anyOf: parts }] : [];
  };
  const comparison = comparisonIn(condition);
  if (comparison) return on(comparison.column, comparison.test, [comparison.value]);
  if (condition.kind !== 'call') return [];
  const { name, args } = condition;
  if (name === 'not') return args.flatMap((part) => searchArguments(part, scan, !isNegated));
  if (name === 'and' || name === 'or')
    return joined(
      name,
      args.map((part) => searchArguments(part, scan, isNegated)),
    );
  const [subject, ...rest] = args;
  const values = rest.map(constantText);
  if (subject?.kind !== 'column' || !isComplete(values)) return [];
  if (name === 'between')
    return joined('and', [on(subject, '>=', values.slice(0, 1)), on(subject, '<=', values.slice(1))]);
  return name === 'in' || name === 'isnull' || name === 'isnotnull' ? on(subject, name, values) : [];
}

/** Says what column pruning saves, which depends on how the table is stored. */
export function explainColumnsRead(graph: Graph, planning: Planning): Graph {
  for (const scan of operatorsUnder(graph)) {
    if (scan.kind !== 'table-scan') continue;
    const { table } = scan;
    const used = scan.columns.filter(({ source }) => source.kind === 'data').length;
    if (used === table.columns.length) continue;
    const isColumnar = table.storage.format !== 'textfile' && table.storage.format !== 'sequencefile';
    const format = table.storage.format.toUpperCase();
    planning.decide(
      {
        topic: 'columns',
        choice: `${used} of ${counted(table.columns.length, 'column')} used`,
        reason: isColumnar
          ? `${table.name} is stored as ${format}, column by column, so the others are not read at all`
          : `${table.name} is stored as ${format}, row by row, so the others are read and then dropped`,
        wouldChange: isColumnar ? 'SELECT * reads them all' : 'STORED AS ORC or PARQUET would leave them unread',
      },
      scan,
    );
  }
  return graph;
}
