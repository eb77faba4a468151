import { callText, readableText } from '../../../hive/expression-text.ts';
import { lower } from '../../../hive/lowering.ts';
import { copied } from '../../../hive/map-order.ts';
import { lowerWindows } from '../../../hive/window-lowering.ts';
import type { WindowOperator } from '../../../planner/operators.ts';
import type { ExecutionContext } from '../../execution.ts';
import {
  arrivalOf,
  columnName,
  fieldsOf,
  following,
  identityOf,
  ordinalNames,
  type Piece,
  selectFrom,
} from '../piece.ts';
import { directed, scopeOf, typed } from '../scope.ts';

export async function window(operator: WindowOperator, input: Piece, context: ExecutionContext): Promise<Piece> {
  const scope = scopeOf(input, context);
  // DuckDB neither partitions nor sorts a window by an expression that can raise an error, but does by its column.
  const partition = operator.partitionBy.map((key) => typed(key, scope));
  const keyNames = ordinalNames(partition.length, 'k');
  const keys = [
    ...partition.map(({ sql }, at) => `${sql} AS k${at}`),
    ...operator.orderBy.map((key, at) => `${lower(key.expression, scope)} AS s${at}`),
  ];
  const over = {
    partitionBy: ['task', ...keyNames],
    orderBy: operator.orderBy.map((key, at) => directed(`s${at}`, key)),
    keyType: operator.orderBy[0]?.expression.type,
    arrival: arrivalOf(input),
  };
  const windowed = lowerWindows(operator.functions, scope, over, selectFrom([...fieldsOf(input), ...keys], input.from));
  const values = operator.columns.map((column) => {
    const value = windowed.values.get(column.id) ?? columnName(column);
    return `${copied(value, column.type)} AS ${columnName(column)}`;
  });
  const { table } = await context.database.materialize(
    selectFrom([...identityOf(input), ...keyNames, ...values], windowed.from),
  );
  return {
    ...following(input, operator),
    detail: {
      kind: 'window',
      functions: operator.functions.map((column) => callText(column.call)),
      partitionBy: operator.partitionBy.map((key) => readableText(key)),
    },
    from: table,
    isStored: true,
    counting: { sameAsInput: true },
    facts: { key: partition.map(({ type }, at) => ({ sql: `k${at}`, type })) },
  };
}
