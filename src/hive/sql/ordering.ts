import type { Sql } from '../../duckdb/sql.ts';
import { fieldTypes, type HiveType, isRecord } from '../types.ts';
import { mapList, using, when } from './binding.ts';
import { fieldOf, structOf } from './casts.ts';

/** A value that sorts as Hive sorts this one. Inside a struct or an array, DuckDB would put NULLs last. */
export function orderKey(value: Sql, type: HiveType): Sql {
  if (type.kind === 'array') return mapList(value, (item) => nullsFirst(item, type.element));
  if (!isRecord(type)) return value;
  return using([value], (struct) => {
    const fields = fieldTypes(type).map((field, at) => nullsFirst(fieldOf(struct, at), field));
    return when(`${struct} IS NOT NULL`, structOf(fields));
  });
}

function nullsFirst(member: Sql, type: HiveType): Sql {
  return structOf([`${member} IS NOT NULL`, orderKey(member, type)]);
}
