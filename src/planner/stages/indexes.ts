import { aggregateCall, call } from '../../hive/calls.ts';
import { type Column, columnRef, type Expression } from '../../hive/expression.ts';
import { compileOutput } from '../compile/outputs.ts';
import { allOf, inlined, passedOn } from '../expressions.ts';
import { scansOf } from '../map-joins.ts';
import type { TableScan } from '../operators.ts';
import { readersIn, rewrite } from '../optimizer/graph.ts';
import type { JobStage } from '../plan.ts';
import type { Planning } from '../planning.ts';
import { columnsOf, type Relation, type ScanColumn } from '../relations.ts';
import { cutIntoJobs, jobStage } from './cutting.ts';
import { chooseIndexes, type Match } from './index-choice.ts';
import type { JobOrChoice } from './join-conversion.ts';

/** Puts a job in front of a filtered scan, which asks an index where the wanted rows are. */
export function useIndexes(stages: readonly JobOrChoice[], planning: Planning): JobOrChoice[] {
  return stages.flatMap((stage): JobOrChoice[] => {
    if (stage.kind !== 'job') return [stage];
    const readersOf = readersIn(stage.sinks);
    const { mapped } = scansOf(stage.sinks);
    const lookups: JobStage[] = [];
    const sinks = rewrite(stage.sinks, (scan) => {
      const [reader, ...others] = readersOf(scan);
      if (scan.kind !== 'table-scan' || others.length > 0 || !mapped.includes(scan) || scan.partitions?.length === 0)
        return scan;
      const matches = chooseIndexes(scan, reader?.kind === 'filter' ? reader.predicate : undefined, planning);
      if (matches.length === 0) return scan;
      lookups.push(...lookupJobs(matches, scan, planning));
      return {
        ...scan,
        indexLookup: { stage: lookups.at(-1)?.name ?? '', indexes: matches.map(({ index }) => index.name) },
      };
    });
    return [...lookups, { ...stage, sinks }];
  });
}

/** A query of the index tables that gives a file name and an array of offsets in each row. */
function lookupJobs(matches: readonly Match[], scan: TableScan, planning: Planning): JobStage[] {
  const [first, ...rest] = matches.map((match) => indexRows(match, scan, planning));
  if (!first) return [];
  const relation =
    matches[0]?.index.kind === 'compact'
      ? selected(first, ['_bucketname', '_offsets'])
      : bitmapLookup(first, rest, planning);
  const said = planning.decisions.length;
  const sink = compileOutput({ relation, destination: { kind: 'client' } }, planning);
  planning.decisions.length = said;
  const read = new Set(scan.partitions?.map(({ name }) => name));
  const graph = rewrite([{ ...sink, target: { kind: 'next-stage' } }], (operator) =>
    operator.kind === 'table-scan'
      ? { ...operator, partitions: operator.partitions?.filter(({ name }) => read.has(name)) }
      : operator,
  );
  // Hive plans the lookup as a statement of its own, whose first stage moves the result into place.
  planning.newStageName();
  return cutIntoJobs(graph, planning).map((job) => jobStage(planning.newStageName(), job));
}

function indexRows({ table, conditions }: Match, { columns: indexed }: TableScan, planning: Planning): Relation {
  const columns = table.columns.map(
    ({ name, type }, position): ScanColumn => ({
      ...planning.newColumn(name, type),
      source: { kind: 'data', position },
    }),
  );
  const input: Relation = { kind: 'scan', table, alias: table.name, columns };
  const renamed = indexed.flatMap((column) =>
    columns.filter(({ name }) => name === column.name).map((own) => ({ ...column, expression: columnRef(own) })),
  );
  const predicate = allOf(conditions.flatMap((condition) => inlined(condition, renamed) ?? []));
  return predicate ? { kind: 'filter', input, predicate } : input;
}

/** A block is wanted if some row in it has its bit set in every index. */
function bitmapLookup(first: Relation, rest: readonly Relation[], planning: Planning): Relation {
  const read = (rows: Relation, name: string): Expression => columnRef(named(rows, name));
  let input = first;
  let bits = read(first, '_bitmaps');
  for (const [at, right] of rest.entries()) {
    const condition = allOf(
      ['_bucketname', '_offset'].map((name) => call('=', [read(first, name), read(right, name)])),
    );
    const aliases = { left: [`ind${at}`], right: [`ind${at + 1}`] };
    input = {
      kind: 'join',
      type: 'inner',
      left: input,
      right,
      condition,
      aliases,
      hints: { mapJoin: [], streamTable: [] },
      sharesShuffle: at > 0 || undefined,
    };
    bits = call('ewah_bitmap_and', [bits, read(right, '_bitmaps')]);
  }
  const offsets = aggregateCall('collect_set', [read(first, '_offset')], false);
  return {
    kind: 'aggregate',
    input:
      rest.length > 0 ? { kind: 'filter', input, predicate: call('not', [call('ewah_bitmap_empty', [bits])]) } : input,
    keys: [passedOn(named(first, '_bucketname'))],
    aggregates: [{ ...planning.newColumn('_offsets', offsets.type), call: offsets }],
  };
}

function selected(input: Relation, names: readonly string[]): Relation {
  return { kind: 'select', input, columns: names.map((name) => passedOn(named(input, name))) };
}

function named(rows: Relation, name: string): Column {
  const column = columnsOf(rows).find((each) => each.name === name);
  if (!column) throw new Error(`An index table has no column ${name}`);
  return column;
}
