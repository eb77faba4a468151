import { columnsIn, type Expression } from '../hive/expression.ts';
import { expressionsOf, hasColumn, inlined, passedOn } from './expressions.ts';
import { type FileSink, type Operator, operatorsUnder } from './operators.ts';

function belowSelects(operator: Operator): Operator {
  return operator.kind === 'select' ? belowSelects(operator.input) : operator;
}

/**
 * Whether Hive has a Select Operator between `reader` and what `input` selects from. The plans here have selects that
 * only drop or rename columns, and lack those that change nothing, while Hive goes by its own names for the columns.
 */
export function hasSelectInHive(reader: Operator, input: Operator): boolean {
  const values = selected(input);
  const below = belowSelects(input);
  if (values.some(({ kind }) => kind !== 'column')) return true;
  if (reader.kind === 'group-by' && below.kind === 'reduce-sink') return false;
  if (below.kind === 'reduce-sink') return reader.kind !== 'join';
  if (reader.kind === 'filter' || reader.kind === 'lateral-view') return false;
  const origin = belowFilters(below);
  if (reader.kind === 'map-join') {
    if (origin.kind === 'lateral-view') return true;
    // A table is joined as it is, and a subquery through its SELECT.
    return origin.kind === 'table-scan' && reader.aliases[reader.streamed] !== origin.alias;
  }
  const numbered = numberedColumns(origin);
  const isJoined = origin.kind === 'join' || origin.kind === 'map-join';
  const isInPlace = values.every((value, at) => value.kind === 'column' && value.id === numbered[at]);
  const tested = below.kind === 'filter' ? columnsIn(below.predicate) : [];
  const dropsColumns = isJoined
    ? !tested.every((column) => hasColumn(values.flatMap(columnsIn), column))
    : values.length !== numbered.length;
  return numbered.length === 0 || !isInPlace || dropsColumns;
}

/** Hive cannot prune the columns of a GROUP BY, so it puts a select before a HAVING that leaves some of them unused. */
export function hasSelectBeforeHaving(having: Operator, readers: readonly (Operator | FileSink)[]): boolean {
  if (having.kind !== 'filter' || belowSelects(having.input).kind !== 'group-by') return false;
  const read = readers.flatMap((reader) => (reader.kind === 'select' ? reader.columns : having.columns.map(passedOn)));
  const used = [having.predicate, ...expressionsOf(read)].flatMap(columnsIn);
  const grouped = belowSelects(having.input).columns;
  return having.columns.length < grouped.length || !having.columns.every((column) => hasColumn(used, column));
}

function belowFilters(operator: Operator): Operator {
  return operator.kind === 'filter' ? belowFilters(belowSelects(operator.input)) : operator;
}

function selected(operator: Operator): Expression[] {
  let values = operator.columns.map((column) => passedOn(column).expression);
  for (let select = operator; select.kind === 'select'; select = select.input) {
    const { columns } = select;
    values = values.map((value) => inlined(value, columns) ?? value);
  }
  return values;
}

/** The ids of the columns that Hive calls `_col0`, `_col1`… A join numbers all the columns of its first table. */
function numberedColumns(operator: Operator): (number | undefined)[] {
  if (['group-by', 'limit', 'union'].includes(operator.kind)) return operator.columns.map(({ id }) => id);
  const [first] = operator.kind === 'join' || operator.kind === 'map-join' ? operatorsUnder([operator]) : [];
  if (first?.kind !== 'table-scan') return [];
  return first.table.columns.map(
    (_, at) => first.columns.find(({ source }) => source.kind === 'data' && source.position === at)?.id,
  );
}
