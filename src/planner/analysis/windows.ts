import { HiveError } from '../../hive/errors.ts';
import { columnRef, type Expression, fingerprint, type SortKey, type WindowFrame } from '../../hive/expression.ts';
import { callText } from '../../hive/expression-text.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { isNumeric, isTemporal } from '../../hive/type-groups.ts';
import {
  type Call,
  type ExpressionSyntax,
  type FrameBound,
  type FrameSyntax,
  keysOf,
  type WindowSyntax,
} from '../../hiveql/syntax/expressions.ts';
import type { SelectSyntax } from '../../hiveql/syntax/queries.ts';
import type { Window, Windowed } from '../relations.ts';
import { compileAggregate, kindOfCall } from './calls.ts';
import type { Environment, Rows } from './environment.ts';
import { compile, findParts } from './expressions.ts';
import { sortKeys } from './ordering.ts';
import { type Scope, syntaxKey, type Worked, withComputed } from './scope.ts';

export type WindowCall = Call & { readonly over: WindowSyntax };

type Neighbour = Call & { readonly function: { readonly name: 'lag' | 'lead' } };

export function isWindowCall(syntax: ExpressionSyntax): syntax is WindowCall {
  return syntax.kind === 'call' && syntax.over !== undefined;
}

type Windows = Map<string, Omit<Window, 'input'> & { functions: Windowed[] }>;

const WHOLE_PARTITION: WindowFrame = { unit: 'rows', start: null, end: null };
const FRAMED_FUNCTIONS = ['first_value', 'last_value'];

/** Adds a column for each window function. Those that partition and order alike share a window, and so a job. */
export function windowed(
  rows: Rows,
  calls: readonly WindowCall[],
  block: SelectSyntax,
  environment: Environment,
): Rows {
  if (calls.length === 0) return rows;
  const input = windowed(rows, neededFirst(calls), block, environment);
  const pending = calls.filter((syntax) => !input.scope.computed?.has(syntaxKey(syntax)));
  // Inside a window function, lag and lead may go without OVER. They then look along that function's window.
  const inner: Windows = new Map();
  const outer: Windows = new Map();
  const uses = pending.map((syntax): Worked => {
    const over = withBase(syntax.over, block.windows, []);
    const neighbours = syntax.args.flatMap((arg) => findParts(arg, isBareNeighbour));
    const values = neighbours.map(
      (each): Worked => [each, addTo(inner, each, { ...over, frame: undefined }, input.scope, environment)],
    );
    const scope = values.length > 0 ? withComputed(input.scope, values) : input.scope;
    return [syntax, addTo(outer, syntax, over, scope, environment)];
  });
  const relation = [...inner.values(), ...outer.values()].reduce(
    (below, window) => ({ ...window, input: below }),
    input.relation,
  );
  const { grouping } = input.scope;
  return {
    relation,
    scope: { ...withComputed(input.scope, uses), grouping: grouping && { ...grouping, isWindowed: true } },
  };
}

/** A window may be partitioned or ordered by another's result. As an argument, that one must be selected too. */
function neededFirst(calls: readonly WindowCall[]): WindowCall[] {
  const inside = (parts: readonly ExpressionSyntax[]): WindowCall[] =>
    parts.flatMap((part) => findParts(part, isWindowCall));
  const selected = new Set(calls.map(syntaxKey));
  return calls.flatMap(({ over, args }) => [
    ...inside(keysOf(over)),
    ...inside(args).filter((call) => selected.has(syntaxKey(call))),
  ]);
}

export function isNeighbour(syntax: ExpressionSyntax): syntax is Neighbour {
  return syntax.kind === 'call' && ['lag', 'lead'].includes(syntax.function.name);
}

function isBareNeighbour(syntax: ExpressionSyntax): syntax is Call {
  return isNeighbour(syntax) && !syntax.over;
}

function addTo(windows: Windows, syntax: Call, over: WindowSyntax, scope: Scope, environment: Environment): Expression {
  const partitionBy = over.partitionBy.map((key) => compile(key, scope, environment));
  const orderBy = sortKeys(over.orderBy, scope, environment);
  const frame = frameFor(syntax, over.frame, orderBy, environment);
  const call = compileAggregate(syntax, scope, environment);
  const column = environment.ledger.column(callText(call), call.type);

  const order = orderBy.map((key) => ({ ...key, expression: fingerprint(key.expression) }));
  const identity = JSON.stringify([partitionBy.map(fingerprint), order]);
  const window = windows.get(identity) ?? { kind: 'window', partitionBy, orderBy, functions: [], span: syntax.span };
  window.functions.push({ ...column, call, frame });
  windows.set(identity, window);
  return columnRef(column);
}

/** Fills in what a window leaves out from the named window that it builds on. */
function withBase(window: WindowSyntax, named: SelectSyntax['windows'], seen: readonly string[]): WindowSyntax {
  if (!window.base) return window;
  const { name, span } = window.base;
  const found = named.find((each) => each.name.name === name);
  if (seen.includes(name)) throw new HiveError(`The window ${name} is defined by itself`, { span });
  if (!found) {
    const hint =
      didYouMean(
        name,
        named.map((each) => each.name.name),
      ) ?? `Define it with WINDOW ${name} AS (…).`;
    throw new HiveError(`There is no window called ${name}`, { span, hint });
  }
  const base = withBase(found.window, named, [...seen, name]);
  return {
    ...window,
    partitionBy: window.partitionBy.length > 0 ? window.partitionBy : base.partitionBy,
    orderBy: window.orderBy.length > 0 ? window.orderBy : base.orderBy,
    frame: window.frame ?? base.frame,
  };
}

function frameFor(
  syntax: Call,
  written: FrameSyntax | undefined,
  orderBy: readonly SortKey[],
  environment: Environment,
): WindowFrame {
  const { name, span } = syntax.function;
  const kind = kindOfCall(syntax, environment);
  if (kind !== 'aggregate' && kind !== 'window')
    throw new HiveError(`${name} is neither an aggregate nor a window function, so it takes no OVER`, { span });
  const takesFrame = kind === 'aggregate' || FRAMED_FUNCTIONS.includes(name);
  if (!written) return takesFrame && orderBy.length > 0 ? { unit: 'range', start: null, end: 0 } : WHOLE_PARTITION;

  const frame = checkedFrame(written);
  if (!takesFrame && (frame.start !== null || frame.end !== null))
    throw new HiveError(`${name} looks at the whole partition, so it takes no ROWS or RANGE`, { span: written.span });
  return frame.unit === 'range' ? rangeFrame(frame, written, orderBy) : frame;
}

function checkedFrame({ unit, start, end, span }: FrameSyntax): WindowFrame {
  const offset = ({ direction, amount }: FrameBound): number | null => {
    if (amount === 0 && direction !== 'current')
      throw new HiveError('Window Frame Boundary Amount must be a positive integer', {
        span,
        hint: 'Use CURRENT ROW.',
      });
    return amount !== null && direction === 'preceding' ? -amount : amount;
  };
  if (start.amount === null && start.direction === 'following')
    throw new HiveError('Start of a WindowFrame cannot be UNBOUNDED FOLLOWING', { span });
  if (end.amount === null && end.direction === 'preceding')
    throw new HiveError('End of a WindowFrame cannot be UNBOUNDED PRECEDING', { span });
  const frame = { unit, start: offset(start), end: offset(end) };
  if (frame.start !== null && frame.end !== null && frame.start > frame.end)
    throw new HiveError('The window frame ends before it starts', { span });
  return frame;
}

function rangeFrame(frame: WindowFrame, { span }: FrameSyntax, [key, extra]: readonly SortKey[]): WindowFrame {
  if (!key) return WHOLE_PARTITION;
  if (!frame.start && !frame.end) return frame;
  if (extra) throw new HiveError('Range value based Window Frame can have only 1 Sort Key', { span });
  const { type } = key.expression;
  if (isNumeric(type) || isTemporal(type)) return frame;
  // Hive takes any two strings that differ to be further apart than every distance.
  return { unit: 'range', start: frame.start && 0, end: frame.end && 0 };
}
