import { firstRepeat } from '../../common/lists.ts';
import { aggregateCall, call, tableFunctionCall } from '../../hive/calls.ts';
import { commonType, convert } from '../../hive/conversion.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Column, columnRef, type Expression } from '../../hive/expression.ts';
import { intConstant, stringConstant } from '../../hive/literals.ts';
import type { Span } from '../../hive/span.ts';
import { type HiveType, INT, isSameType, STRING, typeName } from '../../hive/types.ts';
import type { ExpressionSyntax } from '../../hiveql/syntax/expressions.ts';
import type { SelectItem, SetOperand, SetOperation } from '../../hiveql/syntax/queries.ts';
import { passedOn } from '../expressions.ts';
import { type Aggregated, columnsOf, type Relation, type Union } from '../relations.ts';
import { distinctRows, filtered } from './building.ts';
import { repeatedName } from './derived.ts';
import type { Environment, Ledger, Rows } from './environment.ts';
import { ordered } from './ordering.ts';
import { orderByPositions } from './positions.ts';
import { analyzeRows } from './queries.ts';
import { bindingsFor } from './scope.ts';
import type { QueryPlace } from './select.ts';
import { syntaxFor } from './stars.ts';

export function analyzeSetOperation(syntax: SetOperation, environment: Environment, place: QueryPlace): Rows {
  const { ledger, settings } = environment;
  const first = analyzeRows(syntax.first, environment, syntax.rest.length === 0 ? place : {});
  const allowsRepeats = place.isOutermost === true && isReadAsPlainStar(syntax, first.relation);
  let { relation } = first;
  for (const operand of syntax.rest) {
    const right = analyzeRows(operand.query, environment).relation;
    if (!allowsRepeats) checkNamesDiffer(right, operand.query.span);
    if (operand.operator !== 'union') relation = compared(relation, right, operand, ledger);
    else if (operand.all) relation = unionAll(relation, right, operand.span, ledger);
    else relation = distinctRows(unionAll(relation, right, operand.span, ledger), operand.span);
  }
  const bindings = bindingsFor(columnsOf(relation), madeUpAlias(syntax));
  const scope = syntax.rest.length === 0 ? first.scope : { bindings };
  const selected: ExpressionSyntax[] =
    syntax.rest.length > 0 && isReadAsStar(syntax, first.relation)
      ? [{ kind: 'star', span: syntax.span }]
      : bindings.map(({ name, column }) => syntaxFor({ name, column }, syntax));
  // The made-up alias cannot be typed, so it must stay out of a view's text.
  return ordered({ relation, scope }, orderByPositions(syntax, selected, settings), {
    ...environment,
    rewrites: undefined,
  });
}

function isReadAsPlainStar(syntax: SetOperation, first: Relation): boolean {
  const { rest, orderBy, sortBy, clusterBy, distributeBy } = syntax;
  const isPlain = !(orderBy ?? sortBy ?? clusterBy ?? distributeBy) && rest.every(({ all }) => all);
  return isPlain && isReadAsStar(syntax, first);
}

/** Hive reads a union through a SELECT of the first part's names, or through `*` where it cannot name them all. */
function isReadAsStar(syntax: SetOperation, first: Relation): boolean {
  const items = syntax.first.kind === 'select' ? syntax.first.select.items : [];
  const isNamed = ({ aliases, expression: { kind } }: SelectItem): boolean =>
    aliases.length > 0 || kind === 'reference' || kind === 'member';
  return !items.every(isNamed) || repeatedNameIn(first) !== undefined;
}

function repeatedNameIn(relation: Relation): string | undefined {
  return firstRepeat(columnsOf(relation), ({ name }) => name)?.name;
}

/** The names of a later SELECT are never used, but Hive still refuses two that are alike. */
function checkNamesDiffer(relation: Relation, span: Span): void {
  const repeated = repeatedNameIn(relation);
  if (repeated) throw repeatedName(repeated, { name: 'this part of the union', span });
}

/** Hive wraps each step in a subquery, and the last one's alias shows in the headers. */
function madeUpAlias({ rest, orderBy, sortBy, clusterBy, distributeBy, limit }: SetOperation): string {
  const steps = rest.filter(({ all }, at) => !all || at === rest.length - 1).length;
  return `_u${steps + ((orderBy ?? sortBy ?? clusterBy ?? distributeBy ?? limit) ? 1 : 0)}`;
}

function unionAll(left: Relation, right: Relation, span: Span, ledger: Ledger): Union {
  const columns = commonColumns(columnsOf(left), columnsOf(right), span).map(({ name, type }) =>
    ledger.column(name, type),
  );
  const fits = (input: Relation): boolean =>
    columnsOf(input).every(({ type }, at) => isSameType(type, columns[at]?.type ?? type));
  const fitted = (input: Relation): Relation[] => {
    if (fits(input)) return input.kind === 'union' ? [...input.inputs] : [input];
    const named = columnsOf(input).map((column, at) => ({
      name: column.name,
      expression: convert(columnRef(column), columns[at]?.type ?? column.type),
    }));
    return [{ kind: 'select', input, columns: ledger.projected(named), span }];
  };
  return { kind: 'union', inputs: [...fitted(left), ...fitted(right)], columns, span };
}

function commonColumns(
  left: readonly Column[],
  right: readonly Column[],
  span: Span,
): { name: string; type: HiveType }[] {
  const mismatch = 'Schema of both sides of union should match';
  if (left.length !== right.length)
    throw new HiveError(`${mismatch}: the first has ${left.length} columns and the second ${right.length}`, { span });
  return left.map(({ name, type }, at) => {
    const other = right[at]?.type ?? type;
    const common = commonType(type, other, 'union');
    if (common) return { name, type: common };
    throw new HiveError(
      `${mismatch}: Column ${name} is of type ${typeName(type)} on first table and type ${typeName(other)} on second table`,
      { span, hint: 'Columns pair up by position, not by name. Reorder them, or CAST one.' },
    );
  });
}

/** INTERSECT and EXCEPT mark each row with its side, and count the copies of a row on each. */
function compared(left: Relation, right: Relation, { operator, all, span }: SetOperand, ledger: Ledger): Relation {
  commonColumns(columnsOf(left), columnsOf(right), span);
  const marked = (input: Relation, isLeft: boolean): Relation => {
    const marks = [
      ledger.computed('in_left', intConstant(+isLeft)),
      ledger.computed('in_right', intConstant(+!isLeft)),
    ];
    return { kind: 'select', input, columns: [...columnsOf(input).map(passedOn), ...marks], span };
  };
  const input = unionAll(marked(left, true), marked(right, false), span, ledger);
  const keys = input.columns.slice(0, -2).map(passedOn);
  const aggregates = input.columns.slice(-2).map((mark): Aggregated => {
    const sum = aggregateCall('sum', [columnRef(mark)], false);
    return { ...ledger.column(`sum(${mark.name})`, sum.type), call: sum };
  });
  const counts = aggregates.map(columnRef);
  const copies = call(operator === 'intersect' ? 'least' : '-', counts);
  const tests =
    operator === 'except' && !all
      ? counts.slice(1).map((count) => call('=', [count, intConstant(0)]))
      : [call('>', [copies, intConstant(0)])];
  const kept = filtered({ kind: 'aggregate', input, keys, aggregates, span }, tests, span);
  return { kind: 'select', input: all ? repeated(kept, copies, span, ledger) : kept, columns: keys, span };
}

/** Each row `copies` times: n - 1 spaces split into n parts. */
function repeated(input: Relation, copies: Expression, span: Span, ledger: Ledger): Relation {
  const spaces = call('space', [convert(call('-', [copies, intConstant(1)]), INT)]);
  const explode = tableFunctionCall('explode', [call('split', [spaces, stringConstant(' ')])]);
  return { kind: 'lateral-view', input, call: explode, generated: [ledger.column('copy', STRING)], outer: false, span };
}
