import { itemAt, range } from '../../../common/lists.ts';
import { commaList, listOf, type Sql } from '../../../duckdb/sql.ts';
import { type NameOf, readableText } from '../../../hive/expression-text.ts';
import { hashOf } from '../../../hive/hashing.ts';
import { lower, type Scope } from '../../../hive/lowering.ts';
import { copied } from '../../../hive/map-order.ts';
import { keysOfInput } from '../../../planner/join-conditions.ts';
import { streamableInputs } from '../../../planner/map-joins.ts';
import { type JoinOperator, type JoinStep, type MapJoinOperator, operatorsUnder } from '../../../planner/operators.ts';
import type { TaskInput } from '../../../planner/plan.ts';
import type { JoinType } from '../../../planner/relations.ts';
import type { ExecutionContext } from '../../execution.ts';
import {
  carriedLink,
  columnName,
  following,
  identityOf,
  type Link,
  linkKey,
  ordinalNames,
  type Piece,
  selectFrom,
} from '../piece.ts';
import { scopeOf, typed } from '../scope.ts';
import { bucketOf } from '../shuffle/sending.ts';

const JOIN_SQL: Record<JoinType, Sql> = {
  inner: 'JOIN',
  left: 'LEFT JOIN',
  right: 'RIGHT JOIN',
  full: 'FULL JOIN',
  semi: 'SEMI JOIN',
};

/** Joins in the reducers or in the mappers. The two differ only in whose tasks and order the rows come out in. */
export function join(
  operator: JoinOperator | MapJoinOperator,
  inputs: readonly [Piece, ...Piece[]],
  mappers: readonly TaskInput[],
  context: ExecutionContext,
): Piece {
  const { steps } = operator;
  const streamed = operator.kind === 'map-join' ? operator.streamed : undefined;
  const leader = inputs[streamed ?? 0] ?? inputs[0];
  const isSemi = (at: number): boolean => steps[at - 1]?.type === 'semi';
  const carried = inputs.map((input, at) => identityOf(input).map((name) => `in${at}_${name}`));
  const visible = carried.filter((_, at) => !isSemi(at));

  const scope: Scope = { ...scopeOf(leader, context), ordinal: 'in0_o0', rowInTask: undefined };
  const [first, ...rest] = inputs.map((input, at) => {
    const renamed = identityOf(input).map((name) => `${name} AS in${at}_${name}`);
    return selectFrom([...renamed, ...input.columns.map(columnName)], input.from);
  });
  const joins = steps.map((step, at) => `${JOIN_SQL[step.type]} ${rest[at]} ON ${conditionSql(step, scope)}`);

  // All inputs of a shuffle join are sorted together, so the first of them that is present says where the key falls.
  const firstPresent = (field: number): Sql => `coalesce(${commaList(visible.map((names) => names[field] ?? 'NULL'))})`;
  const [task, ...leading] = streamed === undefined ? [firstPresent(0), firstPresent(1)] : (carried[streamed] ?? []);
  const trailing = visible.filter((names) => names !== carried[streamed ?? -1]).flatMap((names) => names.slice(1));
  const order = [...leading, ...trailing];
  const placed = ordinalNames(order.length).map((name, at) => `coalesce(${order[at]}, -1) AS ${name}`);
  const probes = steps.flatMap((step, at) =>
    step.type === 'semi' ? [`${keyLink(step, 'left', scope)} AS probe${at + 1}`] : [],
  );

  const copies = operator.columns.map(
    (column) => `${copied(columnName(column), column.type)} AS ${columnName(column)}`,
  );

  const nameOf: NameOf = ({ id, name }) => {
    const alias = operator.aliases[inputs.findIndex(({ columns }) => columns.some((column) => column.id === id))];
    return alias && /^\w+$/.test(alias) ? `${alias}.${name}` : name;
  };

  return {
    ...following(leader, operator),
    detail: {
      kind: 'join',
      strategy: operator.kind === 'join' ? 'shuffle' : operator.strategy,
      types: steps.map((step) => step.type),
      aliases: operator.aliases,
      condition: steps.flatMap((step) => conditionTexts(step, nameOf)).join(' AND '),
      streamed,
    },
    from: selectFrom(
      [
        `coalesce(${task}, ${taskOfUnmatched(operator, mappers, scope)}) AS task`,
        ...placed,
        ...visible.flat(),
        ...probes,
        ...copies,
      ],
      [first, ...joins].join(' '),
    ),
    ordinals: order.length,
    roughRows: Math.max(...inputs.map((input) => input.roughRows)),
    links: inputs.map((input, at): Link => {
      const inputScope = { ...scopeOf(input, context), rowInTask: undefined };
      const joinKey = keysOfInput(steps, at).map((key) => typed(key, inputScope));
      const step = steps[at - 1];
      if (step?.type === 'semi') {
        return {
          input,
          kind: 'looked-up',
          child: `probe${at}`,
          parents: [keyLink(step, 'right', inputScope)],
          joinKey,
        };
      }
      const kind = streamed === undefined || streamed === at ? 'streamed' : 'looked-up';
      return { ...carriedLink(input, carried[at]), kind, joinKey };
    }),
  };
}

/** In an outer join of sorted buckets, a row that no streamed row matches comes out of the mapper with its bucket. */
function taskOfUnmatched(operator: JoinOperator | MapJoinOperator, mappers: readonly TaskInput[], scope: Scope): Sql {
  if (operator.kind === 'join' || streamableInputs(operator).includes(operator.streamed)) return '0';
  const count = operatorsUnder([operator]).find((scan) => scan.kind === 'table-scan')?.table.bucketing?.count ?? 1;
  const buckets = mappers.map((input) => (input.kind === 'splits' ? input.splits[0]?.bucket : undefined));
  const tasks = listOf(range(count).map((bucket) => Math.max(0, buckets.indexOf(bucket))));
  const byInput = operator.inputs.map((_, at) => keysOfInput(operator.steps, at));
  const keys = keysOfInput(operator.steps, 0).map(({ type }, at) => ({
    type,
    sql: `coalesce(${commaList(byInput.map((own) => lower(itemAt(own, at), scope)))})`,
  }));
  return `${tasks}[${bucketOf(hashOf(keys), count)} + 1]`;
}

function keyLink(step: JoinStep, side: 'left' | 'right', scope: Scope): Sql {
  return linkKey(['0', ...step.keys.map((key) => lower(key[side], scope))]);
}

function conditionSql({ keys, residual }: JoinStep, scope: Scope): Sql {
  const equalities = keys.map(
    ({ left, right, nullSafe }) =>
      `(${lower(left, scope)}) ${nullSafe ? 'IS NOT DISTINCT FROM' : '='} (${lower(right, scope)})`,
  );
  return [...equalities, ...(residual ? [`(${lower(residual, scope)})`] : [])].join(' AND ') || 'true';
}

function conditionTexts({ keys, residual }: JoinStep, nameOf: NameOf): string[] {
  const equalities = keys.map(
    ({ left, right, nullSafe }) =>
      `${readableText(left, nameOf)} ${nullSafe ? '<=>' : '='} ${readableText(right, nameOf)}`,
  );
  return [...equalities, ...(residual ? [readableText(residual, nameOf)] : [])];
}
