import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { quoteName } from '../../hiveql/keywords.ts';
import type { Member, Reference } from '../../hiveql/syntax/expressions.ts';
import type { Name } from '../../hiveql/syntax/names.ts';
import type { Environment } from './environment.ts';
import { type Binding, candidatesFor, hasQualifier, qualifiersOf, type Scope, visibleBindings } from './scope.ts';

/** The column that a bare name means. */
export function resolveName(reference: Reference, scope: Scope, environment: Environment): Binding {
  const own = candidatesFor(scope, reference.name);
  const [binding, rival] = own.length === 0 && scope.outer ? candidatesFor(scope.outer, reference.name) : own;
  if (!binding) throw tableAsColumn(reference, scope) ?? unknownName(reference, scope, 'column');
  if (rival) throw ambiguousName(reference, [binding, rival], scope);
  return spelledOut(reference, binding, environment);
}

/** The column that `alias.name` means, or nothing where `alias` is itself a column, with fields. */
export function resolveQualified(syntax: Member, scope: Scope, environment: Environment): Binding | undefined {
  const { owner, member } = syntax;
  if (owner.kind !== 'reference') return undefined;
  const scopes = scope.outer ? [scope, scope.outer] : [scope];
  const home = scopes.find((each) => hasQualifier(each, owner.name) || candidatesFor(each, owner.name).length > 0);
  if (!home)
    throw isGroupedAway(owner, scope) ? notInGroupBy(member, syntax, scope) : unknownName(owner, scope, 'alias');
  if (!hasQualifier(home, owner.name)) return undefined;
  // Hive first tries the alias as a column, and trips if two tables have a column of that name.
  const namesakes = owner.quoted || scope.clause === 'on' ? [] : candidatesFor(home, owner.name);
  if (namesakes.length > 1) {
    const hint = `Hive cannot tell the table ${owner.name} from the columns of that name. Give the table another alias.`;
    throw new HiveError(`Column ${owner.name} Found in more than One Tables/Subqueries`, { span: owner.span, hint });
  }
  const [binding] = candidatesFor(home, member.name, owner.name);
  // ORDER BY may use a group key's old name, but a view's text is safer with the one that SELECT gave it.
  if (binding?.access === 'hidden' && scope.clause === 'order-by')
    return spelledOut(syntax, { name: binding.column.name, column: binding.column }, environment);
  if (binding) return spelledOut(syntax, binding, environment);

  const { bindings } = home.grouping?.input ?? home;
  const names = bindings.filter(({ qualifier }) => qualifier === owner.name).map(({ name }) => name);
  const hint =
    names.includes(member.name) || (home.grouping && names.length === 0)
      ? groupingHint(member.name, home)
      : (didYouMean(member.name, names) ?? placeHint(member.name, scope) ?? `${owner.name} has ${firstFew(names)}.`);
  throw new HiveError(`Invalid column reference '${member.name}'`, {
    code: ERROR_CODES.invalidColumn,
    span: member.span,
    hint,
  });
}

export function fullName({ qualifier, name }: Binding): string {
  return qualifier === undefined ? quoteName(name) : `${quoteName(qualifier)}.${quoteName(name)}`;
}

function spelledOut({ span }: Reference | Member, binding: Binding, { rewrites }: Environment): Binding {
  rewrites?.set(span.start, { span, text: fullName(binding) });
  return binding;
}

function firstFew(names: readonly string[]): string {
  return names.length > 20 ? `${names.slice(0, 20).join(', ')}, …` : names.join(', ');
}

function isGroupedAway(owner: Reference, { grouping }: Scope): boolean {
  return grouping !== undefined && hasQualifier(grouping.input, owner.name);
}

function tableAsColumn({ name, span }: Reference, scope: Scope): HiveError | undefined {
  const { bindings } = scope.grouping?.input ?? scope;
  const columns = bindings.filter(({ qualifier, access }) => qualifier === name && access !== 'hidden');
  const isColumnToo = bindings.some((binding) => binding.name === name);
  if (!hasQualifier(scope, name) || isColumnToo || scope.selectAliases?.includes(name)) return undefined;
  return new HiveError(`Invalid column reference '${name}'`, {
    code: ERROR_CODES.invalidColumn,
    span,
    hint: `${name} is a table, not a column. It has ${firstFew(columns.map((column) => column.name))}.`,
  });
}

function ambiguousName({ name, span }: Reference, rivals: readonly Binding[], { clause }: Scope): HiveError {
  const hint = `Say which: ${rivals.map(({ qualifier }) => `${qualifier}.${name}`).join(' or ')}.`;
  return clause === 'on'
    ? new HiveError(`Ambiguous table alias '${name}'`, { code: ERROR_CODES.ambiguousTableAlias, span, hint })
    : new HiveError(`Column ${name} Found in more than One Tables/Subqueries`, { span, hint });
}

function groupingHint(name: string, { grouping }: Scope): string {
  if (grouping?.keys.some((key) => /^\d+$/.test(key.name)))
    return 'In Hive 2.3 a number in GROUP BY is a constant. Name the key, or SET hive.groupby.position.alias=true.';
  return grouping?.keys.length === 0
    ? `With an aggregate, all the rows make one group, which has no single ${name}. Add GROUP BY ${name}.`
    : `A group has no single ${name}. Add it to GROUP BY, written the same way, or aggregate it, as in max(${name}).`;
}

function notInGroupBy({ name }: Name, { span }: Reference | Member, scope: Scope): HiveError {
  const names = scope.grouping?.input.bindings.map((binding) => binding.name) ?? [];
  const aliasHint = scope.selectAliases?.includes(name)
    ? 'Only the alias of a plain aggregate or key works here, and only in HAVING. Repeat the expression instead.'
    : undefined;
  const [message, code] = scope.grouping?.isWindowed
    ? ['Invalid table alias or column reference', ERROR_CODES.invalidTableOrColumn]
    : ['Expression not in GROUP BY key', ERROR_CODES.notInGroupByKey];
  return new HiveError(`${message} '${name}'`, {
    code,
    span,
    hint: names.includes(name) ? groupingHint(name, scope) : (aliasHint ?? didYouMean(name, names)),
  });
}

/** Why a name that exists elsewhere in the query is not known in this clause. */
function placeHint(name: string, { clause, selectAliases }: Scope): string | undefined {
  if (clause === 'order-by')
    return 'In Hive 2.3 this clause sees only what SELECT gives, under the names that SELECT gives it. Select the value with an alias, and use the alias here.';
  return selectAliases?.includes(name)
    ? `${name} is an alias from SELECT, which is worked out later. Repeat its expression, or use a subquery.`
    : undefined;
}

function unknownName(reference: Reference, scope: Scope, role: 'column' | 'alias'): HiveError {
  if (scope.grouping) return notInGroupBy(reference, reference, scope);
  const { name, span } = reference;
  if (scope.bindings.length === 0) {
    return new HiveError(`Invalid table alias or column reference '${name}'`, {
      code: ERROR_CODES.invalidTableOrColumn,
      span,
      hint: 'The query has no FROM clause to take a column from.',
    });
  }
  const visible = visibleBindings(scope);
  const aliases = qualifiersOf(scope);
  const fallback =
    role === 'alias' && aliases.length > 0
      ? `The tables here go by ${aliases.join(', ')}.`
      : scope.clause === 'where'
        ? `If it is meant as text, put it in quotes: '${name}'.`
        : undefined;
  const nearest = didYouMean(name, role === 'alias' ? aliases : visible.map((binding) => binding.name));
  const place = placeHint(name, scope);
  const hint = (name.length > 2 && !scope.selectAliases?.includes(name) ? nearest : undefined) ?? place ?? fallback;
  if (scope.clause === 'on')
    return new HiveError(`Invalid table alias '${name}'`, { code: ERROR_CODES.invalidTableAlias, span, hint });
  const possible = visible.map(
    (each) => (aliases.length > 1 && each.qualifier ? `${each.qualifier}.` : '') + each.name,
  );
  return new HiveError(
    `Invalid table alias or column reference '${name}': (possible column names are: ${firstFew(possible)})`,
    { code: ERROR_CODES.invalidTableOrColumn, span, hint },
  );
}

/** In a few places Hive forgets that names have no letter case. */
export function isTypedInLowerCase({ span }: Name, text: string): boolean {
  const written = text.slice(span.start, span.end);
  return written === written.toLowerCase();
}
