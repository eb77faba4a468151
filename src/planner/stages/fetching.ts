import { settingText } from '../../hive/settings.ts';
import { knownRow, limit } from '../compile/builders.ts';
import { inputBytes } from '../input-files.ts';
import { type FileSink, type Operator, operatorsUnder, type TableScan } from '../operators.ts';
import { isSource, treeOf } from '../optimizer/graph.ts';
import { answerFromStatistics } from '../optimizer/statistics.ts';
import type { FetchStage, Obstacle } from '../plan.ts';
import type { Planning } from '../planning.ts';
import type { Limit } from '../relations.ts';
import { bytes } from '../wording.ts';
import { matchingIndexes } from './index-choice.ts';

/** The one stage of a query that the client can answer by itself, if this is such a query. */
export function fetchWithoutJob(sink: FileSink, wanted: Limit | undefined, planning: Planning): FetchStage | undefined {
  const fetchOf = (rows: Operator, limiting?: Limit): FetchStage =>
    fetchStage(planning.newStageName(), rows, limiting, planning);
  if (wanted?.count === 0) {
    planning.decide({ topic: 'fetch', choice: 'nothing read', reason: 'LIMIT 0 wants no rows', span: wanted.span });
    return fetchOf(knownRow(sink.input.columns, undefined, planning));
  }
  const answer = answerFromStatistics(sink, planning);
  if (answer) return fetchOf(answer.input);
  if (!isLeftToFetch(sink, planning)) return undefined;
  explainWhatOnlyJobsDo(sink, planning);
  return fetchOf(wanted && sink.input.kind === 'limit' ? sink.input.input : sink.input, wanted);
}

export function fetchStage(
  name: string,
  rows: Operator,
  limiting: Pick<Limit, 'count' | 'offset'> | undefined,
  planning: Planning,
): FetchStage {
  const input = limiting ? limit(rows, limiting, planning) : rows;
  return {
    kind: 'fetch',
    name,
    dependsOn: [],
    sink: { kind: 'file-sink', id: planning.newId(), input, target: { kind: 'client' } },
  };
}

/** A query that reads one table and never needs rows to meet can be run by the client, which saves starting a job. */
function isLeftToFetch(sink: FileSink, planning: Planning): boolean {
  const operators = operatorsUnder([sink]);
  const [source, ...otherSources] = operators.filter(isSource);
  if (!source || otherSources.length > 0 || operators.some(({ kind }) => kind === 'reduce-sink')) return false;
  const obstacle = obstacleToFetch(treeOf(sink.input), source.kind === 'table-scan' ? source : undefined, planning);
  planning.decide(
    obstacle
      ? { topic: 'fetch', choice: 'a job, not a fetch', ...obstacle }
      : {
          topic: 'fetch',
          choice: 'fetch, with no job',
          reason:
            source.kind === 'table-scan'
              ? 'no rows have to meet or be sorted, so the client reads the files itself'
              : 'there is no table to read',
          wouldChange: 'a GROUP BY, a join or an ORDER BY, or SET hive.fetch.task.conversion=none',
        },
    source,
  );
  return !obstacle;
}

function obstacleToFetch(
  operators: readonly Operator[],
  scan: TableScan | undefined,
  planning: Planning,
): Obstacle | undefined {
  const mode = settingText(planning.context.settings, 'hive.fetch.task.conversion').toLowerCase();
  const wouldChange = 'SET hive.fetch.task.conversion=more';
  if (mode === 'none') return { reason: 'hive.fetch.task.conversion is none', wouldChange };
  const onlyPassesOn = (operator: Operator): boolean =>
    operator.kind === 'select'
      ? operator.columns.every(({ expression }) => expression.kind === 'column' || expression.kind === 'constant')
      : isSource(operator) || operator.kind === 'limit';
  const samplesFiles = scan?.sample !== undefined && scan.sample.kind !== 'rows';
  if (operators.every(onlyPassesOn) && !samplesFiles) return undefined;
  if (mode === 'minimal')
    return {
      reason: 'hive.fetch.task.conversion is minimal, which allows only plain columns, partition filters and LIMIT',
      wouldChange,
    };

  const threshold = planning.number('hive.fetch.task.conversion.threshold');
  const size = scan ? inputBytes(scan, planning.context.warehouse) : 0;
  const stopsEarly = operators.at(-1)?.kind === 'limit' && !operators.some(({ kind }) => kind === 'filter');
  if (threshold < 0 || size < threshold || stopsEarly) return undefined;
  return {
    reason: `the input is ${bytes(size)}, over hive.fetch.task.conversion.threshold (${bytes(threshold)})`,
    wouldChange: 'a higher threshold',
  };
}

/** A fetch reads every file of the partitions that it wants. Bucket pruning and indexes act only on a job's splits. */
function explainWhatOnlyJobsDo(sink: FileSink, planning: Planning): void {
  const [scan, filter] = operatorsUnder([sink]);
  if (scan?.kind !== 'table-scan' || filter?.kind !== 'filter') return;
  const wouldChange = 'a query that needs a job, or SET hive.fetch.task.conversion=none';
  if (scan.sample?.kind === 'bucket' && scan.table.bucketing) {
    const reason = "only a job picks out bucket files; a fetch opens them all and tests each row's hash";
    planning.decide({ topic: 'buckets', choice: 'every file read for the sample', reason, wouldChange }, scan);
  }
  const matches = matchingIndexes(scan, filter.predicate, planning.context.warehouse);
  for (const { index } of matches.filter(({ conditions }) => conditions.length > 0)) {
    planning.decide(
      {
        topic: 'index',
        choice: `${index.name} not used`,
        reason: 'only a job can use an index, and this is a fetch',
        wouldChange,
      },
      scan,
    );
  }
}
