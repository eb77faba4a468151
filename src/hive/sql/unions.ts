import type { Sql } from '../../duckdb/sql.ts';
import type { HiveType } from '../types.ts';
import { using } from './binding.ts';
import { fieldOf } from './casts.ts';

export function tagOf(union: Sql): Sql {
  return fieldOf(union, 0);
}

export function memberOf(union: Sql, tag: number): Sql {
  return fieldOf(union, tag + 1);
}

/** What `use` makes of the one member that a union holds. */
export function withMember(
  value: Sql,
  members: readonly HiveType[],
  use: (member: Sql, type: HiveType, tag: number) => Sql,
): Sql {
  return using([value], (union) => {
    const branches = members.map((type, tag) => `WHEN ${tag} THEN ${use(memberOf(union, tag), type, tag)}`);
    return `(CASE ${tagOf(union)} ${branches.join(' ')} END)`;
  });
}
