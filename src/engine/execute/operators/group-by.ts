import { commaList, listOf, type Sql } from '../../../duckdb/sql.ts';
import { callText, readableText } from '../../../hive/expression-text.ts';
import { lower, lowerAggregate, type Scope } from '../../../hive/lowering.ts';
import { copied } from '../../../hive/map-order.ts';
import type { GroupByOperator } from '../../../planner/operators.ts';
import type { Aggregated } from '../../../planner/relations.ts';
import type { ExecutionContext } from '../../execution.ts';
import { columnName, fieldsOf, following, linkKey, ordinalNames, type Piece, selectFrom } from '../piece.ts';
import { scopeOf } from '../scope.ts';
import { MOST_ROWS_IN_TIE_ORDER } from '../shuffle/tie-order.ts';

const PARTIAL_MODES: readonly GroupByOperator['mode'][] = ['hash', 'partial1', 'partials'];

/** Groups come out in the order of their first rows, which after a shuffle is the order of their keys. */
export async function groupBy(operator: GroupByOperator, input: Piece, context: ExecutionContext): Promise<Piece> {
  const scope = scopeOf(input, context);
  const keyColumns = [...operator.keys, ...(operator.groupingSets ? [operator.groupingSets.id] : [])];
  const keyNames = ordinalNames(keyColumns.length, 'k');
  const keysBySet = keyValues(operator, scope);
  const keyed = keyNames.map((name, at) => {
    const values = keysBySet.map((keys) => keys[at] ?? 'NULL');
    return `${operator.groupingSets ? `unnest(${listOf(values)})` : values[0]} AS ${name}`;
  });
  const aggregates = operator.aggregates.map(
    (column) => `${aggregateSql(column, operator.mode, scope)} AS ${columnName(column)}`,
  );
  const keys = keyColumns.map((column, at) => `${copied(`k${at}`, column.type)} AS ${columnName(column)}`);
  const runs = await runOfRow(operator, input, keysBySet.flat(), context);
  const rows = selectFrom(
    [...fieldsOf(input), ...keyed, ...runs.map((run) => `${run} AS run`)],
    input.withoutCopies ?? input.from,
  );
  const within = ['task', ...runs.map(() => 'run')];
  // Groups can share a first row, as the words of one line do. The hash of the key then keeps them apart.
  const tieBreak = `(${linkKey(['task', ...keyNames])} >> 1)::BIGINT AS o1`;
  const needsTieBreak = input.ordinals > 1 || operator.groupingSets !== undefined;
  const place = ['min(o0) AS o0', ...(needsTieBreak ? [tieBreak] : [])];

  const { table, rows: groups } = await context.database.materialize(
    selectFrom(
      [...within, ...place, 'count(*) AS folded', ...keys, ...aggregates],
      rows,
      `GROUP BY ${commaList([...within, ...keyNames])}`,
    ),
  );
  const running = keyColumns.length === 0 ? input.tasks.filter((task) => isStarted(input, task)) : [];
  if (groups < running.length) {
    // Without keys there is always one group, so a task whose rows were all dropped still gives a count of 0.
    await context.database.run(`
      INSERT INTO ${table} SELECT task, ${commaList(place.map(() => 0))}, 0, nothing.*
      FROM unnest(${listOf(running)}) tasks(task), ${selectFrom(aggregates, rows, 'WHERE false')} nothing
      WHERE task NOT IN (SELECT task FROM ${table})`);
  }

  const partial = PARTIAL_MODES.includes(operator.mode);
  return {
    ...following(input, operator),
    detail: {
      kind: 'group-by',
      partial,
      keys: [
        ...operator.keys.map((key) => readableText(key.expression)),
        ...(operator.groupingSets ? ['GROUPING__ID'] : []),
      ],
      aggregates: operator.aggregates.map((column) => callText(column.call)),
    },
    from: table,
    isStored: true,
    ordinals: place.length,
    roughRows: groups,
    partials: new Map(partial ? operator.aggregates.map((column) => [column.id, column.call]) : []),
    links: [
      {
        input,
        kind: 'grouped',
        child: linkKey([...within, ...keyColumns.map(columnName)]),
        parents: keysBySet.map((values) => linkKey(['task', ...runs, ...values])),
        parentOrdinal: 'o0',
      },
    ],
    counting: { ofInput: `SELECT task, sum(folded) // ${keysBySet.length} FROM ${table} GROUP BY task` },
    facts: { key: keyColumns.map((column) => ({ sql: columnName(column), type: column.type })), folded: 'folded' },
  };
}

/** A mapper gets its way to the reducers with its first row. One that reads none at all can send nothing. */
function isStarted({ side, detail, counting, links }: Piece, task: number): boolean {
  if (side !== 'map') return side === 'reduce';
  if (detail.kind === 'scan') return (counting.known?.[task] ?? 0) > 0;
  return links.some(({ input }) => isStarted(input, task));
}

/** Over an input row, the number of its run of equal keys, where that parts groups. A large input is folded whole. */
async function runOfRow(
  { byRuns }: GroupByOperator,
  input: Piece,
  keys: readonly Sql[],
  { database }: ExecutionContext,
): Promise<Sql[]> {
  if (!byRuns || input.ordinals > 1 || input.roughRows > MOST_ROWS_IN_TIE_ORDER) return [];
  const inOrder = 'OVER (PARTITION BY task ORDER BY o0)';
  const starts = selectFrom(
    ['task', 'o0', `${linkKey(keys)} IS DISTINCT FROM lag(${linkKey(keys)}) ${inOrder} AS is_start`],
    input.from,
  );
  const { table } = await database.materialize(
    selectFrom(['task AS its_task', 'o0 AS its_place', `sum(is_start::INT) ${inOrder} AS its_run`], starts),
  );
  return [`(SELECT its_run FROM ${table} WHERE its_task = task AND its_place = o0)`];
}

/** For each grouping set, the keys that a row gets in it. Plain GROUP BY has one set. */
function keyValues({ keys, groupingSets }: GroupByOperator, scope: Scope): Sql[][] {
  const values = keys.map((key) => lower(key.expression, scope));
  if (!groupingSets) return [values];
  return groupingSets.sets.map((set) => {
    // A bit is set for each key that is left out, and the first key has the highest.
    const id = keys.reduce((bits, _, at) => bits * 2 + (set.includes(at) ? 0 : 1), 0);
    const kept = values.map((value, at) => (set.includes(at) ? value : `CASE WHEN false THEN ${value} END`));
    return [...kept, lower({ kind: 'constant', type: groupingSets.id.type, value: `${id}` }, scope)];
  });
}

function aggregateSql(column: Aggregated, mode: GroupByOperator['mode'], scope: Scope): Sql {
  const partial = columnName(column);
  switch (mode) {
    case 'hash':
    case 'partial1':
      return lowerAggregate(column.call, scope, { kind: 'partial' });
    case 'partials':
      return lowerAggregate(
        column.call,
        scope,
        column.call.distinct ? { kind: 'partial' } : { kind: 'combine', partial },
      );
    case 'mergepartial':
      return lowerAggregate(
        column.call,
        scope,
        column.call.distinct ? { kind: 'complete' } : { kind: 'merge', partial },
      );
    case 'final':
      return lowerAggregate(column.call, scope, { kind: 'merge', partial });
    case 'complete':
      return lowerAggregate(column.call, scope, { kind: 'complete' });
  }
}
