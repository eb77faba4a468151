import { firstRepeat, uniqueBy } from '../../common/lists.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { Note } from '../../hive/notes.ts';
import { settingFlag } from '../../hive/settings.ts';
import type { OutputSyntax, QueryStatement, QuerySyntax } from '../../hiveql/syntax/queries.ts';
import { partitionName, qualifiedName } from '../../warehouse/metastore.ts';
import type { Table, TableColumn } from '../../warehouse/state.ts';
import { columnsOf, type Destination, type Query, type QueryOutput, type Relation } from '../relations.ts';
import type { AnalysisContext } from './context.ts';
import { type Environment, environmentFor, type Rewrites } from './environment.ts';
import { checkNamesPartition, fittedTo, needsConversion, tableDestination } from './inserts.ts';
import { analyzeRows } from './queries.ts';
import { type Scope, visibleBindings } from './scope.ts';
import { storageFrom, warehousePath } from './storage.ts';
import { valuesTable } from './values.ts';

export type { AnalysisContext, Macro } from './context.ts';
export { defineMacro } from './macros.ts';

export interface ExpandedView {
  readonly expandedText: string;
  readonly columns: readonly TableColumn[];
  /** Every table and view that the query reaches, through other views too. */
  readonly reads: readonly Table[];
  readonly notes: readonly Note[];
}

/** Gives a SELECT, an INSERT or a multi-insert its meaning, or refuses it as Hive would. */
export function analyzeQuery(syntax: QueryStatement, context: AnalysisContext): { query: Query; notes: Note[] } {
  const shared = syntax.sharedFrom && { syntax: syntax.sharedFrom };
  const environment: Environment = { ...environmentFor(context), shared };
  const analyzed = syntax.outputs.map((output) => analyzeOutput(output, environment));
  const outputs = analyzed.map(({ relation, destination, span }) => ({ relation, destination, span }));
  checkDestinationsDiffer(outputs);
  const { ledger } = environment;
  const query: Query = {
    outputs,
    source: environment.shared?.rows?.relation,
    headers: analyzed.at(-1)?.headers ?? [],
    views: uniqueBy(ledger.views, (view) => `${qualifiedName(view)} ${view.span?.start}`),
    nextColumnId: ledger.nextColumnId,
  };
  return { query, notes: ledger.notes };
}

/** Checks a view's query, and spells out every table, column and `*` in its text. */
export function expandView(syntax: QuerySyntax, context: AnalysisContext): ExpandedView {
  const rewrites: Rewrites = new Map();
  const environment = { ...environmentFor(context), rewrites };
  const { relation } = analyzeRows(syntax, environment);
  let expandedText = '';
  let copied = syntax.span.start;
  for (const { span, text } of [...rewrites.values()].sort((a, b) => a.span.start - b.span.start)) {
    if (span.start === span.end) continue;
    expandedText += context.text.slice(copied, span.start) + text;
    copied = span.end;
  }
  expandedText += context.text.slice(copied, syntax.span.end);
  const { reads, notes } = environment.ledger;
  return { expandedText, columns: columnsOf(relation).map(({ name, type }) => ({ name, type })), reads, notes };
}

function analyzeOutput(
  { target, query }: OutputSyntax,
  environment: Environment,
): QueryOutput & Pick<Query, 'headers'> {
  const rows = (): Pick<Query, 'headers'> & { relation: Relation } => {
    if (query.kind === 'values') return { relation: valuesTable(query, environment), headers: [] };
    const { relation, scope } = analyzeRows(query, environment, { isOutermost: target === undefined });
    return { relation, headers: headersOf(scope, environment) };
  };
  if (!target) return { ...rows(), destination: { kind: 'client' } };
  const { span } = target;
  if (target.kind === 'directory') {
    const { local } = target;
    const path = local ? target.path.value : warehousePath(target.path);
    return { ...rows(), destination: { kind: 'directory', local, path, storage: storageFrom(target.storage) }, span };
  }
  const destination = tableDestination(target, environment);
  const given = rows();
  checkNamesPartition(destination, target);
  const relation = fittedTo(given.relation, destination, target, environment);
  const keepsNames = query.kind !== 'values' && !target.columns && !needsConversion(given.relation, destination);
  const headers = keepsNames ? given.headers : columnsOf(relation).map((_, at) => `_col${at}`);
  return { relation, headers, destination, span };
}

function headersOf(scope: Scope, { settings }: AnalysisContext): string[] {
  const isQualified = settingFlag(settings, 'hive.resultset.use.unique.column.names');
  return visibleBindings(scope).map(({ qualifier, name, header = name }) =>
    isQualified && qualifier ? `${qualifier}.${name}` : header,
  );
}

function checkDestinationsDiffer(outputs: readonly QueryOutput[]): void {
  const repeated = firstRepeat(outputs, ({ destination }) => placeOf(destination));
  if (!repeated) return;
  throw new HiveError(`The same output cannot be present multiple times: ${placeOf(repeated.destination)}`, {
    code: ERROR_CODES.repeatedOutput,
    span: repeated.span,
  });
}

function placeOf(destination: Destination): string {
  switch (destination.kind) {
    case 'client':
      return 'the screen';
    case 'directory':
      return `${destination.local ? 'file:' : ''}${destination.path}`;
    case 'table':
      return [qualifiedName(destination.table), partitionName(destination.table, destination.staticPartition)]
        .filter(Boolean)
        .join('@');
  }
}
