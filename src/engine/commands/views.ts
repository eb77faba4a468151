import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { AlterMaterializedView } from '../../hiveql/syntax/alterations.ts';
import type { CreateView } from '../../hiveql/syntax/definitions.ts';
import type { QuerySyntax } from '../../hiveql/syntax/queries.ts';
import { expandView } from '../../planner/analysis/analyze.ts';
import { qualifiedName, withTable } from '../../warehouse/metastore.ts';
import type { TableColumn, TableName, View } from '../../warehouse/state.ts';
import { analysisContext, type CommandContext, type CommandResult } from '../session/session.ts';
import { isTemporary } from '../session/temporary.ts';
import { checkDistinct, plainColumn } from './columns.ts';
import { checkName, databaseOf, existingTable, fullName } from './lookup.ts';
import { newProperties } from './properties.ts';
import { ddlError, headersAlone } from './results.ts';

type Definition = Pick<View, 'originalText' | 'expandedText' | 'columns'>;

export function createView(syntax: CreateView, context: CommandContext): CommandResult {
  const { name, span } = syntax.view;
  if (syntax.orReplace && syntax.ifNotExists)
    throw new HiveError("Can't combine IF NOT EXISTS and OR REPLACE.", { span });
  checkName(syntax.view, 'table');
  const existing = databaseOf(syntax.view, context).tables.get(name);
  const { definition, result } = define(fullName(syntax.view, context), syntax.query, context);
  const columns = syntax.columns ? renamed(definition.columns, syntax.columns) : definition.columns;
  checkDistinct(columns);
  if (existing && syntax.ifNotExists) return {};
  if (existing && !syntax.orReplace) {
    const hint = existing.kind === 'view' ? 'CREATE OR REPLACE VIEW redefines it.' : undefined;
    throw ddlError(`Table ${name} already exists`, { span, hint });
  }
  if (existing && existing.kind !== 'view') {
    throw new HiveError(`Existing table is not a view: ${qualifiedName(existing)}`, {
      code: ERROR_CODES[existing.kind === 'materialized-view' ? 'replaceMaterializedView' : 'existingTableNotView'],
      span,
    });
  }
  const view: View = {
    kind: 'view',
    ...fullName(syntax.view, context),
    ...definition,
    columns,
    properties: newProperties(
      new Map([...(existing?.properties ?? []), ...syntax.properties]),
      syntax.comment,
      context.clock,
    ),
    created: existing?.created ?? context.clock,
  };
  return { ...result, warehouse: withTable(context.warehouse, view) };
}

/** ALTER VIEW … AS, which takes the view's column names from its new query. */
export function redefineView(view: View, query: QuerySyntax, context: CommandContext): CommandResult {
  const { definition, result } = define(view, query, context);
  return { ...result, warehouse: withTable(context.warehouse, { ...view, ...definition }) };
}

function define(
  view: TableName,
  query: QuerySyntax,
  context: CommandContext,
): { definition: Definition; result: CommandResult } {
  const { expandedText, columns, reads, notes } = expandView(query, analysisContext(context));
  const { span } = query;
  checkDistinct(columns);
  if (reads.some((table) => table.kind === 'view' && qualifiedName(table) === qualifiedName(view))) {
    throw new HiveError(`Recursive view ${qualifiedName(view)} detected`, { span });
  }
  const temporary = reads.find(isTemporary);
  if (temporary) throw new HiveError(`View definition references temporary table ${temporary.name}`, { span });
  const originalText = context.text.slice(span.start, span.end);
  const names = columns.map(({ name }) => name);
  return {
    definition: { originalText, expandedText, columns: columns.map(plainColumn) },
    result: { ...headersAlone(names, context), notes },
  };
}

function renamed(columns: readonly TableColumn[], names: NonNullable<CreateView['columns']>): TableColumn[] {
  if (names.length !== columns.length) {
    const message = `The SELECT gives ${columns.length} columns, but CREATE VIEW names ${names.length}`;
    throw new HiveError(message, { span: names[0]?.span });
  }
  return columns.map(({ name, type }, at) => plainColumn({ name, type, ...names[at] }));
}

export function alterMaterializedView(
  { view: name, rewriteEnabled }: AlterMaterializedView,
  context: CommandContext,
): CommandResult {
  const view = existingTable(name, context);
  if (view.kind === 'view' || !view.materialized)
    throw new HiveError(`${view.name} is not a materialized view`, { span: name.span });
  return {
    warehouse: withTable(context.warehouse, { ...view, materialized: { ...view.materialized, rewriteEnabled } }),
  };
}
