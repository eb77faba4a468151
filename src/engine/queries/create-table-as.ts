import { convert } from '../../hive/conversion.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { columnRef } from '../../hive/expression.ts';
import type { CreateTable } from '../../hiveql/syntax/definitions.ts';
import { asStatement, type QuerySyntax } from '../../hiveql/syntax/queries.ts';
import { columnsOf, type Query } from '../../planner/relations.ts';
import { entryAt } from '../../warehouse/files.ts';
import { isHidden } from '../../warehouse/paths.ts';
import type { StoredTable } from '../../warehouse/state.ts';
import { coachQuery } from '../coach/coach.ts';
import type { PlacedColumn } from '../commands/columns.ts';
import { absoluteLocation } from '../commands/lookup.ts';
import { isAlreadyThere, newTable } from '../commands/new-table.ts';
import { headersAlone } from '../commands/results.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { type Prepared, runPrepared, sentTo } from './run-plan.ts';
import { prepareQuery } from './run-query.ts';

export async function createTableAs(
  syntax: CreateTable,
  query: QuerySyntax,
  context: CommandContext,
): Promise<CommandResult> {
  if (isAlreadyThere(syntax, context)) return {};
  const prepared = prepareTableAs(syntax, query, context);
  const result = await runPrepared(prepared);
  const run = { query: prepared.query, trace: result.trace, warehouse: context.warehouse, rows: [] };
  return {
    ...result,
    ...headersAlone(prepared.query.headers, context),
    notes: [...prepared.notes, ...(await coachQuery(run, context.blobs))],
  };
}

export function prepareTableAs(syntax: CreateTable, query: QuerySyntax, context: CommandContext): Prepared {
  const refuse = (message: string, code: number, hint: string): never => {
    throw new HiveError(message, { code, span: syntax.table.span, hint });
  };
  const inTwoSteps = 'Create the table first, then fill it with INSERT … SELECT.';
  if (syntax.columns.length > 0) {
    refuse(
      'CREATE TABLE AS SELECT command cannot specify the list of columns for the target table',
      ERROR_CODES.ctasWithColumns,
      'Name the columns with AS in the SELECT.',
    );
  }
  if (syntax.partitionColumns.length > 0 || syntax.bucketing) {
    refuse(
      'CREATE-TABLE-AS-SELECT does not support partitioning in the target table',
      ERROR_CODES.ctasWithPartitioning,
      inTwoSteps,
    );
  }
  if (syntax.external)
    refuse('CREATE-TABLE-AS-SELECT cannot create external table', ERROR_CODES.ctasExternal, inTwoSteps);
  const location = syntax.location && absoluteLocation(syntax.location);
  const place = location && entryAt(context.warehouse, location);
  if (place && place.kind === 'directory' && [...place.entries.keys()].some((name) => !isHidden(name))) {
    refuse(
      `CREATE-TABLE-AS-SELECT cannot create table with location to a non-empty directory. ${location}`,
      ERROR_CODES.ctasIntoFullDirectory,
      'Choose another LOCATION, or empty this one with dfs -rm -r.',
    );
  }
  const prepared = prepareQuery(asStatement(query), context);
  return filling(newTable(syntax, columnsGivenBy(prepared), context), prepared);
}

export function filling(table: StoredTable, prepared: Prepared): Prepared {
  const query = convertedFor(table, prepared.query);
  return sentTo({ ...prepared, query }, { kind: 'table', table, overwrite: true, staticPartition: [] });
}

/** A SerDe may give the new table other types than its query has. To OpenCSVSerde all are strings. */
function convertedFor(table: StoredTable, query: Query): Query {
  const outputs = query.outputs.map((output) => {
    const input = output.relation;
    const columns = columnsOf(input).map((column, at) => {
      const type = table.columns[at]?.type ?? column.type;
      return { id: query.nextColumnId + at, name: column.name, type, expression: convert(columnRef(column), type) };
    });
    const isAsItWas = columns.every(({ expression }) => expression.kind === 'column');
    return isAsItWas ? output : { ...output, relation: { kind: 'select', input, columns, span: input.span } as const };
  });
  return { ...query, outputs, nextColumnId: query.nextColumnId + table.columns.length };
}

export function columnsGivenBy({ query }: Prepared): PlacedColumn[] {
  return query.outputs.flatMap(({ relation }) =>
    columnsOf(relation).map(({ name, type }) => {
      if (type.kind !== 'void') return { name, type, span: relation.span };
      const message = `CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field: ${name}`;
      throw new HiveError(message, { code: ERROR_CODES.ctasVoidType, span: relation.span });
    }),
  );
}
