import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { Expression } from '../../hive/expression.ts';
import { type ExpressionSyntax, partsOf } from '../../hiveql/syntax/expressions.ts';
import type { SelectSyntax } from '../../hiveql/syntax/queries.ts';
import type { Relation } from '../relations.ts';
import { castNamed } from './calls.ts';
import type { Environment, Rows } from './environment.ts';
import { compile, findParts } from './expressions.ts';
import { fullName } from './names.ts';
import { type Binding, candidatesFor, hasQualifier, type Scope, syntaxKey } from './scope.ts';
import { expandedBindings, syntaxFor } from './stars.ts';
import { isWindowCall } from './windows.ts';

/** One column of a SELECT list, after `*` has been spelled out. */
export interface Selected {
  readonly syntax: ExpressionSyntax;
  /** Absent where Hive makes one up. */
  readonly name?: string;
  /** Its place in the list as written, where a `*` counts once and so does a hint. A made-up name ends with it. */
  readonly position: number;
  readonly qualifier?: string;
  readonly hasAlias: boolean;
  /** For a column of `*`, the text that the star becomes in a view. */
  readonly starText?: string;
}

export function selectList({ select, hints }: SelectSyntax, scope: Scope, environment: Environment): Selected[] {
  return select.items.flatMap(({ expression: syntax, aliases: [alias, extra] }, at): Selected[] => {
    const position = hints.length > 0 ? at + 1 : at;
    if (extra) {
      const hint = 'Only a table function, such as explode, gives several columns.';
      throw new HiveError('AS clause has an invalid number of aliases', { span: extra.span, hint });
    }
    if (alias) return [{ syntax, position, name: alias.name, hasAlias: true }];
    const bindings = expandedBindings(syntax, scope, environment);
    if (!bindings) return [{ syntax, position, ...ownName(syntax, scope), hasAlias: false }];
    const starText = bindings.map(fullName).join(', ');
    return bindings.map((binding) => {
      const { name, qualifier } = binding;
      return { syntax: syntaxFor(binding, syntax), position, name, qualifier, hasAlias: false, starText };
    });
  });
}

function ownName(syntax: ExpressionSyntax, scope: Scope): Pick<Selected, 'name' | 'qualifier'> {
  if (syntax.kind === 'reference') return { name: syntax.name };
  if (syntax.kind !== 'member') return {};
  const { owner, member } = syntax;
  const isColumn = owner.kind === 'reference' && hasQualifier(scope, owner.name);
  return { name: member.name, qualifier: isColumn ? owner.name : undefined };
}

export function project(
  { relation: input, scope }: Rows,
  list: readonly Selected[],
  { distinct, select: { span } }: SelectSyntax,
  environment: Environment,
): Rows {
  const named: { name: string; expression: Expression }[] = [];
  for (const { syntax, name, position, starText } of list) {
    const expression = compileSelected(syntax, starText !== undefined, scope, environment);
    if (starText) environment.rewrites?.set(syntax.span.start, { span: syntax.span, text: starText });
    const ofWindow = distinct ? undefined : windowName(syntax, expression, list, input);
    const suggested = name ?? ofWindow ?? castName(syntax, expression, input, named);
    named.push({ name: suggested ?? `_c${position}`, expression });
  }
  const columns = environment.ledger.projected(named);
  const bindings = columns.flatMap(({ expression, ...column }, position): Binding[] => {
    // A group key also keeps the name that it had in its table, which ORDER BY may then use.
    const keyNames = scope.bindings
      .filter(
        (key) => scope.grouping && key.qualifier && expression.kind === 'column' && key.column.id === expression.id,
      )
      .map((key): Binding => ({ ...key, column, access: 'hidden' }));
    const item = list[position];
    return [
      {
        qualifier: item?.qualifier,
        name: column.name,
        header: item && headerAsTyped(item, column.name, environment),
        column,
      },
      ...keyNames,
    ];
  });
  return { relation: { kind: 'select', input, columns, span }, scope: { bindings } };
}

/** A cast of a column that comes straight from a table keeps the column's name, if no earlier item has it. */
function castName(
  syntax: ExpressionSyntax,
  value: Expression,
  input: Relation,
  earlier: readonly { name: string }[],
): string | undefined {
  const isCast = syntax.kind === 'cast' || (syntax.kind === 'call' && castNamed(syntax.function.name));
  const [operand] = isCast ? partsOf(syntax) : [];
  const column = value.kind === 'cast' ? value.operand : value;
  const isBare = operand?.kind === 'reference' || operand?.kind === 'member';
  const isFromTable = (input.kind === 'filter' ? input.input : input).kind === 'scan';
  if (!isBare || !isFromTable || column.kind !== 'column') return undefined;
  return earlier.some(({ name }) => name === column.name) ? undefined : column.name;
}

/** A name such as `rank_window_0`. Hive gives one only to the first use of a function of the last window. */
function windowName(
  syntax: ExpressionSyntax,
  value: Expression,
  list: readonly Selected[],
  input: Relation,
): string | undefined {
  if (!isWindowCall(syntax) || input.kind !== 'window' || value.kind !== 'column') return undefined;
  const key = syntaxKey(syntax);
  const firstUse = list.find((item) => syntaxKey(item.syntax) === key);
  if (firstUse?.syntax !== syntax || !input.functions.some(({ id }) => id === value.id)) return undefined;
  const calls = new Set(list.flatMap((item) => findParts(item.syntax, isWindowCall)).map(syntaxKey));
  return `${syntax.function.name}_window_${[...calls].indexOf(key)}`;
}

/** A header such as `RANK_window_0` keeps the letter case in which the function was typed. */
function headerAsTyped({ syntax, hasAlias }: Selected, name: string, { text }: Environment): string | undefined {
  if (hasAlias || !isWindowCall(syntax)) return undefined;
  const { name: lower, span } = syntax.function;
  return name.startsWith(lower) ? text.slice(span.start, span.end) + name.slice(lower.length) : undefined;
}

function compileSelected(
  syntax: ExpressionSyntax,
  isFromStar: boolean,
  scope: Scope,
  environment: Environment,
): Expression {
  if (isFromStar && scope.grouping && syntax.kind === 'member' && syntax.owner.kind === 'reference') {
    const { name } = syntax.member;
    if (candidatesFor(scope, name, syntax.owner.name).length === 0) {
      throw new HiveError(`Expression not in GROUP BY key ${name}`, {
        code: ERROR_CODES.notInGroupByKey,
        span: syntax.span,
        hint: `* includes ${name}, and a group has no single ${name}. Select only keys and aggregates.`,
      });
    }
  }
  return compile(syntax, scope, environment);
}
