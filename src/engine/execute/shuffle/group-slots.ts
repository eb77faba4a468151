import type { Sql } from '../../../duckdb/sql.ts';
import { hashOf, type TypedSql } from '../../../hive/hashing.ts';
import { using } from '../../../hive/sql/binding.ts';
import { INT } from '../../../hive/types.ts';

const FIRST_SLOTS = 256;

/** A mapper folds its groups in a Java HashMap, and sends them in the order of its slots. */
export function groupSlot(key: readonly TypedSql[], groups: Sql): Sql {
  // A string is held as Hadoop's Text, which hashes as a VARCHAR does.
  const held = key.map(
    ({ sql, type }): TypedSql => ({
      sql,
      type: type.kind === 'string' ? { kind: 'varchar', length: 65535 } : type,
    }),
  );
  const hash = `(${hashOf([{ sql: '1', type: INT }, ...held])}::BIGINT & ${0xffff_ffff})`;
  const slots = `greatest(${FIRST_SLOTS}, 1 << ceil(log2(${groups} / 0.75))::INT)`;
  return `${using([hash], (bits) => `xor(${bits}, ${bits} >> 16)`)} % ${slots}`;
}
