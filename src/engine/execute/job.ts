import { itemAt } from '../../common/lists.ts';
import { type FileSink, inputsOf, type Operator, operatorsUnder } from '../../planner/operators.ts';
import { readersIn } from '../../planner/optimizer/graph.ts';
import type { SettledJob } from '../../planner/plan.ts';
import type { ExecutionContext } from '../execution.ts';
import { needsNumbers, numbered } from './numbering.ts';
import { groupBy } from './operators/group-by.ts';
import { join } from './operators/join.ts';
import { filter, lateralView, limit, select, union } from './operators/row-by-row.ts';
import { feedingOf, scanStage, scanValues } from './operators/sources.ts';
import { type Scanned, scanTable } from './operators/table-scan.ts';
import { window } from './operators/window.ts';
import type { Piece } from './piece.ts';
import type { ShuffleInput } from './shuffle/sending.ts';
import { type Shuffle, shuffle } from './shuffle/shuffle.ts';
import type { TemporaryFiles } from './sinks/temporary-files.ts';

/** A mapper learns late that its LIMIT is full, so it reads this many rows more than it needs. */
const OVERSHOOT = 5;

/** A job whose operators have all been lowered, and whose shuffle has happened. */
export interface LoweredJob {
  /** Inputs come before what they feed. */
  readonly pieces: readonly Piece[];
  readonly scans: ReadonlyMap<number, Scanned>;
  readonly shuffle: Shuffle | undefined;
  /** The rows that reach each file sink. */
  readonly ends: readonly { readonly sink: FileSink; readonly input: Piece }[];
}

export interface JobSurroundings {
  readonly isFetch: boolean;
  readonly filesOf: (sink: number) => Promise<TemporaryFiles>;
  readonly onPhase: (phase: 'map' | 'reduce') => void;
}

/** Lowers one job's operators to pieces of SQL, from the scans to the file sinks. */
export async function lowerJob(
  job: SettledJob,
  { isFetch, filesOf, onPhase }: JobSurroundings,
  context: ExecutionContext,
): Promise<LoweredJob> {
  const operators = operatorsUnder(job.sinks);
  const pieces: Piece[] = [];
  const lowered = new Map<number, Piece>();
  const scans = new Map<number, Scanned>();

  const pieceOf = (operator: Operator): Piece => {
    const piece = lowered.get(operator.id);
    if (!piece) throw new Error(`Operator ${operator.id} is needed before it has run`);
    return piece;
  };

  const readersOf = readersIn(job.sinks);
  const keep = (operator: Operator, piece: Piece): Piece => {
    const kept = readersOf(operator).some(needsNumbers) ? numbered(piece) : piece;
    lowered.set(operator.id, kept);
    return kept;
  };

  const lowerOperator = async (operator: Exclude<Operator, { kind: 'reduce-sink' }>): Promise<Piece> => {
    switch (operator.kind) {
      case 'table-scan': {
        const scanned = await scanTable(
          operator,
          feedingOf(operator, job),
          rowsNeeded(job, operators, isFetch),
          context,
        );
        scans.set(operator.id, scanned);
        onPhase('map');
        return scanned.piece;
      }
      case 'stage-scan':
        return scanStage(operator, feedingOf(operator, job), await filesOf(operator.sink));
      case 'values-scan':
        return scanValues(operator, feedingOf(operator, job), context);
      case 'filter':
        return filter(operator, pieceOf(operator.input), context);
      case 'select':
        return select(operator, pieceOf(operator.input), context);
      case 'lateral-view':
        return lateralView(operator, pieceOf(operator.input), context);
      case 'limit':
        return limit(operator, pieceOf(operator.input), context);
      case 'group-by':
        return groupBy(operator, pieceOf(operator.input), context);
      case 'window':
        return window(operator, pieceOf(operator.input), context);
      case 'union':
        return union(operator, atLeastOne(operator.inputs.map(pieceOf)));
      case 'join':
      case 'map-join':
        return join(operator, atLeastOne(inputsOf(operator).map(pieceOf)), job.mappers, context);
    }
  };

  const lowerAll = async (side: readonly Operator[]): Promise<void> => {
    for (const operator of side) {
      if (operator.kind === 'reduce-sink' || lowered.has(operator.id)) continue;
      context.signal?.throwIfAborted();
      pieces.push(keep(operator, await lowerOperator(operator)));
    }
  };

  const reduceSinks = operators.filter((operator) => operator.kind === 'reduce-sink');
  let shuffled: Shuffle | undefined;
  if (reduceSinks.length > 0) {
    await lowerAll(operatorsUnder(reduceSinks));
    const inputs = reduceSinks.map((sink): ShuffleInput => ({ sink, input: pieceOf(sink.input) }));
    shuffled = await shuffle(atLeastOne(inputs), job.reducers, context);
    const received = shuffled.sides.map(({ sorted }, tag) => keep(itemAt(reduceSinks, tag), sorted));
    pieces.push(...shuffled.sides.map(({ sent }) => sent), ...received);
    onPhase('reduce');
  }
  await lowerAll(operators);
  return { pieces, scans, shuffle: shuffled, ends: job.sinks.map((sink) => ({ sink, input: pieceOf(sink.input) })) };
}

/** A lone reader that only passes rows on to a LIMIT can stop early. */
function rowsNeeded(job: SettledJob, operators: readonly Operator[], isFetch: boolean): number | undefined {
  const [first, ...others] = operators.filter(({ kind }) => kind !== 'table-scan' && kind !== 'select');
  const isAlone = job.mappers.length === 1 && job.sinks.length === 1 && others.length === 0;
  return isAlone && first?.kind === 'limit' ? first.offset + first.count + (isFetch ? 0 : OVERSHOOT) : undefined;
}

function atLeastOne<Item>([first, ...rest]: readonly Item[]): [Item, ...Item[]] {
  if (first === undefined) throw new Error('An operator has no input');
  return [first, ...rest];
}
