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

/** The positions of a list's items, as Java's sort would leave them. DuckDB's own sort mixes up equal items. */
export function sortedPositions(list: Sql, key: (item: Sql) => Sql, direction: 'ASC' | 'DESC' = 'ASC'): Sql {
  const sign = direction === 'ASC' ? '' : '-';
  const keys = mapList(list, (item, at) => structOf([`${item} IS NOT NULL`, key(item), `${sign}${at}`]));
  return `list_grade_up(${keys}, '${direction}')`;
}
