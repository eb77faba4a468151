import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Settings, settingFlag } from '../../hive/settings.ts';
import type { ExpressionSyntax } from '../../hiveql/syntax/expressions.ts';
import { relocated } from '../../hiveql/syntax/names.ts';
import type { GroupBy, Ordering } from '../../hiveql/syntax/queries.ts';

const CLAUSES = {
  'GROUP BY': { setting: 'hive.groupby.position.alias', code: ERROR_CODES.invalidGroupByPosition },
  'ORDER BY': { setting: 'hive.orderby.position.alias', code: ERROR_CODES.invalidOrderByPosition },
} as const;

/**
 * Hive replaces a position with the text of that item of SELECT. So `ORDER BY 2` fails where the item is `count(*)`,
 * just as `ORDER BY count(*)` does.
 */
function atPosition(
  key: ExpressionSyntax,
  selected: readonly ExpressionSyntax[],
  clause: keyof typeof CLAUSES,
  settings: Settings,
): ExpressionSyntax {
  const { setting, code } = CLAUSES[clause];
  const isOn = settingFlag(settings, setting) || settingFlag(settings, 'hive.groupby.orderby.position.alias');
  if (!isOn || key.kind !== 'literal' || key.form !== 'number' || !/^\d+$/.test(key.text)) return key;
  const { span } = key;
  if (clause === 'ORDER BY' && selected.some(({ kind }) => kind === 'star')) {
    const message = 'Position in ORDER BY is not supported when using SELECT *';
    throw new HiveError(message, {
      code: ERROR_CODES.positionWithStar,
      span,
      hint: 'Name the column instead. In a union, give each item of the first SELECT an alias.',
    });
  }
  const item = selected[Number(key.text) - 1];
  // An empty span keeps the position as it is in a view's text.
  if (item) return relocated(item, { start: span.start, end: span.start });
  throw new HiveError(`Invalid position alias in ${clause}`, {
    code,
    span,
    hint: `The SELECT list runs from 1 to ${selected.length}.`,
  });
}

export function groupByPositions(groupBy: GroupBy, selected: readonly ExpressionSyntax[], settings: Settings): GroupBy {
  return { ...groupBy, items: groupBy.items.map((key) => atPosition(key, selected, 'GROUP BY', settings)) };
}

export function orderByPositions(
  ordering: Ordering,
  selected: readonly ExpressionSyntax[],
  settings: Settings,
): Ordering {
  const { orderBy } = ordering;
  if (!orderBy) return ordering;
  const items = orderBy.items.map((item) => ({
    ...item,
    expression: atPosition(item.expression, selected, 'ORDER BY', settings),
  }));
  return { ...ordering, orderBy: { ...orderBy, items } };
}
