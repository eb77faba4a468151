import { itemAt } from '../../common/lists.ts';
import type { Sql } from '../../duckdb/sql.ts';
import { constantText } from '../constants.ts';
import type { Expression } from '../expression.ts';
import { choose, mapList, using, when } from '../sql/binding.ts';
import { entryOf, fieldOf, structOf } from '../sql/casts.ts';
import { failure } from '../sql/failure.ts';
import { memberOf } from '../sql/unions.ts';
import { fieldTypes, type HiveType, isSameType, typeName, withInnerTypes } from '../types.ts';
import { ArgumentFault, counted, MANY, type Parameter, taken, typeAt } from './arguments.ts';
import type { ScalarFunction, Typed } from './definition.ts';

const TAG: Parameter = { wanted: 'an int', accepts: (type) => type.kind === 'int' };

/** Each union becomes a struct with a field for each member. */
function withoutUnions(type: HiveType): HiveType {
  const plain = withInnerTypes(type, withoutUnions);
  if (plain.kind !== 'uniontype') return plain;
  return { kind: 'struct', fields: plain.members.map((member, tag) => ({ name: `tag_${tag}`, type: member })) };
}

function withoutTags(value: Sql, type: HiveType): Sql {
  if (isSameType(type, withoutUnions(type))) return value;
  if (type.kind === 'array') return mapList(value, (item) => withoutTags(item, type.element));
  if (type.kind === 'map')
    return mapList(value, (entry) => entryOf(`${entry}.key`, withoutTags(`${entry}.value`, type.value)));
  return using([value], (record) => {
    const fields = fieldTypes(type).map((field, at) => withoutTags(fieldOf(record, at), field));
    return when(`${record} IS NOT NULL`, structOf(type.kind === 'uniontype' ? fields.slice(1) : fields));
  });
}

function resolveExtract(args: readonly Expression[]): Typed {
  const [{ type }, tag] = counted(args, 1, 2, 'arguments');
  if (!tag) {
    if (isSameType(type, withoutUnions(type)))
      throw new ArgumentFault('arguments', `finds no union in ${typeName(type)}`);
    return { type: withoutUnions(type), args };
  }
  if (type.kind !== 'uniontype') throw new ArgumentFault('arguments', `takes a tag only with a union`);
  const member = tag.type.kind === 'int' ? type.members[Number(constantText(tag))] : undefined;
  if (!member) throw new ArgumentFault('arguments', `takes a constant tag from 0 to ${type.members.length - 1}`);
  return { type: member, args };
}

export const UNIONS: readonly ScalarFunction[] = [
  {
    name: 'create_union',
    signature: 'create_union(tag, a, b, …)',
    summary: 'A union of the types of the values, which holds the value that the tag counts to from 0.',
    resolve(args) {
      const [tag, ...values] = counted(args, 2, MANY);
      return {
        type: { kind: 'uniontype', members: values.map(({ type }) => type) },
        args: [taken(tag, TAG), ...values],
      };
    },
    lower(_, tag, ...values) {
      const union = structOf([tag, ...values.map((value, at) => when(`${tag} = ${at}`, value))]);
      const last = values.length - 1;
      return choose(`${tag} BETWEEN 0 AND ${last}`, union, failure(`create_union takes a tag from 0 to ${last}`));
    },
  },
  {
    name: 'extract_union',
    signature: 'extract_union(union[, tag])',
    summary: "The union's value if it has that tag, or else NULL. With no tag, a struct of tag_0, tag_1 and so on.",
    resolve: resolveExtract,
    lower: (site, value, tag) =>
      tag ? memberOf(value, Number(constantText(itemAt(site.args, 1)))) : withoutTags(value, typeAt(site, 0)),
  },
];
