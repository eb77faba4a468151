import { commonType, convert, isImplicitlyConvertible } from '../hive/conversion.ts';
import { columnsIn, type Expression } from '../hive/expression.ts';
import type { HiveType } from '../hive/types.ts';
import { conjunctsOf, isCallOf, isSame, readsOnly } from './expressions.ts';
import type { JoinStep } from './operators.ts';
import { columnsOf, type Join, type Relation } from './relations.ts';

export type JoinKey = JoinStep['keys'][number];

/** Reads a condition as an equality between the two sides, which is all that a shuffle or a hash table can match on. */
export function keyIn(condition: Expression, { left, right }: Pick<Join, 'left' | 'right'>): JoinKey | undefined {
  if (!isCallOf(condition, '=', '<=>')) return undefined;
  const sideOf = (side: Relation): Expression | undefined =>
    condition.args.find((arg) => columnsIn(arg).length > 0 && readsOnly(arg, columnsOf(side)));
  const [leftKey, rightKey] = [sideOf(left), sideOf(right)];
  return leftKey && rightKey && { left: leftKey, right: rightKey, nullSafe: condition.name === '<=>' };
}

export function keysOf(join: Join): JoinKey[] {
  return conjunctsOf(join.condition).flatMap((condition) => keyIn(condition, join) ?? []);
}

/** The joins that run in one shuffle with this one, first to last. */
export function joinsSharing(join: Join): [Join, ...Join[]] {
  return join.sharesShuffle && join.left.kind === 'join' ? [...joinsSharing(join.left), join] : [join];
}

/** For each input of joins that share a shuffle, its keys: all in the same order, and of types that hash alike. */
export function keysByInput([first, ...rest]: readonly [Join, ...Join[]]): Expression[][] {
  const keys = keysOf(first);
  const byInput = [keys.map((key) => key.left), keys.map((key) => key.right)];
  for (const join of rest) byInput.push(alignedKeys(keysOf(join), byInput) ?? []);
  const widest = (at: number, type: HiveType): HiveType =>
    byInput.reduce((wide, others) => commonType(wide, others[at]?.type ?? wide, 'comparison') ?? wide, type);
  return byInput.map((own) => own.map((key, at) => convert(key, widest(at, keys[at]?.left.type ?? key.type))));
}

/** The right sides of `keys`, in the order of an earlier input whose keys are exactly their left sides. */
export function alignedKeys(keys: readonly JoinKey[], earlier: readonly Expression[][]): Expression[] | undefined {
  const isFor = (key: JoinKey, known: Expression): boolean => isSame(unwidened(key.left), unwidened(known));
  const matching = (known: Expression[]): Expression[] =>
    known.flatMap((each) => keys.find((key) => isFor(key, each))?.right ?? []);
  const covers = (known: Expression[]): boolean => keys.every((key) => known.some((each) => isFor(key, each)));
  const same = earlier.find((known) => covers(known) && matching(known).length === known.length);
  return same && matching(same);
}

/** An INT that is compared with a BIGINT is still the same key. */
function unwidened(key: Expression): Expression {
  const isWidened =
    key.kind === 'cast' && key.type.kind !== 'float' && isImplicitlyConvertible(key.operand.type, key.type);
  return isWidened ? unwidened(key.operand) : key;
}

export function isOuter({ type }: Pick<Join, 'type'>): boolean {
  return type !== 'inner' && type !== 'semi';
}

/** The keys of one input of a join operator. */
export function keysOfInput(steps: readonly JoinStep[], input: number): Expression[] {
  return input === 0
    ? (steps[0]?.keys ?? []).map((key) => key.left)
    : (steps[input - 1]?.keys ?? []).map((key) => key.right);
}
