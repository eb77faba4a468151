import { HiveError } from '../../hive/errors.ts';
import type { Span } from '../../hive/span.ts';
import { quoteName } from '../../hiveql/keywords.ts';
import { parse } from '../../hiveql/parse.ts';
import { relocated } from '../../hiveql/syntax/names.ts';
import type { QuerySyntax, TableSource } from '../../hiveql/syntax/queries.ts';
import { qualifiedName } from '../../warehouse/metastore.ts';
import type { View, ViewDefinition } from '../../warehouse/state.ts';
import { aliased } from './derived.ts';
import type { Environment, Rows } from './environment.ts';
import { analyzeRows } from './queries.ts';
import { scanOf } from './scans.ts';
import { findTable } from './tables.ts';

/** A view or WITH table is opened anew each time that it is named, so a short chain of them can name millions. */
const MAX_SOURCES = 1000;
const MAX_OPENING_DEPTH = 32;

/** A name in FROM: a WITH table, a view or a stored table. */
export function namedSource(source: TableSource, environment: Environment, allowsRepeats: boolean): Rows {
  const { ledger, withClauses, rewrites } = environment;
  const { span } = source.table;
  if (++ledger.sourcesOpened > MAX_SOURCES)
    throw new HiveError(`The query reads more than ${MAX_SOURCES} tables, counting those inside views`, { span });
  if (environment.opening.length > MAX_OPENING_DEPTH)
    throw new HiveError(`Views and WITH tables are nested more than ${MAX_OPENING_DEPTH} deep`, { span });

  const alias = (source.alias ?? source.table).name;
  const common = commonTableRows(source, environment);
  if (common) return aliased(common, { name: alias, span }, environment, allowsRepeats);

  const table = findTable(
    source.table,
    environment,
    withClauses.flat().map(({ name }) => name.name),
  );
  ledger.reads.push(table);
  rewrites?.set(span.start, { span, text: `${quoteName(table.database)}.${quoteName(table.name)}` });
  if (table.kind !== 'view') return scanOf(table, alias, source, environment);
  noteIgnoredSample(source, environment);
  const names = table.columns.map(({ name }) => name);
  return aliased(viewRows(table, span, environment), { name: alias, span }, environment, true, names);
}

/** The query that a view keeps, with every span in it pointing at `span`, since its text is not in the statement. */
export function viewQuery({ expandedText }: ViewDefinition, span: Span): QuerySyntax {
  const { statement } = parse(expandedText);
  const query = statement.kind === 'query' ? statement.outputs[0]?.query : undefined;
  if (!query || query.kind === 'values') throw new HiveError('The text of the view is not a query', { span });
  return relocated(query, span);
}

function commonTableRows(source: TableSource, environment: Environment): Rows | undefined {
  const { name, database, span } = source.table;
  const { withClauses, opening } = environment;
  const level = withClauses.findLastIndex((tables) => tables.some((table) => table.name.name === name));
  const table = withClauses[level]?.find((each) => each.name.name === name);
  if (!table || database !== undefined) return undefined;
  if (opening.includes(table)) {
    throw new HiveError(`Recursive cte ${name} detected`, {
      span,
      hint: `A WITH table cannot read itself. To read a stored table of the same name, write ${environment.currentDatabase}.${name}.`,
    });
  }
  noteIgnoredSample(source, environment);
  const inside = { ...environment, withClauses: withClauses.slice(0, level + 1), opening: [...opening, table] };
  return analyzeRows(table.query, inside);
}

function viewRows(view: View, span: Span, environment: Environment): Rows {
  const { ledger, opening } = environment;
  if (opening.includes(view)) throw new HiveError(`Recursive view ${qualifiedName(view)} detected`, { span });
  const reads: string[] = [];
  ledger.views.push({ database: view.database, name: view.name, text: view.originalText, span, reads });
  const [firstRead, firstView] = [ledger.reads.length, ledger.views.length];
  try {
    const inside = { ...environment, text: view.expandedText, withClauses: [], opening: [...opening, view] };
    const rows = analyzeRows(viewQuery(view, span), { ...inside, rewrites: undefined });
    const deeper = ledger.views.slice(firstView).flatMap((inner) => inner.reads);
    const reached = ledger.reads.slice(firstRead).map(({ name }) => name);
    reads.push(...new Set(withoutEach(reached, deeper)));
    return rows;
  } catch (error) {
    if (!(error instanceof HiveError) || opening.length > 0) throw error;
    throw new HiveError(`${error.message} in definition of VIEW ${view.name}`, {
      code: error.code ?? undefined,
      span,
      hint: `A view keeps only the text of its query, which no longer runs. Bring back what it reads, or replace it. ${error.hint ?? ''}`.trimEnd(),
    });
  }
}

/** Takes one occurrence away for each of `removed`. */
function withoutEach(names: readonly string[], removed: readonly string[]): string[] {
  return removed.reduce((rest, name) => rest.toSpliced(rest.lastIndexOf(name), 1), [...names]);
}

function noteIgnoredSample({ sample, table }: TableSource, { ledger }: Environment): void {
  if (!sample) return;
  ledger.notes.push({
    topic: 'sample-of-view',
    text: `${table.name} has no files of its own, so Hive ignores TABLESAMPLE and gives every row. Sample the table under it.`,
  });
}
