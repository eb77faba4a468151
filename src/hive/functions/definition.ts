import type { Sql } from '../../duckdb/sql.ts';
import type { Expression, TableFunctionCall, WindowFrame } from '../expression.ts';
import type { Scope } from '../scope.ts';
import type { HiveType } from '../types.ts';

export interface Described {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly signature: string;
  readonly summary: string;
}

/** A call's type, and its arguments as the function takes them. */
export interface Typed {
  readonly type: HiveType;
  readonly args: readonly Expression[];
}

/** Checks and converts arguments, or throws an `ArgumentFault`. */
export type Resolver = (args: readonly Expression[]) => Typed;

export interface CallSite extends Typed {
  readonly occurrence?: number;
  readonly findsNothing?: true;
  readonly scope: Scope;
}

export interface ScalarFunction extends Described {
  /** May also answer with an expression that stands for the call, such as a constant. */
  resolve(args: readonly Expression[]): Typed | Expression;
  /** May mention an argument any number of times: the lowering sees to it that each is computed once. */
  lower(site: CallSite, ...args: Sql[]): Sql;
  /** Its arguments are not computed up front, and `lower` mentions each just once. */
  readonly isLazy?: true;
  /** Two calls give different values, so `call` marks each with its own number. */
  readonly isRandom?: true;
}

/** Writes DuckDB's aggregate calls for a group or for a window frame. All of them pass over NULLs. */
export interface Folding extends CallSite {
  fold(aggregate: string, value: Sql): Sql;
  /** Feeds the values in the order that they arrived. */
  foldInOrder(aggregate: string, value: Sql): Sql;
  /** Whether there are few enough rows to afford Hive's exact order of operations. */
  readonly isSmall: boolean;
}

/** As in Hive: a mapper folds rows into a partial result, and a reducer combines those and finishes. */
export interface AggregateFunction extends Described {
  resolve: Resolver;
  partial(site: Folding, ...args: Sql[]): Sql;
  combine(site: Folding, partial: Sql): Sql;
  finish(site: Typed, partial: Sql): Sql;
  /** A partial result in a few words, where the answer so far would not show what travels. */
  describe?(site: Typed, partial: Sql): Sql;
  readonly summing?: Summing;
}

/** For an aggregate that is a total and a count, which Hive keeps up as a frame slides. */
export interface Summing {
  /** What a row adds to the total. */
  term(site: Typed, value: Sql): Sql;
  result(total: Sql, count: Sql): Sql;
  /** The answer once every value has been taken out of the total again. */
  emptied(site: Typed): Sql;
}

export interface WindowSite extends CallSite {
  /** OVER clauses: by the statement's sort keys, which leave ties; by arrival; and with the statement's frame. */
  readonly over: { readonly peers: Sql; readonly rows: Sql; readonly frame: Sql };
  readonly frame: WindowFrame;
  readonly arrival: Sql;
}

export interface WindowFunction extends Described {
  resolve: Resolver;
  lower(site: WindowSite, ...args: Sql[]): Sql;
}

export interface TableFunction extends Described {
  resolve(args: readonly Expression[]): Omit<TableFunctionCall, 'name'>;
  /** A list with one element for each row made. */
  rows(call: TableFunctionCall, ...args: Sql[]): Sql;
  /** `position` counts rows from 0, and `output` columns. */
  column(call: TableFunctionCall, element: Sql, output: number, position: Sql): Sql;
}
