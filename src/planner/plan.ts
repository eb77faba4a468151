import type { Split } from '../formats/format.ts';
import type { Note } from '../hive/notes.ts';
import type { Span } from '../hive/span.ts';
import type { Partition } from '../warehouse/state.ts';
import type { FileSink } from './operators.ts';
import type { Destination, ViewUse } from './relations.ts';

/** A choice that the planner made, in words for a learner. */
export interface Decision {
  readonly topic:
    | 'fetch'
    | 'statistics'
    | 'pushdown'
    | 'columns'
    | 'partitions'
    | 'buckets'
    | 'index'
    | 'materialized-view'
    | 'join'
    | 'join-order'
    | 'aggregation'
    | 'order'
    | 'mappers'
    | 'reducers'
    | 'merge'
    | 'parallel'
    | 'local-mode'
    | 'vectorization'
    | 'compression';
  /** Such as "map join". */
  readonly choice: string;
  /** Such as "channel is 242 B, under hive.auto.convert.join.noconditionaltask.size". */
  readonly reason: string;
  /** What would make it go another way. */
  readonly wouldChange?: string;
  readonly stage?: string;
  readonly span?: Span;
}

/** Why a cheaper way was not taken. */
export type Obstacle = Pick<Decision, 'reason' | 'wouldChange'>;

interface StageBase {
  /** Such as `Stage-1`. */
  readonly name: string;
  readonly dependsOn: readonly string[];
}

/** A MapReduce job. It is map-only when it has no reduce sink. */
export interface JobStage extends StageBase {
  readonly kind: 'job';
  readonly sinks: readonly FileSink[];
  /** Set where the query itself decides, as ORDER BY and buckets do. */
  readonly fixedReducers?: number;
  /** EXPLAIN's name for the local task that builds the hash tables of this job's map joins. */
  readonly localTask?: string;
  /**
   * Marks the job that merges an earlier job's small files. It scans the rows of a sink that wrote to a table or a
   * directory, and its own sink, which has the same id, replaces those files. Settled with no mappers, it is skipped.
   */
  readonly mergesFiles?: true;
}

/** A join whose kind waits for the sizes of its inputs. Every candidate ends in sinks with the same ids. */
export interface ConditionalStage extends StageBase {
  readonly kind: 'conditional';
  readonly mapJoins: readonly JobStage[];
  readonly fallback: JobStage;
}

/** The client reads rows by itself, with no job: from a table, or from the last job's files. */
export interface FetchStage extends StageBase {
  readonly kind: 'fetch';
  readonly sink: FileSink;
}

/** Moves what a file sink wrote into its table or directory, and records statistics. */
export interface MoveStage extends StageBase {
  readonly kind: 'move';
  readonly sink: number;
  readonly destination: Destination;
  /** EXPLAIN's name for the task that records the statistics. */
  readonly statisticsTask?: string;
}

export type Stage = JobStage | ConditionalStage | FetchStage | MoveStage;

/** The file sinks that a stage ends in. For a conditional one, those of its shuffle join. */
export function sinksOf(stage: Stage): readonly FileSink[] {
  if (stage.kind === 'move') return [];
  if (stage.kind === 'fetch') return [stage.sink];
  return (stage.kind === 'job' ? stage : stage.fallback).sinks;
}

export interface MaterializedViewUse {
  readonly name: string;
  readonly text: string;
  readonly outcome: 'used' | 'stale';
  readonly sources: readonly string[];
}

export interface Plan {
  /** In an order in which they can run. */
  readonly stages: readonly Stage[];
  readonly decisions: readonly Decision[];
  /** Traps that show only once the query is planned. */
  readonly notes: readonly Note[];
  readonly views: readonly ViewUse[];
  readonly materializedViews: readonly MaterializedViewUse[];
  /** What Hive announces as "Total jobs", which counts some that never run. */
  readonly totalJobs: number;
}

export interface TableSplit extends Split {
  readonly partition?: Partition;
  /** The file's position among a bucketed table's files. */
  readonly bucket?: number;
}

/** What one task reads. It feeds every scan that it names, as when a table is joined to itself. */
export type TaskInput =
  | { readonly kind: 'splits'; readonly scans: readonly number[]; readonly splits: readonly TableSplit[] }
  /** The files that these tasks of an earlier stage wrote. */
  | { readonly kind: 'stage-output'; readonly scans: readonly number[]; readonly tasks: readonly number[] }
  | { readonly kind: 'values'; readonly scans: readonly number[] };

/** A stage with everything settled that had to wait for the stages before it. */
export interface SettledJob {
  readonly stage: string;
  readonly sinks: readonly FileSink[];
  /** A fetch has a single one: the client. */
  readonly mappers: readonly TaskInput[];
  /** The small sides of map joins, one for each scan. */
  readonly localInputs: readonly TaskInput[];
  /** Splits that an index ruled out. */
  readonly skippedSplits: readonly (TableSplit & { readonly scan: number })[];
  readonly reducers: number;
  readonly reducersFrom: 'none' | 'compile-time' | 'setting' | 'estimate';
  readonly localMode: boolean;
  readonly vectorized: boolean;
  readonly decisions: readonly Decision[];
}

/** What the stages so far have left behind. */
export interface StageResults {
  /** By file sink, the size of each task's file. */
  readonly bytesByTask: ReadonlyMap<number, readonly number[]>;
  /** By file sink, the files that wait to be moved into a table or a directory. */
  readonly staged: ReadonlyMap<number, { readonly files: readonly { partition: readonly string[]; size: number }[] }>;
  /** By index lookup stage, the offsets that it found in each file, by path. */
  readonly indexOffsets: ReadonlyMap<string, ReadonlyMap<string, readonly number[]>>;
}
