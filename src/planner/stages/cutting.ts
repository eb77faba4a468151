import { groupedBy } from '../../common/lists.ts';
import { type FileSink, inputsOf, type Operator, operatorsUnder } from '../operators.ts';
import { type Graph, isAfterShuffle, readersIn, withInputs } from '../optimizer/graph.ts';
import type { JobStage } from '../plan.ts';
import type { Planning } from '../planning.ts';

/** The operators of one job, by the file sinks that they end in. */
export type Job = readonly FileSink[];

/** A job holds one shuffle. So before each further one, the rows are written to files for the next job to read. */
export function cutIntoJobs(graph: Graph, planning: Planning): Job[] {
  const sinks: FileSink[] = [];
  const readers = readersIn(graph);
  const done = new Map<number, Operator>();
  /** In a multi-insert: the operator that the branches share, and the branch whose shuffle runs in its job. */
  const fork = operatorsUnder(graph).find((operator) => readers(operator).length > 1);
  const forkShuffle = fork && shuffleBeside(fork, graph);

  const cut = (operator: Operator): Operator => {
    const sink: FileSink = {
      kind: 'file-sink',
      id: planning.newId(),
      input: inJob(operator),
      target: { kind: 'next-stage' },
    };
    sinks.push(sink);
    return outputOf(sink, planning);
  };

  const inMappers = (operator: Operator): Operator => (isAfterShuffle(operator) ? cut(operator) : inJob(operator));

  const beforeShuffle = (operator: Operator, shuffle: Operator): Operator => {
    const needsOwnJob = fork && flowsFrom(fork, operator) && shuffle !== forkShuffle;
    return needsOwnJob ? cut(operator) : inMappers(operator);
  };

  const inJob = (operator: Operator): Operator => {
    const startsInMappers = operator.kind === 'union' || operator.kind === 'map-join';
    const result =
      done.get(operator.id) ??
      withInputs(operator, (input) => {
        if (operator.kind === 'reduce-sink') return beforeShuffle(input, operator);
        return startsInMappers ? inMappers(input) : inJob(input);
      });
    done.set(operator.id, result);
    return result;
  };

  for (const sink of graph) sinks.push(withInputs(sink, inJob));
  // Sinks that share an operator are in the same job.
  const readersAfterCuts = readersIn(sinks);
  const jobKey = (sink: FileSink): number =>
    (operatorsUnder([sink]).find((operator) => readersAfterCuts(operator).length > 1) ?? sink).id;
  return inRunningOrder([...groupedBy(sinks, jobKey).values()]);
}

/** A scan of the files that a sink writes. Its stage is named once all stages are known. */
export function outputOf(sink: FileSink, planning: Planning): Operator {
  return { kind: 'stage-scan', id: planning.newId(), columns: sink.input.columns, stage: '', sink: sink.id };
}

export function jobStage(name: string, sinks: Job): JobStage {
  const fixedReducers = operatorsUnder(sinks).find((operator) => operator.kind === 'reduce-sink')?.reducers;
  return { kind: 'job', name, dependsOn: [], sinks, fixedReducers };
}

/** The first branch's shuffle, though in pushing filters down Hive moves every branch that has a WHERE to the end. */
function shuffleBeside(fork: Operator, graph: Graph): Operator | undefined {
  const operators = operatorsUnder(graph);
  const shuffles = operators
    .filter((each) => each.kind === 'reduce-sink')
    .filter(({ input }) => flowsFrom(fork, input));
  const filters = operators.filter((each) => each.kind === 'filter' && each.input === fork && !each.isMoved);
  return shuffles.find(({ input }) => !filters.some((filter) => flowsFrom(filter, input))) ?? shuffles[0];
}

/** Whether rows get from one operator to the other with no shuffle between. */
function flowsFrom(source: Operator, operator: Operator): boolean {
  if (operator === source) return true;
  return operator.kind !== 'reduce-sink' && inputsOf(operator).some((input) => flowsFrom(source, input));
}

export function readsFrom(reader: Job, writer: Job): boolean {
  return operatorsUnder(reader).some((scan) => scan.kind === 'stage-scan' && writer.some(({ id }) => id === scan.sink));
}

function inRunningOrder(jobs: readonly Job[]): Job[] {
  const ordered = new Set<Job>();
  const visit = (job: Job): void => {
    if (ordered.has(job)) return;
    jobs.filter((other) => readsFrom(job, other)).forEach(visit);
    ordered.add(job);
  };
  jobs.forEach(visit);
  return [...ordered];
}
