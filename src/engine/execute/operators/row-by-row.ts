import { total } from '../../../common/lists.ts';
import { commaList, type Sql } from '../../../duckdb/sql.ts';
import { callText, readableText } from '../../../hive/expression-text.ts';
import { lower, lowerTableFunction } from '../../../hive/lowering.ts';
import { copied } from '../../../hive/map-order.ts';
import type {
  FilterOperator,
  LateralViewOperator,
  LimitOperator,
  SelectOperator,
  UnionOperator,
} from '../../../planner/operators.ts';
import type { ExecutionContext } from '../../execution.ts';
import {
  carriedLink,
  columnName,
  fieldsOf,
  following,
  identityOf,
  isOnlyRead,
  linkKey,
  ordinalNames,
  type Piece,
  selectFrom,
} from '../piece.ts';
import { scopeOf } from '../scope.ts';

export function filter(operator: FilterOperator, input: Piece, context: ExecutionContext): Piece {
  const piece = following(input, operator);
  const predicate = lower(operator.predicate, scopeOf(input, context));
  return {
    ...piece,
    detail: { kind: 'filter', predicate: readableText(operator.predicate) },
    from: selectFrom(fieldsOf(piece), input.from, `WHERE ${predicate}`),
  };
}

export function select(operator: SelectOperator, input: Piece, context: ExecutionContext): Piece {
  const scope = scopeOf(input, context);
  const values = operator.columns.map((column) => `${lower(column.expression, scope)} AS ${columnName(column)}`);
  const onlyPicks = operator.columns.every(({ expression }) => expression.kind === 'column');
  return {
    ...following(input, operator),
    detail: { kind: 'select', expressions: operator.columns.map((column) => readableText(column.expression)) },
    from: selectFrom([...identityOf(input), ...values], input.from),
    isStored: input.isStored && onlyPicks,
    onlyRead: operator.columns.flatMap(({ id, expression }) =>
      expression.kind === 'column' && isOnlyRead(input, expression) ? [id] : [],
    ),
    isInOrder: input.isInOrder && onlyPicks,
    counting: { sameAsInput: true },
  };
}

export function lateralView(operator: LateralViewOperator, input: Piece, context: ExecutionContext): Piece {
  const { call, generated, outer } = operator;
  const made = lowerTableFunction(call, scopeOf(input, context));
  const position = `o${input.ordinals}`;
  const listed = selectFrom([...fieldsOf(input), `${made.rows} AS made`], input.from);
  // Lists that are unnested together are padded with NULL to the longest, which is just what OUTER wants.
  const positions = outer ? 'range(greatest(len(made), 1))' : 'range(len(made))';
  const unnested = selectFrom(
    [...fieldsOf(input), 'len(made) > 0 AS has_rows', 'unnest(made) AS element', `unnest(${positions}) AS ${position}`],
    listed,
  );
  const values = operator.columns.map((column) => {
    const output = generated.findIndex(({ id }) => id === column.id);
    if (output < 0) return columnName(column);
    const value = made.column('element', position, output);
    return `${outer ? `CASE WHEN has_rows THEN ${value} END` : value} AS ${columnName(column)}`;
  });
  return {
    ...following(input, operator),
    detail: {
      kind: 'lateral-view',
      call: callText(call),
      generated: generated.map(({ name }) => name),
    },
    from: selectFrom([...identityOf(input), position, ...values], unnested),
    ordinals: input.ordinals + 1,
  };
}

/** A mapper that feeds several branches gives each row to all of them in turn, so the branch sorts after `o0`. */
export function union(operator: UnionOperator, inputs: readonly [Piece, ...Piece[]]): Piece {
  const ordinals = Math.max(...inputs.map((input) => input.ordinals)) + 1;
  const branches = inputs.map((input, branch) => {
    const [first = 'o0', ...later] = ordinalNames(input.ordinals);
    const order: Sql[] = [first, `${branch}`, ...later];
    const values = operator.columns.map(
      (column, at) => `${copied(columnName(input.columns[at] ?? column), column.type)} AS ${columnName(column)}`,
    );
    const placed = ordinalNames(ordinals).map((name, at) => `${order[at] ?? 0}::BIGINT AS ${name}`);
    return selectFrom(['task', ...placed, ...values], input.from);
  });
  return {
    ...following(inputs[0], operator),
    detail: { kind: 'union' },
    from: `(${branches.join(' UNION ALL ')})`,
    ordinals,
    roughRows: total(inputs.map((input) => input.roughRows)),
    tasks: [...new Set(inputs.flatMap((input) => input.tasks))],
    links: inputs.map((input, branch) => {
      const carried = ['task', 'o0', ...ordinalNames(input.ordinals + 1).slice(2)];
      const parents = [linkKey([...identityOf(input), `${branch}::BIGINT`])];
      return { ...carriedLink(input, carried), child: linkKey([...carried, 'o1']), parents };
    }),
  };
}

export async function limit(operator: LimitOperator, input: Piece, context: ExecutionContext): Promise<Piece> {
  const piece = following(input, operator);
  const order = ordinalNames(input.ordinals);
  const kept = firstInEachTask({ ...input, order }, operator.count, operator.offset);
  const { table } = await context.database.materialize(selectFrom(fieldsOf(piece), kept));
  return { ...piece, detail: { kind: 'limit', count: operator.count }, from: table, isStored: true };
}

/** With few tasks, a top-N for each is far cheaper than numbering every row. */
export function firstInEachTask(
  { from, tasks, order }: { readonly from: Sql; readonly tasks: readonly number[]; readonly order: readonly Sql[] },
  count: number,
  offset = 0,
): Sql {
  const sorted = `ORDER BY ${commaList(order)}`;
  if (tasks.length === 0 || tasks.length > 4) {
    const place = `row_number() OVER (PARTITION BY task ${sorted})`;
    return selectFrom(['*'], from, `QUALIFY ${place} BETWEEN ${offset + 1} AND ${offset + count}`);
  }
  const tops = tasks.map((task) =>
    selectFrom(['*'], from, `WHERE task = ${task} ${sorted} LIMIT ${count} OFFSET ${offset}`),
  );
  return `(${tops.join(' UNION ALL ')})`;
}
