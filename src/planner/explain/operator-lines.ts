import type { SearchArgument } from '../../formats/format.ts';
import { type Column, columnRef, type Expression, type SortKey, type WindowFrame } from '../../hive/expression.ts';
import { aggregateText, expressionText, type NameOf } from '../../hive/expression-text.ts';
import { type Settings, settingFlag, settingText } from '../../hive/settings.ts';
import { typeName } from '../../hive/types.ts';
import { expressionsOf, isSame } from '../expressions.ts';
import {
  type FileSink,
  type GroupByOperator,
  inputsOf,
  type JoinOperator,
  type MapJoinOperator,
  type Operator,
  type ReduceSink,
  type TableScan,
  type WindowOperator,
} from '../operators.ts';
import type { JoinType } from '../relations.ts';
import type { Estimate } from './estimates.ts';
import type { Outline } from './outline.ts';
import { targetLines } from './storage.ts';

export interface Explaining {
  readonly extended: boolean;
  readonly settings: Settings;
  readonly estimateOf: (operator: Operator) => Estimate;
}

const JOIN_NAMES: Readonly<Record<JoinType, string>> = {
  inner: 'Inner Join ',
  left: 'Left Outer Join',
  right: 'Right Outer Join',
  full: 'Outer Join ',
  semi: 'Left Semi Join ',
};

/** Only a scan's columns have names in Hive's plans. After that they are numbered, and a shuffle splits them in two. */
function namesFrom(operator: Operator): NameOf {
  if (operator.kind === 'table-scan') return ({ name }) => name;
  if (operator.kind === 'filter' || operator.kind === 'limit') return namesFrom(operator.input);
  const numbered = (columns: readonly Column[], column: Column): string => {
    const position = columns.findIndex(({ id }) => id === column.id);
    return position < 0 ? column.name : `_col${position}`;
  };
  if (operator.kind !== 'reduce-sink') return (column) => numbered(operator.columns, column);
  return (column) => {
    const key = operator.keys.findIndex(({ expression }) => isSame(expression, columnRef(column)));
    return key >= 0 ? `KEY._col${key}` : `VALUE.${numbered(valuesOf(operator), column)}`;
  };
}

function valuesOf({ columns, keys }: ReduceSink): Column[] {
  return columns.filter((column) => !keys.some(({ expression }) => isSame(expression, columnRef(column))));
}

function typedList(expressions: readonly Expression[], input: Operator): string {
  const nameOf = namesFrom(input);
  return expressions
    .map((expression) => `${expressionText(expression, nameOf)} (type: ${typeName(expression.type)})`)
    .join(', ');
}

/** A line such as `keys: a, b`, or nothing when there are none. */
function field(label: string, text: string): string | false {
  return text !== '' && `${label}: ${text}`;
}

/** An operator's title, and the lines under it. */
export function operatorLines(
  operator: Operator | FileSink,
  explaining: Explaining,
): [title: string, details: Outline] {
  const { rows, size } = explaining.estimateOf(operator.kind === 'file-sink' ? operator.input : operator);
  const statistics = `Statistics: Num rows: ${rows} Data size: ${size} Basic stats: ${size > 0 ? 'COMPLETE' : 'NONE'} Column stats: NONE`;
  const outputs =
    operator.kind !== 'file-sink' &&
    field('outputColumnNames', operator.columns.map((_, at) => `_col${at}`).join(', '));
  switch (operator.kind) {
    case 'table-scan':
      return ['TableScan', [...scanLines(operator), statistics]];
    case 'stage-scan':
      return ['TableScan', []];
    case 'values-scan':
      return [
        'TableScan',
        [`alias: ${operator.columns.length > 0 ? 'values__tmp__table__1' : '_dummy_table'}`, statistics],
      ];
    case 'filter':
      return ['Filter Operator', [field('predicate', typedList([operator.predicate], operator.input)), statistics]];
    case 'select':
      return [
        'Select Operator',
        [field('expressions', typedList(expressionsOf(operator.columns), operator.input)), outputs, statistics],
      ];
    case 'lateral-view':
      return [
        'UDTF Operator',
        [
          field('expressions', typedList(operator.call.args, operator.input)),
          `function name: ${operator.call.name}`,
          operator.outer && 'outer lateral view: true',
          outputs,
          statistics,
        ],
      ];
    case 'group-by':
      return ['Group By Operator', [...groupByLines(operator), outputs, statistics]];
    case 'union':
      return ['Union', [statistics]];
    case 'limit':
      return [
        'Limit',
        [`Number of rows: ${operator.count}`, operator.offset > 0 && `Offset of rows: ${operator.offset}`, statistics],
      ];
    case 'reduce-sink':
      return ['Reduce Output Operator', reduceSinkLines(operator, statistics, explaining)];
    case 'join':
      return ['Join Operator', [...conditionLines(operator), ...keyLines(operator), outputs, statistics]];
    case 'map-join': {
      const isBucketed = operator.strategy === 'bucket-map';
      const details = [
        ...conditionLines(operator),
        ...keyLines(operator),
        outputs,
        explaining.extended && `Position of Big Table: ${operator.streamed}`,
        statistics,
        explaining.extended && isBucketed && 'BucketMapJoin: true',
      ];
      return [
        operator.strategy === 'sort-merge-bucket' ? 'Sorted Merge Bucket Map Join Operator' : 'Map Join Operator',
        details,
      ];
    }
    case 'window':
      return ['PTF Operator', [...windowLines(operator), outputs, statistics]];
    case 'file-sink': {
      const isCompressed =
        operator.target.kind !== 'next-stage' && settingFlag(explaining.settings, 'hive.exec.compress.output');
      return ['File Output Operator', [`compressed: ${isCompressed}`, statistics, ...targetLines(operator.target)]];
    }
  }
}

function scanLines({ alias, table, sample, searchArguments }: TableScan): Outline {
  const allText = (tests: readonly SearchArgument[]): string => tests.map(testText).join(' and ');
  const testText = (each: SearchArgument): string =>
    'anyOf' in each
      ? `(${each.anyOf.map(allText).join(' or ')})`
      : `(${[table.columns[each.column]?.name, each.test, each.values.join(', ')].join(' ').trim()})`;
  return [
    `alias: ${alias}`,
    field('filterExpr', allText(searchArguments)),
    sample?.kind === 'rows' && `Row Limit Per Split: ${sample.amount}`,
  ];
}

function groupByLines({ input, mode, keys, aggregates, groupingSets, byRuns }: GroupByOperator): Outline {
  const nameOf = namesFrom(input);
  const takesRows = mode === 'hash' || mode === 'partial1' || mode === 'complete';
  const calls = aggregates.map((column) =>
    takesRows || (column.call.distinct && mode !== 'final')
      ? aggregateText(column.call, nameOf)
      : `${column.call.name}(${nameOf(column)})`,
  );
  const keyTexts = [typedList(expressionsOf(keys), input), ...(groupingSets ? ['0 (type: int)'] : [])];
  return [
    field('aggregations', calls.join(', ')),
    byRuns && 'bucketGroup: true',
    field('keys', keyTexts.join(', ')),
    `mode: ${mode}`,
  ];
}

function reduceSinkLines(sink: ReduceSink, statistics: string, { extended, settings }: Explaining): Outline {
  const { input, keys, partitionBy, top } = sink;
  return [
    field('key expressions', typedList(expressionsOf(keys), input)),
    extended && `null sort order: ${keys.map(({ nullsFirst }) => (nullsFirst ? 'a' : 'z')).join('')}`,
    `sort order: ${keys.map(({ descending }) => (descending ? '-' : '+')).join('')}`,
    field('Map-reduce partition columns', typedList(partitionBy, input)),
    statistics,
    extended && top && `TopN: ${top.count}`,
    top && `TopN Hash Memory Usage: ${settingText(settings, 'hive.limit.pushdown.memory.usage')}`,
    field('value expressions', typedList(valuesOf(sink).map(columnRef), input)),
  ];
}

/** For each input of a join, the operator that its columns are named after. */
function sidesOf(join: JoinOperator | MapJoinOperator): Operator[] {
  return inputsOf(join).map((input) => (input.kind === 'reduce-sink' ? input.input : input));
}

function conditionLines(join: JoinOperator | MapJoinOperator): Outline {
  const residuals = join.steps.flatMap(({ residual }) => (residual ? `{${expressionText(residual)}}` : []));
  return [
    'condition map:',
    join.steps.map(({ type }, at) => `   ${JOIN_NAMES[type]}0 to ${at + 1}`),
    field('residual filter predicates', residuals.join(' ')),
  ];
}

export function keyLines(join: JoinOperator | MapJoinOperator): Outline {
  const keys = [
    join.steps[0]?.keys.map(({ left }) => left),
    ...join.steps.map((step) => step.keys.map(({ right }) => right)),
  ];
  return ['keys:', sidesOf(join).map((side, at) => `${at} ${typedList(keys[at] ?? [], side)}`)];
}

function windowLines({ input, partitionBy, orderBy, functions }: WindowOperator): Outline {
  const nameOf = namesFrom(input);
  const texts = (expressions: readonly Expression[]): string =>
    expressions.map((each) => expressionText(each, nameOf)).join(', ');
  const order = ({ expression, descending, nullsFirst }: SortKey): string =>
    `${texts([expression])} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
  const definitions = functions.flatMap(
    ({ call, frame }, at): Outline => [
      'window function definition',
      [
        `alias: ${call.name}_window_${at}`,
        field('arguments', texts(call.args)),
        `name: ${call.name}`,
        `window frame: ${frameText(frame)}`,
      ],
    ],
  );
  const windowing = [
    'name: windowingtablefunction',
    field('order by', orderBy.map(order).join(', ')),
    `partition by: ${texts(partitionBy) || 0}`,
    'window functions:',
    [definitions],
  ];
  return ['Function definitions:', [['Windowing table definition', windowing]]];
}

function frameText({ start, end }: WindowFrame): string {
  const bound = (offset: number | null, unbounded: string): string => {
    if (offset === null) return `${unbounded}(MAX)`;
    return offset === 0 ? 'CURRENT' : `${offset < 0 ? 'PRECEDING' : 'FOLLOWING'}(${Math.abs(offset)})`;
  };
  return `${bound(start, 'PRECEDING')}~${bound(end, 'FOLLOWING')}`;
}
