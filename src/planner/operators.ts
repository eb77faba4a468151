import type { SearchArgument } from '../formats/format.ts';
import type { Column, Expression, SortKey, TableFunctionCall } from '../hive/expression.ts';
import type { Span } from '../hive/span.ts';
import type { Partition, StoredTable } from '../warehouse/state.ts';
import type {
  Aggregated,
  Computed,
  Destination,
  FilterHistory,
  GroupingSets,
  JoinType,
  Sample,
  ScanColumn,
  Windowed,
} from './relations.ts';

/**
 * Hive's operators: what runs inside the tasks of one job. Rows flow from the leaves up to the file sinks.
 * Whatever is under a reduce sink runs in the mappers, and whatever is above it in the reducers.
 */
export type Operator =
  | Source
  | FilterOperator
  | SelectOperator
  | LateralViewOperator
  | GroupByOperator
  | MapJoinOperator
  | UnionOperator
  | LimitOperator
  | ReduceSink
  | JoinOperator
  | WindowOperator;

export type Source = TableScan | StageScan | ValuesScan;

interface OperatorBase {
  /** Unique within a plan. An operator that feeds two others is the same object in both. */
  readonly id: number;
  /** The columns of the rows that it gives. */
  readonly columns: readonly Column[];
  readonly span?: Span;
}

export interface TableScan extends OperatorBase {
  readonly kind: 'table-scan';
  readonly table: StoredTable;
  readonly alias: string;
  readonly columns: readonly ScanColumn[];
  /** What survived pruning. Absent for a table without partition columns. */
  readonly partitions?: readonly Partition[];
  /** The test that chose those partitions. */
  readonly partitionFilter?: Expression;
  /** The bucket files that survived pruning, counted from 0. Absent when all are read. */
  readonly buckets?: readonly number[];
  /** Whether files in subdirectories are read too. */
  readonly recursive?: boolean;
  /** A bucket sample also leaves a filter above the scan. A sample of rows is cut by the scan itself, per split. */
  readonly sample?: Sample;
  readonly searchArguments: readonly SearchArgument[];
  /** An earlier stage that gives `_bucketname` and `_offsets` from these indexes. Only splits that it names are read. */
  readonly indexLookup?: { readonly stage: string; readonly indexes: readonly string[] };
}

/** Reads what a file sink of an earlier stage left, under that sink's column ids. */
export interface StageScan extends OperatorBase {
  readonly kind: 'stage-scan';
  readonly stage: string;
  readonly sink: number;
}

export interface ValuesScan extends OperatorBase {
  readonly kind: 'values-scan';
  readonly rows: readonly (readonly (string | null)[])[];
}

export interface FilterOperator extends OperatorBase, FilterHistory {
  readonly kind: 'filter';
  readonly input: Operator;
  readonly predicate: Expression;
}

export interface SelectOperator extends OperatorBase {
  readonly kind: 'select';
  readonly input: Operator;
  readonly columns: readonly Computed[];
}

/** `columns` is any subset of the input's and `generated`. */
export interface LateralViewOperator extends OperatorBase {
  readonly kind: 'lateral-view';
  readonly input: Operator;
  readonly call: TableFunctionCall;
  readonly generated: readonly Column[];
  readonly outer: boolean;
}

/**
 * Groups within each task. Its columns are `keys`, any grouping id, then `aggregates`.
 *
 * | Mode | Takes | Gives |
 * |---|---|---|
 * | `hash`, in a mapper; `partial1`, in a reducer | rows | partial results |
 * | `partials` | partial results | partial results |
 * | `mergepartial`, `final` | partial results | answers |
 * | `complete` | rows | answers |
 *
 * An aggregate's partial result travels under the aggregate's own column id. With DISTINCT aggregates, a `hash`
 * group-by has their arguments as further keys and omits them; the reducer's group-by computes them from those keys.
 * Over buckets that are sorted by those arguments, it gives their partial results like any others.
 */
export interface GroupByOperator extends OperatorBase {
  readonly kind: 'group-by';
  readonly input: Operator;
  readonly mode: 'hash' | 'partial1' | 'partials' | 'mergepartial' | 'final' | 'complete';
  readonly keys: readonly Computed[];
  readonly aggregates: readonly Aggregated[];
  /** On the group-by that first sees the rows. Later ones have the grouping id as an ordinary key. */
  readonly groupingSets?: GroupingSets;
  /** Set on a `hash` group-by over sorted files, which needs no table: it gives a group whenever the key changes. */
  readonly byRuns?: true;
}

/** How one more input joins all those before it. */
export interface JoinStep {
  readonly type: JoinType;
  /** Pairs of the same type: `left` over the earlier inputs and `right` over this one. */
  readonly keys: readonly { readonly left: Expression; readonly right: Expression; readonly nullSafe: boolean }[];
  /** What else ON demands of a pair of rows. */
  readonly residual?: Expression;
}

interface Joining extends OperatorBase {
  /** One for each input. */
  readonly aliases: readonly string[];
  /** One for each input after the first. `columns` is any subset of the inputs'. */
  readonly steps: readonly JoinStep[];
  /** True for a join that stands for a subquery in an expression. */
  readonly fromSubquery?: true;
}

/** A join inside the mappers. The inputs other than `streamed` are loaded first, by a local task. */
export interface MapJoinOperator extends Joining {
  readonly kind: 'map-join';
  readonly strategy: 'map' | 'bucket-map' | 'sort-merge-bucket';
  readonly inputs: readonly Operator[];
  readonly streamed: number;
}

/** A shuffle join. An input's position is its tag. */
export interface JoinOperator extends Joining {
  readonly kind: 'join';
  /** Reduce sinks, except where a side is grouped in the join's own reducers. */
  readonly inputs: readonly Operator[];
  /** The positions of the inputs that a MAPJOIN hint names. */
  readonly hinted?: readonly number[];
}

/** Each input's columns become `columns` by position. */
export interface UnionOperator extends OperatorBase {
  readonly kind: 'union';
  readonly inputs: readonly Operator[];
}

/** Limits each task by itself. */
export interface LimitOperator extends OperatorBase {
  readonly kind: 'limit';
  readonly input: Operator;
  readonly count: number;
  readonly offset: number;
}

/** The end of a mapper: each row goes to the reducer that `partitionBy` hashes to, where rows are sorted by `keys`. */
export interface ReduceSink extends OperatorBase {
  readonly kind: 'reduce-sink';
  readonly input: Operator;
  readonly keys: readonly SortKey[];
  /** When empty, rows are spread at random. */
  readonly partitionBy: readonly Expression[];
  /** Set where the query itself decides, as ORDER BY and buckets do. */
  readonly reducers?: number;
  /**
   * Each mapper sends only this many: its first rows in key order, or the rows of its first keys. Keys count as `ranks`
   * under a filter on rank(), where with `perPartition` it sends that many for each value of `partitionBy`.
   */
  readonly top?: {
    readonly count: number;
    readonly of: 'rows' | 'keys' | 'ranks';
    readonly perPartition?: true;
    /** Set where only this many of `keys` count, as the others are the arguments of DISTINCT aggregates. */
    readonly groupKeys?: number;
  };
  /** With several DISTINCT aggregates, Hive sends each row once for each of them. */
  readonly copies?: number;
}

/** Its columns are any subset of the input's and `functions`. */
export interface WindowOperator extends OperatorBase {
  readonly kind: 'window';
  readonly input: Operator;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly SortKey[];
  readonly functions: readonly Windowed[];
}

/** Writes its input's columns: one file for each task, or for each bucket and partition of a table. */
export interface FileSink {
  readonly kind: 'file-sink';
  readonly id: number;
  readonly input: Operator;
  readonly target: Destination | { readonly kind: 'next-stage' };
  readonly span?: Span;
}

export function inputsOf(operator: Operator | FileSink): readonly Operator[] {
  if ('input' in operator) return [operator.input];
  return 'inputs' in operator ? operator.inputs : [];
}

/** Every operator that feeds the sinks, once, with inputs before what they feed. */
export function operatorsUnder(sinks: readonly (Operator | FileSink)[]): Operator[] {
  const found = new Set<Operator>();
  const visit = (operator: Operator): void => {
    if (found.has(operator)) return;
    inputsOf(operator).forEach(visit);
    found.add(operator);
  };
  sinks.flatMap(inputsOf).forEach(visit);
  return [...found];
}
