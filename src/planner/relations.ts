import type { AggregateCall, Column, Expression, SortKey, TableFunctionCall, WindowFrame } from '../hive/expression.ts';
import type { Span } from '../hive/span.ts';
import type { Storage, StoredTable, TableName } from '../warehouse/state.ts';

/** What a query means, before any choice of how to run it. The analyzer makes these; the passes rewrite them. */
export type Relation = Scan | Values | Filter | Select | LateralView | Join | Aggregate | Window | Sort | Limit | Union;

interface Sourced {
  /** The clause that this came from. Inside a view, it is the view's name in the statement. */
  readonly span?: Span;
}

export type VirtualColumn = 'INPUT__FILE__NAME' | 'BLOCK__OFFSET__INSIDE__FILE' | 'ROW__OFFSET__INSIDE__BLOCK';

export interface ScanColumn extends Column {
  readonly source:
    | { readonly kind: 'data' | 'partition'; readonly position: number }
    | { readonly kind: 'virtual'; readonly name: VirtualColumn };
}

export interface BucketSample {
  readonly kind: 'bucket';
  /** Counts from 1. */
  readonly bucket: number;
  readonly outOf: number;
  /** The table's bucket columns where the statement names none. */
  readonly on: readonly Expression[];
}

export type Sample = BucketSample | { readonly kind: 'percent' | 'bytes' | 'rows'; readonly amount: number };

export interface Scan extends Sourced {
  readonly kind: 'scan';
  readonly table: StoredTable;
  readonly alias: string;
  readonly columns: readonly ScanColumn[];
  readonly sample?: Sample;
}

/** The text rows of INSERT … VALUES, or the one empty row under a SELECT that has no FROM. */
export interface Values extends Sourced {
  readonly kind: 'values';
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly (string | null)[])[];
  /** Marks the planner's stand-in for the FROM clause of a multi-insert, while it works on one branch. */
  readonly standsForSource?: true;
}

/** What pushing conditions down has found out about the filter that they end up in. */
export interface FilterHistory {
  /** Those of its conditions that read no column once an inner WHERE has given their columns one value each. */
  readonly folded?: Expression;
  /** Set where all of its conditions were written after a later step, as in a HAVING. */
  readonly isMoved?: boolean;
}

export interface Filter extends Sourced, FilterHistory {
  readonly kind: 'filter';
  readonly input: Relation;
  readonly predicate: Expression;
}

/** A column that an operator computes. One that is only passed on keeps its id. */
export interface Computed extends Column {
  readonly expression: Expression;
}

export interface Select extends Sourced {
  readonly kind: 'select';
  readonly input: Relation;
  readonly columns: readonly Computed[];
}

/** Gives its input's columns, then `generated`. A table function in SELECT is one of these under a Select. */
export interface LateralView extends Sourced {
  readonly kind: 'lateral-view';
  readonly input: Relation;
  readonly call: TableFunctionCall;
  readonly generated: readonly Column[];
  readonly outer: boolean;
}

export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi';

/** Gives the columns of both sides, or of the left alone for a semi join. Subqueries in WHERE arrive as joins. */
export interface Join extends Sourced {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly left: Relation;
  readonly right: Relation;
  readonly condition?: Expression;
  /** The aliases that each side is known by, for hints and for EXPLAIN. */
  readonly aliases: { readonly left: readonly string[]; readonly right: readonly string[] };
  readonly hints: { readonly mapJoin: readonly string[]; readonly streamTable: readonly string[] };
  /** Set by the planner where this join has the keys of the join on its left, so that one shuffle serves both. */
  readonly sharesShuffle?: true;
  /** For a join that stands for a subquery, the form in which that was written. */
  readonly fromSubquery?: 'in' | 'exists' | 'scalar';
  /** For LEFT SEMI JOIN, the right side's columns that ON names. Hive's mappers keep rows apart by all of them. */
  readonly semiColumns?: readonly Column[];
}

export interface Aggregated extends Column {
  readonly call: AggregateCall;
}

export interface GroupingSets {
  /** Each set lists positions in `keys`. */
  readonly sets: readonly (readonly number[])[];
  /** GROUPING__ID. */
  readonly id: Column;
}

/** Gives `keys`, any grouping id, then `aggregates`. DISTINCT is one with no aggregates. */
export interface Aggregate extends Sourced {
  readonly kind: 'aggregate';
  readonly input: Relation;
  readonly keys: readonly Computed[];
  readonly aggregates: readonly Aggregated[];
  readonly groupingSets?: GroupingSets;
}

export interface Windowed extends Aggregated {
  readonly frame: WindowFrame;
}

/** Gives its input's columns, then `functions`, which all share one partitioning and order. */
export interface Window extends Sourced {
  readonly kind: 'window';
  readonly input: Relation;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly SortKey[];
  readonly functions: readonly Windowed[];
}

/** ORDER BY when `total`; otherwise SORT BY, DISTRIBUTE BY or CLUSTER BY. */
export interface Sort extends Sourced {
  readonly kind: 'sort';
  readonly input: Relation;
  readonly total: boolean;
  readonly keys: readonly SortKey[];
  readonly distributeBy: readonly Expression[];
}

export interface Limit extends Sourced {
  readonly kind: 'limit';
  readonly input: Relation;
  readonly count: number;
  readonly offset: number;
}

/** UNION ALL. Each input gives as many columns as `columns`, of the same types, in the same order. */
export interface Union extends Sourced {
  readonly kind: 'union';
  readonly inputs: readonly Relation[];
  readonly columns: readonly Column[];
}

/** Where a query's rows go. They arrive already converted to the destination's types. */
export type Destination =
  | { readonly kind: 'client' }
  | {
      readonly kind: 'table';
      /** For CTAS, the table that is about to be created. */
      readonly table: StoredTable;
      readonly overwrite: boolean;
      /** Values for the leading partition columns. The rest are dynamic, and are the rows' last columns. */
      readonly staticPartition: readonly string[];
      /** IF NOT EXISTS: where the partition is already there, the statement writes nothing. */
      readonly ifNotExists?: boolean;
    }
  | { readonly kind: 'directory'; readonly path: string; readonly local: boolean; readonly storage: Storage };

export interface QueryOutput extends Sourced {
  /** Its columns are exactly what the destination gets. */
  readonly relation: Relation;
  readonly destination: Destination;
}

export interface ViewUse extends TableName {
  readonly text: string;
  readonly span?: Span;
  /** The tables and views that its query names. */
  readonly reads: readonly string[];
}

/** An analyzed query. A multi-insert has several outputs. */
export interface Query {
  readonly outputs: readonly QueryOutput[];
  /** The FROM clause of a multi-insert. This very object is under each output. */
  readonly source?: Relation;
  /** The headers as Hive prints them, such as `b.id`. It prints them for an INSERT too. */
  readonly headers: readonly string[];
  readonly views: readonly ViewUse[];
  /** No column has this id or a higher one. */
  readonly nextColumnId: number;
}

export function columnsOf(relation: Relation): readonly Column[] {
  switch (relation.kind) {
    case 'scan':
    case 'values':
    case 'select':
    case 'union':
      return relation.columns;
    case 'filter':
    case 'sort':
    case 'limit':
      return columnsOf(relation.input);
    case 'lateral-view':
      return [...columnsOf(relation.input), ...relation.generated];
    case 'join':
      return [...columnsOf(relation.left), ...(relation.type === 'semi' ? [] : columnsOf(relation.right))];
    case 'aggregate':
      return [...relation.keys, ...(relation.groupingSets ? [relation.groupingSets.id] : []), ...relation.aggregates];
    case 'window':
      return [...columnsOf(relation.input), ...relation.functions];
  }
}
