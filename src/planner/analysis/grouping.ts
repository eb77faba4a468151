import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Column, columnRef, columnsIn, fingerprint } from '../../hive/expression.ts';
import { callText, readableText } from '../../hive/expression-text.ts';
import { settingNumber } from '../../hive/settings.ts';
import { INT } from '../../hive/types.ts';
import type { Call, ExpressionSyntax } from '../../hiveql/syntax/expressions.ts';
import type { GroupBy } from '../../hiveql/syntax/queries.ts';
import type { Aggregate, Aggregated, Computed } from '../relations.ts';
import { compileAggregate } from './calls.ts';
import type { Environment, Rows } from './environment.ts';
import { compile } from './expressions.ts';
import { type Binding, hasQualifier, type Scope, syntaxKey, type Worked, withComputed } from './scope.ts';

/** Each row is copied once for each grouping set, and a cube of n keys has 2 ** n. */
const MAX_CUBE_KEYS = 12;
/** GROUPING__ID is an int with a bit for each key. */
const MAX_GROUPING_KEYS = 31;

/** Groups the rows. Afterwards only the keys and the aggregates have names. */
export function grouped(input: Rows, groupBy: GroupBy, calls: readonly Call[], environment: Environment): Rows {
  const { keys, keyUses } = groupKeys(groupBy, input.scope, environment);
  const { aggregates, aggregateUses } = aggregatesOf(calls, input.scope, environment);
  const sets = groupBy.expansion && setsOf(groupBy, keys, keyUses);
  const groupingSets = sets && { sets, id: environment.ledger.column('grouping__id', INT) };
  const relation: Aggregate = {
    kind: 'aggregate',
    input: input.relation,
    keys,
    aggregates,
    groupingSets,
    span: groupBy.span,
  };
  if (groupingSets) checkGroupingSets(relation, groupingSets.sets.length, environment);

  const bindings = keys.flatMap(({ expression, ...column }): Binding[] =>
    input.scope.bindings
      .filter((binding) => expression.kind === 'column' && binding.column.id === expression.id)
      .map((binding) => ({ ...binding, column })),
  );
  // Hive files the key `address.city` as if address were a table, which lets ORDER BY use it, and SELECT `city`.
  for (const [syntax, column] of keyUses) {
    if (syntax.kind !== 'member' || syntax.owner.kind !== 'reference' || column.kind !== 'column') continue;
    if (!hasQualifier(input.scope, syntax.owner.name))
      bindings.push({ qualifier: syntax.owner.name, name: syntax.member.name, column, access: 'hidden' });
  }
  if (groupingSets) bindings.push({ name: groupingSets.id.name, column: groupingSets.id, access: 'hidden' });
  const scope: Scope = {
    bindings,
    grouping: { input: input.scope, written: groupBy.items, keys, id: groupingSets?.id },
  };
  return { relation, scope: withComputed(scope, [...keyUses, ...aggregateUses]) };
}

function groupKeys(
  { items, expansion }: GroupBy,
  scope: Scope,
  environment: Environment,
): { keys: Computed[]; keyUses: Worked[] } {
  const { ledger } = environment;
  const keys = new Map<string, Computed>();
  const keyUses = items.map((syntax): Worked => {
    const expression = compile(syntax, scope, environment);
    const name = expression.kind === 'column' ? expression.name : readableText(expression);
    // A grouping set turns a key to NULL, so it is no longer the column that came in.
    const [passed] = expansion ? [] : ledger.projected([{ name, expression }]);
    const key = keys.get(fingerprint(expression)) ?? passed ?? ledger.computed(name, expression);
    keys.set(fingerprint(expression), key);
    return [syntax, columnRef(key)];
  });
  return { keys: [...keys.values()], keyUses };
}

function aggregatesOf(
  calls: readonly Call[],
  scope: Scope,
  environment: Environment,
): { aggregates: Aggregated[]; aggregateUses: Worked[] } {
  const aggregates = new Map<string, Aggregated>();
  const aggregateUses = calls.map((syntax): Worked => {
    const call = compileAggregate(syntax, { ...scope, clause: undefined }, environment);
    const identity = JSON.stringify([call.name, call.distinct, call.args.map(fingerprint)]);
    const aggregate = aggregates.get(identity) ?? {
      ...environment.ledger.column(callText(call), call.type),
      call,
    };
    aggregates.set(identity, aggregate);
    return [syntax, columnRef(aggregate)];
  });
  return { aggregates: [...aggregates.values()], aggregateUses };
}

function setsOf({ expansion, span }: GroupBy, keys: readonly Column[], keyUses: readonly Worked[]): number[][] {
  const limit = expansion === 'cube' ? MAX_CUBE_KEYS : MAX_GROUPING_KEYS;
  if (keys.length > limit) throw new HiveError(`These grouping sets can have at most ${limit} keys`, { span });
  const all = keys.map((_, position) => position);
  if (expansion === 'rollup') return [all, ...all.map((dropped) => all.slice(0, -dropped - 1))];
  if (typeof expansion !== 'object')
    return all.reduce<number[][]>((sets, key) => sets.flatMap((set) => [[...set, key], set]), [[]]);

  const positionOf = (syntax: ExpressionSyntax): number => {
    const [, key] = keyUses.find(([written]) => syntaxKey(written) === syntaxKey(syntax)) ?? [];
    if (key?.kind === 'column') return keys.findIndex(({ id }) => id === key.id);
    throw new HiveError('Grouping sets expression is not in GROUP BY key', {
      code: ERROR_CODES.groupingSetNotInGroupBy,
      span: syntax.span,
      hint: 'List every key after GROUP BY, before GROUPING SETS.',
    });
  };
  if (expansion.sets.every((set) => set.length === 0))
    throw new HiveError('Empty grouping sets not allowed', { code: ERROR_CODES.emptyGroupingSets, span });
  return expansion.sets.map((set) => [...new Set(set.map(positionOf))]);
}

function checkGroupingSets({ keys, aggregates, span }: Aggregate, sets: number, { settings }: Environment): void {
  const keyColumns = new Set(keys.flatMap(({ expression }) => columnsIn(expression)).map(({ id }) => id));
  const shared = aggregates.flatMap(({ call }) => call.args.flatMap(columnsIn)).find(({ id }) => keyColumns.has(id));
  if (shared) {
    throw new HiveError(
      `Grouping sets aggregations (with rollups or cubes) are not allowed if an aggregate reads a key, here ${shared.name}`,
      {
        code: ERROR_CODES.groupingSetsAggregateReadsKey,
        span,
        hint: `Select ${shared.name} twice, under two names, in a subquery.`,
      },
    );
  }
  const setting = 'hive.new.job.grouping.set.cardinality';
  if (sets > settingNumber(settings, setting) && aggregates.some(({ call }) => call.distinct)) {
    throw new HiveError(
      `${sets} grouping sets need an additional job, which is not supported with DISTINCT aggregates`,
      {
        code: ERROR_CODES.tooManyGroupingSetsWithDistinct,
        span,
        hint: `SET ${setting}=${sets}.`,
      },
    );
  }
}
