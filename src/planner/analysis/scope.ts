import type { Column, Expression } from '../../hive/expression.ts';
import type { ExpressionSyntax } from '../../hiveql/syntax/expressions.ts';

/** A name for a column. Hive calls a list of these a row resolver. */
export interface Binding {
  /** The table alias that may stand before the name. */
  readonly qualifier?: string;
  readonly name: string;
  /** What a result's header shows, where that is not the name. */
  readonly header?: string;
  readonly column: Column;
  /** A `hidden` name is left out of `*`. A `qualified` one, the key of JOIN USING, also needs its alias. */
  readonly access?: 'hidden' | 'qualified';
}

export interface Grouping {
  /** The names from before GROUP BY. */
  readonly input: Scope;
  readonly written: readonly ExpressionSyntax[];
  readonly keys: readonly Column[];
  readonly id?: Column;
  /** Past a window Hive forgets that the rows are groups, and calls a column that is no key unknown. */
  readonly isWindowed?: true;
}

/** What names mean in one clause. */
export interface Scope {
  readonly bindings: readonly Binding[];
  /** Group keys, aggregates, window functions and subqueries that are already worked out, by `syntaxKey`. */
  readonly computed?: ReadonlyMap<string, Expression>;
  readonly grouping?: Grouping;
  /** The query around a subquery. */
  readonly outer?: Scope;
  /** Hive's errors differ by clause. */
  readonly clause?: 'on' | 'where' | 'group-by' | 'order-by';
  /** The aliases of the SELECT list, which its other clauses cannot use. For hints only. */
  readonly selectAliases?: readonly string[];
}

/** Hive matches SELECT with GROUP BY by how they are written, so `upper(t.name)` is not `upper(name)`. */
export function syntaxKey(syntax: ExpressionSyntax): string {
  return JSON.stringify(syntax, (key, value) => (key === 'span' || key === 'quoted' ? undefined : value));
}

/** What was written, and what it comes to. */
export type Worked = readonly [ExpressionSyntax, Expression];

export function withComputed(scope: Scope, entries: readonly Worked[]): Scope {
  const added = entries.map(([syntax, expression]) => [syntaxKey(syntax), expression] as const);
  return { ...scope, computed: new Map([...(scope.computed ?? []), ...added]) };
}

/** The columns that `*` stands for. */
export function visibleBindings({ bindings }: Scope): Binding[] {
  return bindings.filter(({ access }) => !access);
}

export function hasQualifier({ bindings }: Scope, alias: string): boolean {
  return bindings.some(({ qualifier }) => qualifier === alias);
}

export function qualifiersOf({ bindings }: Scope): string[] {
  return [...new Set(bindings.flatMap(({ qualifier }) => qualifier ?? []))];
}

/** Every binding that a name could mean. More than one is an ambiguity. */
export function candidatesFor({ bindings }: Scope, name: string, alias?: string): Binding[] {
  const named = bindings.filter((binding) => binding.name === name);
  if (alias !== undefined) return named.filter(({ qualifier }) => qualifier === alias).slice(-1);
  // An alias from SELECT outranks a table's column of the same name.
  const bare = named.findLast(({ qualifier }) => qualifier === undefined);
  const open = named.filter(({ access }) => access !== 'qualified');
  return bare ? [bare] : [...new Map(open.map((binding) => [binding.qualifier, binding])).values()];
}

export function bindingsFor(columns: readonly Column[], qualifier: string | undefined): Binding[] {
  return columns.map((column) => ({ qualifier, name: column.name, column }));
}
