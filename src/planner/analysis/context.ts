import type { Column, Expression } from '../../hive/expression.ts';
import type { Warehouse } from '../../warehouse/state.ts';

/** A temporary macro. Its body is already typed, and names its parameters as columns. */
export interface Macro {
  readonly name: string;
  readonly parameters: readonly Column[];
  readonly body: Expression;
}

/** All that gives the names in a statement their meaning. */
export interface AnalysisContext {
  /** With the session's temporary tables in it. */
  readonly warehouse: Warehouse;
  readonly currentDatabase: string;
  readonly settings: ReadonlyMap<string, string>;
  readonly macros: ReadonlyMap<string, Macro>;
  /** The statement, which its spans point into. */
  readonly text: string;
  /** The text of a file on this machine, if the statement may read it. */
  readonly localText: (path: string) => string;
}
