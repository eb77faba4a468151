import { listOf, type Sql } from '../../duckdb/sql.ts';
import { constantText } from '../constants.ts';
import { convert, isImplicitlyConvertible } from '../conversion.ts';
import { ERROR_CODES } from '../error-codes.ts';
import { HiveError } from '../errors.ts';
import type { Expression } from '../expression.ts';
import { copied } from '../map-order.ts';
import { mapList, using, when } from '../sql/binding.ts';
import { entryOf, fieldOf, mapFromEntries, structOf } from '../sql/casts.ts';
import { orderKey, sortedPositions } from '../sql/ordering.ts';
import { storageType } from '../storage-types.ts';
import { arrayOf } from '../type-groups.ts';
import { BOOLEAN, type HiveType, INT, isSameType, STRING, typeName, VOID } from '../types.ts';
import {
  ArgumentFault,
  counted,
  MANY,
  oneOf,
  type Parameter,
  PRIMITIVE,
  pairsOf,
  requiredConstant,
  taken,
  takes,
  typeAt,
  unified,
} from './arguments.ts';
import type { ScalarFunction, Typed } from './definition.ts';

const ARRAY: Parameter = { wanted: 'an array', accepts: (type) => type.kind === 'array' };
const MAP: Parameter = { wanted: 'a map', accepts: (type) => type.kind === 'map' };

export function elementOf(type: HiveType): HiveType {
  return type.kind === 'array' ? type.element : VOID;
}

/** Members that are all NULL, or none at all, are taken to be strings. */
function members(args: readonly Expression[]): Typed {
  const typed = unified(args);
  return typed.type.kind === 'void' ? { type: STRING, args: args.map((arg) => convert(arg, STRING)) } : typed;
}

function paired(args: readonly Expression[]): [Expression, Expression][] {
  if (args.length % 2 === 1) throw new ArgumentFault('length', 'takes its arguments in pairs');
  return pairsOf(args);
}

function resolveIndex(args: readonly Expression[]): Typed {
  const [collection, index] = counted(args, 2);
  const { type } = collection;
  if (type.kind === 'array') {
    if (isImplicitlyConvertible(index.type, INT))
      return { type: type.element, args: [collection, convert(index, INT)] };
    throw new HiveError('Not proper type for index of ARRAY. Currently, only integer type is supported.');
  }
  if (type.kind !== 'map') {
    const code = ERROR_CODES.nonCollectionType;
    throw new HiveError(`[] not valid on non-collection types: ${typeName(type)}`, { code });
  }
  if (isImplicitlyConvertible(index.type, type.key))
    return { type: type.value, args: [collection, convert(index, type.key)] };
  throw new HiveError('MAP key type does not match index expression type', { code: ERROR_CODES.invalidMapIndexType });
}

function mapPart(name: string, part: 'key' | 'value'): ScalarFunction {
  return {
    name,
    signature: `${name}(map)`,
    summary: `An array of the map's ${part}s.`,
    resolve(args) {
      const { type } = taken(counted(args, 1)[0], MAP);
      return { type: arrayOf(type.kind === 'map' ? type[part] : VOID), args };
    },
    lower: (_, map) => `coalesce(${mapList(map, (entry) => `${entry}.${part}`)}, [])`,
  };
}

function valueFor(map: Sql, key: Sql): Sql {
  return `(${map}[list_position(${mapList(map, (entry) => `${entry}.key`)}, ${key})]).value`;
}

function sortedBy(list: Sql, key: (item: Sql) => Sql, direction: 'ASC' | 'DESC'): Sql {
  return `list_select(${list}, ${sortedPositions(list, key, direction)})`;
}

/** The fields that `sort_array_by` names, and its direction. */
function sortFields([array, ...words]: readonly Expression[]): { positions: number[]; direction: 'ASC' | 'DESC' } {
  const element = elementOf(array?.type ?? VOID);
  if (element.kind !== 'struct') throw new ArgumentFault('type', 'expects an array of structs');
  const names = words.map((word) => requiredConstant(word, 'a field name').toLowerCase());
  const direction = names.length > 1 && /^(asc|desc)$/.test(names.at(-1) ?? '') ? names.pop() : 'asc';
  const positions = names.map((name) => element.fields.findIndex((field) => field.name.toLowerCase() === name));
  if (positions.includes(-1)) throw new ArgumentFault('arguments', `finds no field '${names[positions.indexOf(-1)]}'`);
  return { positions, direction: direction === 'desc' ? 'DESC' : 'ASC' };
}

export const COLLECTIONS: readonly ScalarFunction[] = [
  {
    name: 'array',
    signature: 'array(a, b, …)',
    summary: 'An array of the values.',
    resolve(args) {
      const typed = members(args);
      return { type: arrayOf(typed.type), args: typed.args };
    },
    lower: ({ type }, ...items) => listOf(items.map((item) => copied(item, elementOf(type)))),
  },
  {
    name: 'map',
    signature: 'map(key, value, …)',
    summary: 'A map of the pairs. A repeated key keeps its last value.',
    resolve(args) {
      const keys = members(paired(args).map(([key]) => taken(key, PRIMITIVE)));
      const values = members(paired(args).map(([, value]) => value));
      const interleaved = keys.args.flatMap((key, at) => [key, ...values.args.slice(at, at + 1)]);
      return { type: { kind: 'map', key: keys.type, value: values.type }, args: interleaved };
    },
    lower({ args, type }, ...parts) {
      if (parts.length === 0) return `[]::${storageType(type)}`;
      const entries = listOf(pairsOf(parts).map(([key, value]) => entryOf(key, copied(value, typeAt({ args }, 1)))));
      const keys = new Set(pairsOf(args).map(([key]) => constantText(key)));
      return keys.size * 2 === parts.length && !keys.has(undefined) ? entries : mapFromEntries(entries);
    },
  },
  {
    name: 'struct',
    signature: 'struct(a, b, …)',
    summary: 'A struct whose fields are col1, col2 and so on.',
    resolve(args) {
      const fields = counted(args, 1, MANY).map(({ type }, at) => ({ name: `col${at + 1}`, type }));
      return { type: { kind: 'struct', fields }, args };
    },
    lower: (_, ...fields) => structOf(fields),
  },
  {
    name: 'named_struct',
    signature: 'named_struct(name, value, …)',
    summary: 'A struct with those fields.',
    resolve(args) {
      const fields = paired(counted(args, 1, MANY)).map(([name, { type }]) => ({
        name: requiredConstant(name, 'a name').toLowerCase(),
        type,
      }));
      return { type: { kind: 'struct', fields }, args };
    },
    lower: (_, ...parts) => structOf(pairsOf(parts).map(([, value]) => value)),
  },
  {
    name: 'index',
    signature: 'array[n], map[key]',
    summary: 'An element, counted from 0, or the value for a key. NULL if there is none.',
    resolve: resolveIndex,
    lower(site, collection, index) {
      if (typeAt(site, 0).kind === 'map') return site.findsNothing ? 'NULL' : using([collection, index], valueFor);
      return `list_extract(${collection}, ${when(`${index} >= 0`, `${index}::BIGINT + 1`)})`;
    },
  },
  {
    name: 'size',
    signature: 'size(array or map)',
    summary: 'How many members it has, or -1 for NULL.',
    resolve: takes([oneOf('a map or an array', ({ kind }) => kind === 'array' || kind === 'map')], INT),
    lower: (_, collection) => `coalesce(len(${collection})::INT, -1)`,
  },
  mapPart('map_keys', 'key'),
  mapPart('map_values', 'value'),
  {
    name: 'array_contains',
    signature: 'array_contains(array, value)',
    summary: 'Whether the array holds the value. It is false, not NULL, for NULL.',
    resolve(args) {
      const element = elementOf(taken(counted(args, 2, 2, 'arguments')[0], ARRAY).type);
      const isAlike = (type: HiveType): boolean =>
        isSameType(type, element) || (type.kind === 'decimal' && element.kind === 'decimal');
      return takes([ARRAY, { wanted: typeName(element), accepts: isAlike }], BOOLEAN)(args);
    },
    lower: (_, array, value) => `coalesce(list_contains(${array}, ${value}), false)`,
  },
  {
    name: 'sort_array',
    signature: 'sort_array(array)',
    summary: 'The array in ascending order, NULLs first.',
    resolve: (args) => takes([ARRAY], typeAt({ args }, 0))(args),
    lower: ({ type }, array) => sortedBy(array, (item) => orderKey(item, elementOf(type)), 'ASC'),
  },
  {
    name: 'sort_array_by',
    signature: "sort_array_by(array, field, … [, 'DESC'])",
    summary: 'An array of structs in the order of those fields.',
    resolve(args) {
      sortFields(counted(args, 2, MANY));
      return { type: typeAt({ args }, 0), args };
    },
    lower({ type, args }, array) {
      const element = elementOf(type);
      const { positions, direction } = sortFields(args);
      const fields = element.kind === 'struct' ? positions.flatMap((at) => element.fields[at] ?? []) : [];
      const key = (item: Sql): Sql =>
        orderKey(structOf(positions.map((at) => fieldOf(item, at))), { kind: 'struct', fields });
      return sortedBy(array, key, direction);
    },
  },
];
