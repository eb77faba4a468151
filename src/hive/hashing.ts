import { bytesRoutine } from '../duckdb/bytes-routine.ts';
import type { Sql } from '../duckdb/sql.ts';
import { parseDecimal, trimmed } from './java/decimal.ts';
import { lambda, mapList, using } from './sql/binding.ts';
import { fieldOf } from './sql/casts.ts';
import { javascriptRoutine } from './sql/javascript.ts';
import { wrapped } from './sql/numbers.ts';
import { daysOfDate, fractionOfNanos, secondsOfNanos } from './sql/time.ts';
import { withMember } from './sql/unions.ts';
import type { HiveType } from './types.ts';

export interface TypedSql {
  readonly sql: Sql;
  readonly type: HiveType;
}

const LOW_32 = 0xffff_ffff;

/** The hash that picks a row's bucket and reducer: Java's `hashCode` of each value, folded by 31. NULL counts as 0. */
export function hashOf(values: readonly TypedSql[]): Sql {
  return wrapped(combinedHash(values), 'int');
}

// Below, a hash is a BIGINT whose low 32 bits count.

function combinedHash(values: readonly TypedSql[]): Sql {
  const [first = '0', ...others] = values.map(({ sql, type }) => valueHash(sql, type));
  return others.reduce(foldIn, first);
}

function foldIn(hash: Sql, next: Sql): Sql {
  return `((${hash} * 31 + ${next}) & ${LOW_32})`;
}

function valueHash(value: Sql, type: HiveType): Sql {
  return `coalesce(${using([value], (name) => presentHash(name, type))}::BIGINT, 0)`;
}

function presentHash(value: Sql, type: HiveType): Sql {
  switch (type.kind) {
    case 'bigint':
      return longHash(value);
    case 'float':
      return `${value}::BIT::INT`;
    case 'double':
      return longHash(`${value}::BIT::BIGINT`);
    case 'decimal':
      return decimalHash(`${value}::VARCHAR`);
    case 'string':
    case 'void':
      return bytesHash(`encode(${value})`);
    // These go through Hadoop's own hash of bytes, which starts from 1, so a VARCHAR and a STRING hash apart.
    case 'char':
    case 'varchar':
      return bytesHash(`encode(chr(1) || ${value})`);
    case 'binary':
      return bytesHash(`encode(chr(1)) || ${value}`);
    case 'date':
      return daysOfDate(value);
    case 'timestamp':
      return longHash(
        wrapped(`(${secondsOfNanos(value)}::HUGEINT * ${2 ** 30} + ${fractionOfNanos(value)})`, 'bigint'),
      );
    case 'interval_day_time':
      return `(((${17 * 37} + ${longHash(`(${value} // 1000000000)::BIGINT`)}) * 37 + ${value} % 1000000000) & ${LOW_32})`;
    case 'array':
      return `list_reduce(${mapList(value, (item) => valueHash(item, type.element))}, ${lambda(foldIn)}, 0::BIGINT)`;
    case 'map': {
      const entryHash = (entry: Sql): Sql =>
        `xor(${valueHash(`${entry}.key`, type.key)}, ${valueHash(`${entry}.value`, type.value)})`;
      return `(list_sum(${mapList(value, entryHash)}) & ${LOW_32})`;
    }
    case 'struct':
      return combinedHash(type.fields.map((field, at) => ({ sql: fieldOf(value, at), type: field.type })));
    case 'uniontype':
      return withMember(value, type.members, valueHash);
    default:
      return value;
  }
}

function longHash(long: Sql): Sql {
  return using([long], (bits) => `(xor(${bits}, ${bits} >> 32) & ${LOW_32})`);
}

/** Java's bytes are signed. */
const bytesHash = bytesRoutine('hive_bytes_hash', (view, start, end) => {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + view.getInt8(at)) | 0;
  return hash;
});

/** `BigDecimal.hashCode` of the value without trailing zeros. */
const decimalHash = javascriptRoutine('hive_decimal_hash', ['VARCHAR'], 'INTEGER', (text) => {
  const { unscaled, scale } = trimmed(parseDecimal(text) ?? { unscaled: 0n, scale: 0 });
  const sign = unscaled < 0n ? -1n : 1n;
  let hash = 0n;
  for (let shift = 96n; shift >= 0n; shift -= 32n) hash = hash * 31n + BigInt.asUintN(32, (unscaled * sign) >> shift);
  return Number(BigInt.asIntN(32, hash * sign * 31n + BigInt(scale)));
});
