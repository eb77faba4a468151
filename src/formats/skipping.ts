import { isComplete, itemAt } from '../common/lists.ts';
import { decimalText, parseDecimal, rounded } from '../hive/java/decimal.ts';
import { floatingText, parseFloating } from '../hive/java/floating.ts';
import { dateText, parseDate } from '../hive/java/time.ts';
import { isInteger, isText } from '../hive/type-groups.ts';
import { type HiveType, isSameType } from '../hive/types.ts';
import type { ColumnTest, ReadRequest } from './format.ts';
import type { Bounds } from './vectors/bounds.ts';
import { bigIntegerOf } from './vectors/decimals.ts';

/** What a stripe or a row group says of one column. A fact that the file leaves out is undefined. */
export interface BlockStatistics {
  /** The type that the file holds the column in. */
  readonly type: HiveType;
  readonly hasNulls: boolean | undefined;
  readonly hasValues: boolean | undefined;
  readonly bounds: Bounds | undefined;
}

const LONGEST_SHOWN = 24;

/** Why no row of a block can pass the request's tests, if that is so. */
export function reasonToSkip(
  { searchArguments, columns }: Pick<ReadRequest, 'searchArguments' | 'columns'>,
  statisticsOf: (column: number) => BlockStatistics | undefined,
): string | undefined {
  for (const argument of searchArguments) {
    if ('anyOf' in argument) {
      const reasons = argument.anyOf.map((tests) => reasonToSkip({ searchArguments: tests, columns }, statisticsOf));
      if (isComplete(reasons)) return [...new Set(reasons)].join(', and ');
      continue;
    }
    const { name, type } = itemAt(columns, argument.column);
    const statistics = statisticsOf(argument.column);
    // Values that are converted on reading may change their order, or turn NULL.
    const keepsValues =
      statistics && (isSameType(statistics.type, type) || (isInteger(statistics.type) && type.kind === 'bigint'));
    const reason = keepsValues ? reasonFor(argument, statistics) : undefined;
    if (reason) return `${name} ${reason} here`;
  }
  return undefined;
}

function reasonFor(
  { test, values }: ColumnTest,
  { type, hasNulls, hasValues, bounds }: BlockStatistics,
): string | undefined {
  if (test === 'isnull') return hasNulls === false ? 'is never NULL' : undefined;
  if (hasValues === false) return 'is always NULL';
  if (test === 'isnotnull' || !bounds) return undefined;
  const [min, max] = [textOf(bounds.min, type), textOf(bounds.max, type)];
  // An order that cannot be told is NaN, which fails every one of these.
  const rulesOut = (value: string): boolean => {
    const [low, high] = [compare(min, value, type), compare(max, value, type)];
    const outside = low > 0 || high < 0;
    return { '=': outside, in: outside, '<': low >= 0, '<=': low > 0, '>': high <= 0, '>=': high < 0 }[test];
  };
  if (!values.every(rulesOut)) return undefined;
  return min === max ? `is always ${shown(min, type)}` : `is ${shown(min, type)} to ${shown(max, type)}`;
}

/** As Hive prints it. Of the types that `compare` cannot order, the text is never used. */
function textOf(bound: Buffer, type: HiveType): string {
  if (isText(type)) return bound.toString();
  if (type.kind === 'date') return dateText(bound.readInt32LE());
  if (type.kind === 'float') return floatingText(bound.readFloatLE(), 'float');
  if (type.kind === 'double') return floatingText(bound.readDoubleLE(), 'double');
  return decimalText({
    unscaled: bigIntegerOf(Buffer.from(bound).reverse()),
    scale: type.kind === 'decimal' ? type.scale : 0,
  });
}

function compare(a: string, b: string, type: HiveType): number {
  const by = (parse: (text: string) => number | undefined): number =>
    (parse(a) ?? Number.NaN) - (parse(b) ?? Number.NaN);
  if (type.kind === 'string' || type.kind === 'varchar') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (type.kind === 'double') return by(parseFloating);
  if (type.kind === 'float') return by((text) => Math.fround(parseFloating(text) ?? Number.NaN));
  if (type.kind === 'date') return by(parseDate);
  const [left, right] = isInteger(type) || type.kind === 'decimal' ? [parseDecimal(a), parseDecimal(b)] : [];
  if (!left || !right) return Number.NaN;
  const scale = Math.max(left.scale, right.scale);
  return Number(rounded(left, scale).unscaled - rounded(right, scale).unscaled);
}

function shown(value: string, type: HiveType): string {
  if (type.kind !== 'string' && type.kind !== 'varchar') return value;
  const characters = [...value];
  return `'${characters.slice(0, LONGEST_SHOWN).join('')}${characters.length > LONGEST_SHOWN ? '…' : ''}'`;
}
