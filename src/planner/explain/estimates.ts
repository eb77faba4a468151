import { highest, total } from '../../common/lists.ts';
import type { Column, Expression } from '../../hive/expression.ts';
import type { HiveType } from '../../hive/types.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import { inputBytes, segmentsRead } from '../input-files.ts';
import { inputsOf, type Operator, type TableScan } from '../operators.ts';

/** Hive's guess at an operator's output. It is only a guess: no file is opened to make it. */
export interface Estimate {
  readonly rows: number;
  readonly size: number;
}

/** hive.stats.max.variable.length: what Hive takes a string to weigh. */
const STRING_BYTES = 100;
/** hive.stats.list.num.entries and hive.stats.map.num.entries. */
const COLLECTION_ENTRIES = 10;
/** hive.stats.join.factor. */
const JOIN_GROWTH = 1.1;

/** Gives Hive's rules of thumb for when it has no statistics on columns. `written` finds what fed a stage's files. */
export function estimator(
  warehouse: Warehouse,
  written: (sink: number) => Operator | undefined,
): (operator: Operator) => Estimate {
  const known = new Map<Operator, Estimate>();
  const estimateOf = (operator: Operator): Estimate => {
    const found = known.get(operator) ?? estimate(operator, inputsOf(operator).map(estimateOf));
    known.set(operator, found);
    return found;
  };
  const estimate = (operator: Operator, inputs: readonly Estimate[]): Estimate => {
    const input = highest(inputs, ({ rows }) => rows) ?? { rows: 1, size: 0 };
    switch (operator.kind) {
      case 'table-scan':
        return scanEstimate(operator, warehouse);
      case 'stage-scan': {
        const source = written(operator.sink);
        return source ? estimateOf(source) : input;
      }
      case 'values-scan':
        return { rows: 1, size: Math.max(1, total(operator.rows.flat().map((value) => (value ?? '').length + 1))) };
      case 'filter':
        return withRows(input, passing(operator.predicate, input.rows));
      case 'limit':
        return withRows(input, Math.min(input.rows, operator.count));
      case 'lateral-view':
        return withRows(input, input.rows * 2);
      case 'union':
        return { rows: total(inputs.map(({ rows }) => rows)), size: total(inputs.map(({ size }) => size)) };
      case 'group-by':
        if (operator.keys.length === 0) return { rows: 1, size: rowWidth(operator.columns) };
        return withRows(
          input,
          operator.mode === 'hash'
            ? input.rows * (operator.groupingSets?.sets.length ?? 1)
            : Math.floor(input.rows / 2),
        );
      case 'join':
      case 'map-join': {
        if (operator.steps.every(({ keys }) => keys.length === 0)) {
          const rows = inputs.reduce((product, each) => product * each.rows, 1);
          return { rows, size: rows * total(inputs.map((each) => Math.floor(each.size / each.rows))) };
        }
        const growth = JOIN_GROWTH * operator.steps.length;
        return { rows: Math.floor(input.rows * growth), size: Math.floor(input.size * growth) };
      }
      default:
        return input;
    }
  };
  return estimateOf;
}

/** Without a recorded row count, Hive divides the size of the files by the width of only the columns that it needs. */
function scanEstimate(scan: TableScan, warehouse: Warehouse): Estimate {
  const recorded = (name: string): number =>
    total(segmentsRead(scan).map(({ properties }) => Math.max(0, Number(properties.get(name)) || 0)));
  const size = recorded('rawDataSize') || inputBytes(scan, warehouse);
  const width = rowWidth(scan.columns.filter(({ source }) => source.kind === 'data'));
  return { rows: recorded('numRows') || (width > 0 && Math.floor(size / width)) || 1, size };
}

function passing(condition: Expression, rows: number): number {
  if (condition.kind !== 'call') return condition.kind === 'constant' ? rows : Math.floor(rows / 2);
  const { name, args } = condition;
  if (name === 'and') return args.reduce((left, part) => passing(part, left), rows);
  if (name === 'or') return Math.min(rows, total(args.map((part) => passing(part, rows))));
  if (name === '<>' || name === 'isnotnull') return rows;
  if (name === 'between') return Math.floor(rows / 9);
  return Math.floor(rows / (['<', '<=', '>', '>='].includes(name) ? 3 : 2));
}

function withRows(input: Estimate, count: number): Estimate {
  const rows = Math.max(1, count);
  return { rows, size: Math.floor((input.size * rows) / input.rows) };
}

function rowWidth(columns: readonly Column[]): number {
  return total(columns.map(({ type }) => widthOf(type)));
}

function widthOf(type: HiveType): number {
  switch (type.kind) {
    case 'string':
    case 'binary':
      return STRING_BYTES;
    case 'char':
    case 'varchar':
      return type.length;
    case 'bigint':
    case 'double':
      return 8;
    // These three are the sizes of Java objects.
    case 'timestamp':
      return 40;
    case 'date':
      return 56;
    case 'decimal':
      return 112;
    case 'array':
      return COLLECTION_ENTRIES * widthOf(type.element);
    case 'map':
      return COLLECTION_ENTRIES * (widthOf(type.key) + widthOf(type.value));
    case 'struct':
      return total(type.fields.map((field) => widthOf(field.type)));
    case 'uniontype':
      return total(type.members.map(widthOf));
    default:
      return 4;
  }
}
