import type { HiveType } from './types.ts';

/** A column of some operator's rows. Its id is unique within a statement; its name is only for people. */
export interface Column {
  readonly id: number;
  readonly name: string;
  readonly type: HiveType;
}

/** A typed expression, with every implicit conversion made explicit. */
export type Expression =
  | ({ readonly kind: 'column' } & Column)
  /** `value` is the text that Hive prints for a primitive. */
  | { readonly kind: 'constant'; readonly type: HiveType; readonly value: string | null }
  | { readonly kind: 'cast'; readonly type: HiveType; readonly operand: Expression }
  | { readonly kind: 'field'; readonly type: HiveType; readonly struct: Expression; readonly position: number }
  /** Operators are calls too: `+`, `=`, `and`, `in`, `when`, `index`, `isnull`. */
  | {
      readonly kind: 'call';
      readonly type: HiveType;
      readonly name: string;
      readonly args: readonly Expression[];
      /** Tells one `rand()` from another. */
      readonly occurrence?: number;
      /** Marks an `m[k]` whose key Hive leaves undecoded. */
      readonly findsNothing?: true;
    };

/** A call of an aggregate or of a window function. */
export interface AggregateCall {
  readonly name: string;
  readonly args: readonly Expression[];
  readonly distinct: boolean;
  readonly type: HiveType;
}

/** A call of a function that makes rows, such as `explode`. */
export interface TableFunctionCall {
  readonly name: string;
  readonly args: readonly Expression[];
  /** The columns that it makes, under their default names. */
  readonly outputs: readonly { readonly name: string; readonly type: HiveType }[];
}

export interface SortKey {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Each bound counts from the current row: negative precedes, positive follows, null is unbounded. */
export interface WindowFrame {
  readonly unit: 'rows' | 'range';
  readonly start: number | null;
  readonly end: number | null;
}

export function columnRef({ id, name, type }: Column): Expression {
  return { kind: 'column', id, name, type };
}

export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'column':
    case 'constant':
      return [];
    case 'cast':
      return [expression.operand];
    case 'field':
      return [expression.struct];
    case 'call':
      return expression.args;
  }
}

export function columnsIn(expression: Expression): Column[] {
  return expression.kind === 'column' ? [expression] : operandsOf(expression).flatMap(columnsIn);
}

/** Rewrites from the top down: wherever `replacement` answers, its answer stands for the whole subtree. */
export function replaceIn(
  expression: Expression,
  replacement: (part: Expression) => Expression | undefined,
): Expression {
  const replaced = replacement(expression);
  if (replaced) return replaced;
  switch (expression.kind) {
    case 'column':
    case 'constant':
      return expression;
    case 'cast':
      return { ...expression, operand: replaceIn(expression.operand, replacement) };
    case 'field':
      return { ...expression, struct: replaceIn(expression.struct, replacement) };
    case 'call':
      return { ...expression, args: expression.args.map((arg) => replaceIn(arg, replacement)) };
  }
}

/** Equal for expressions that compute the same thing in the same way. */
export function fingerprint(expression: Expression): string {
  return JSON.stringify(expression, (key, part) =>
    key === 'occurrence' ? undefined : part?.kind === 'column' ? part.id : part,
  );
}
