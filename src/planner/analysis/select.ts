import { HiveError } from '../../hive/errors.ts';
import type { ExpressionSyntax } from '../../hiveql/syntax/expressions.ts';
import type { SelectSyntax } from '../../hiveql/syntax/queries.ts';
import { aggregatesIn } from './aggregate-calls.ts';
import { distinctRows } from './building.ts';
import type { Environment, Rows } from './environment.ts';
import { findParts } from './expressions.ts';
import { restricted } from './filters.ts';
import { grouped } from './grouping.ts';
import { checkStandsAlone, selectedGenerator, selectGenerated } from './lateral-views.ts';
import { ordered } from './ordering.ts';
import { groupByPositions, orderByPositions } from './positions.ts';
import { type Binding, type Scope, syntaxKey } from './scope.ts';
import { project, type Selected, selectList } from './select-list.ts';
import { analyzeSource } from './sources.ts';
import { isWindowCall, windowed } from './windows.ts';

/** Where a query stands in its statement. */
export interface QueryPlace {
  /** True where its rows go straight to the client. */
  readonly isOutermost?: boolean;
  /** For a subquery in WHERE or HAVING, the names of the query around it. */
  readonly outer?: Scope;
}

/** One SELECT, clause by clause in the order that they take effect. */
export function analyzeSelect(block: SelectSyntax, environment: Environment, { isOutermost, outer }: QueryPlace): Rows {
  const written = block.select.items.map(({ expression }) => expression);
  const aggregates = aggregatesIn(block, environment);
  const windows = written.flatMap((item) => findParts(item, isWindowCall));
  const generator = selectedGenerator(block, environment);
  const selectAliases = block.select.items.flatMap(({ aliases }) => aliases.map(({ name }) => name));
  const inClause = ({ relation, scope }: Rows, more: Partial<Scope>): Rows => ({
    relation,
    scope: { ...scope, selectAliases, clause: undefined, outer: undefined, ...more },
  });

  const reader = { hints: block.hints, allowsRepeats: isOutermost === true && isPlainStar(block) };
  let rows = block.from ? analyzeSource(block.from, reader, environment) : oneEmptyRow();
  if (block.where) rows = restricted(inClause(rows, { clause: 'where', outer }), block.where, environment);
  const list = generator ? [] : selectList(block, rows.scope, environment);

  if (block.distinct && block.groupBy) {
    const hint = 'GROUP BY already gives each group once, so DISTINCT can usually go.';
    throw new HiveError('SELECT DISTINCT and GROUP BY can not be in the same query', {
      span: block.groupBy.span,
      hint,
    });
  }
  if (block.distinct) checkStarIsAlone(written);
  if (block.groupBy) {
    const groupBy = groupByPositions(block.groupBy, written, environment.settings);
    rows = grouped(inClause(rows, { clause: 'group-by' }), groupBy, aggregates, environment);
  } else if (block.distinct && windows.length === 0) {
    const keys = { items: list.map(({ syntax }) => syntax), span: block.select.span };
    rows = grouped(inClause(rows, {}), keys, aggregates, environment);
  } else if (block.having) {
    const hint = 'To filter rows use WHERE. To filter a total, put the query in a subquery and filter that.';
    throw new HiveError('HAVING specified without GROUP BY', { span: block.having.span, hint });
  } else if (aggregates.length > 0) {
    rows = grouped(inClause(rows, {}), { items: [], span: block.select.span }, aggregates, environment);
  }
  if (block.having) rows = restricted(inClause(withAliases(rows, list), { outer }), block.having, environment);

  rows = windowed(inClause(rows, {}), windows, block, environment);
  if (generator) checkStandsAlone(generator, block);
  rows = generator ? selectGenerated(rows, generator, environment) : project(rows, list, block, environment);
  if (block.distinct && windows.length > 0)
    rows = { ...rows, relation: distinctRows(rows.relation, block.select.span) };
  // Hive 2.3 overlooks positions after SELECT DISTINCT, so there ORDER BY 1 sorts by a constant.
  return ordered(rows, block.distinct ? block : orderByPositions(block, written, environment.settings), environment);
}

function oneEmptyRow(): Rows {
  return { relation: { kind: 'values', columns: [], rows: [[]] }, scope: { bindings: [] } };
}

function isPlainStar({ select, from, groupBy, orderBy, sortBy, clusterBy, distributeBy }: SelectSyntax): boolean {
  const isBare = !(groupBy ?? orderBy ?? sortBy ?? clusterBy ?? distributeBy);
  return isBare && from?.kind !== 'join' && select.items.every(({ expression }) => expression.kind === 'star');
}

function checkStarIsAlone(written: readonly ExpressionSyntax[]): void {
  const star = written.find(({ kind }) => kind === 'star');
  if (!star || written.length === 1) return;
  const hint = 'After DISTINCT, Hive 2.3 takes * only by itself. Name the columns, or use a subquery.';
  throw new HiveError('* is not supported in current context', { span: star.span, hint });
}

/** HAVING may use the alias of an item that is exactly a key or an aggregate, but not of `round(avg(x))`. */
function withAliases({ relation, scope }: Rows, list: readonly Selected[]): Rows {
  const aliases = list.flatMap(({ syntax, name, hasAlias }): Binding[] => {
    const column = scope.computed?.get(syntaxKey(syntax));
    return hasAlias && name && column?.kind === 'column' ? [{ name, column, access: 'hidden' }] : [];
  });
  return { relation, scope: { ...scope, bindings: [...scope.bindings, ...aliases] } };
}
