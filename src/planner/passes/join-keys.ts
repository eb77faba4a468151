import { uniqueBy } from '../../common/lists.ts';
import { isDeterministic } from '../../hive/calls.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Expression, fingerprint } from '../../hive/expression.ts';
import { isStrict } from '../../hive/settings.ts';
import { BOOLEAN } from '../../hive/types.ts';
import { allOf, conjunctsOf, hasColumn, readsOnly } from '../expressions.ts';
import { isOuter, joinsSharing, keyIn, keysOf } from '../join-conditions.ts';
import type { Planning } from '../planning.ts';
import { columnsOf, type Join, type Relation } from '../relations.ts';
import { strictRefusal } from '../strict-checks.ts';
import { expressionsText } from '../wording.ts';
import { bottomUp, relationsIn, withInputs } from './rewriting.ts';

/**
 * `FROM a, b WHERE a.k = b.k` is a join on k: an equality in WHERE becomes a key of the inner join that it spans. So
 * does one in a later ON, as in `a JOIN b JOIN c ON a.k = b.k AND …`.
 */
export function takeJoinKeysFromWhere(root: Relation): Relation {
  return bottomUp(root, (relation) => {
    if (relation.kind === 'filter') {
      const [input, predicate] = withKeys(relation.input, relation.predicate);
      return predicate ? { ...relation, input, predicate } : input;
    }
    if (relation.kind !== 'join' || relation.type !== 'inner') return relation;
    const [left, condition] = withKeys(relation.left, relation.condition);
    return { ...relation, left, condition };
  });
}

/** The rows, with each part of the test that can be a key of their joins, and what remains of the test. */
function withKeys(rows: Relation, test: Expression | undefined): [Relation, Expression | undefined] {
  let input = rows;
  const remaining: Expression[] = [];
  for (const condition of conjunctsOf(test)) {
    const keyed = isDeterministic(condition) ? withKey(input, condition) : undefined;
    if (keyed) input = keyed;
    else remaining.push(condition);
  }
  return [input, allOf(remaining)];
}

function withKey(join: Relation, condition: Expression): Join | undefined {
  if (join.kind !== 'join' || join.type === 'right' || join.type === 'full') return undefined;
  if (readsOnly(condition, columnsOf(join.left))) {
    const left = withKey(join.left, condition);
    return left && { ...join, left };
  }
  if (join.type !== 'inner' || !keyIn(condition, join)) return undefined;
  return { ...join, condition: allOf([...conjunctsOf(join.condition), condition]) };
}

/**
 * When its cost-based plan is refused, Hive plans the query again by its older rules. Those know only IN and a
 * correlated EXISTS, so for any other subquery it is their complaint that reaches the user.
 */
const PRODUCTS: Record<NonNullable<Join['fromSubquery']> | 'join', { cause: string; message?: string; code?: number }> =
  {
    join: { cause: 'This join has no equality between its sides' },
    in: {
      cause:
        'Hive runs this subquery as a join with no equality between its sides (NOT EXISTS needs no such join, unlike NOT IN)',
    },
    exists: {
      cause: 'With no = between a column of the subquery and one of the outer query, every pair of rows has to meet',
      message: 'Invalid SubQuery expression: For Exists/Not Exists operator SubQuery must be Correlated.',
      code: ERROR_CODES.invalidSubquery,
    },
    scalar: {
      cause: "Hive joins the subquery's row to every outer row",
      message: 'Unsupported SubQuery Expression: Only SubQuery expressions that are top level conjuncts are allowed',
    },
  };

/** With no key to shuffle by, every pair of rows has to meet in a single task. */
export function refuseCartesianProducts(root: Relation, { context }: Planning): Relation {
  if (!isStrict(context.settings, 'cartesian.product')) return root;
  const product = relationsIn(root).find((relation) => relation.kind === 'join' && keysOf(relation).length === 0);
  if (product?.kind !== 'join') return root;
  const { message, remedy } = strictRefusal('Cartesian products', 'cartesian.product', context.settings);
  const { cause, ...refusal } = { message, ...PRODUCTS[product.fromSubquery ?? 'join'] };
  const hint = `${cause}. Hive 2.3 refuses such a cartesian product by default, and Hive 3 allows it. To allow it: ${remedy}`;
  throw new HiveError(refusal.message, { code: refusal.code, span: product.span, hint });
}

function isPartitionColumn(key: Expression, rows: Relation): boolean {
  if (rows.kind === 'join') return isPartitionColumn(key, rows.left) || isPartitionColumn(key, rows.right);
  const columns = rows.kind === 'scan' ? rows.columns.filter(({ source }) => source.kind === 'partition') : [];
  return key.kind === 'column' && hasColumn(columns, key);
}

/**
 * NULL equals nothing, so where no outer join needs them, rows with a NULL key are dropped before they travel. Hive
 * spares a partition column the test.
 */
export function skipNullKeys(relation: Relation, planning: Planning): Relation {
  const below = (input: Relation): Relation => skipNullKeys(input, planning);
  if (relation.kind !== 'join') return withInputs(relation, below);
  const joins = joinsSharing(relation);
  const nullableKeys = (join: Join): Expression[] =>
    joins.some(isOuter)
      ? []
      : keysOf(join)
          .flatMap((key) => (key.nullSafe ? [] : [key.left, key.right]))
          .filter((key) => isDeterministic(key) && !isPartitionColumn(key, join));
  const keys = uniqueBy(joins.flatMap(nullableKeys), fingerprint);
  if (keys.length > 0) {
    planning.decide({
      topic: 'pushdown',
      choice: 'NULL keys dropped',
      reason: `NULL matches nothing, so Hive adds IS NOT NULL on ${expressionsText(uniqueBy(keys, (key) => expressionsText([key])))} before the join`,
      wouldChange: 'an outer join, or <=> in place of =',
      span: relation.span,
    });
  }
  return joins.reduce<Relation>((left, join) => {
    const tests = nullableKeys(join).map(
      (key): Expression => ({ kind: 'call', type: BOOLEAN, name: 'isnotnull', args: [key] }),
    );
    return { ...join, left, right: below(join.right), condition: allOf([...conjunctsOf(join.condition), ...tests]) };
  }, below(joins[0].left));
}
