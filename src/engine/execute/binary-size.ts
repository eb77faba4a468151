import type { Sql } from '../../duckdb/sql.ts';
import type { TypedSql } from '../../hive/hashing.ts';
import { mapList } from '../../hive/sql/binding.ts';
import { fieldName } from '../../hive/storage-types.ts';
import { BIGINT, type HiveType } from '../../hive/types.ts';
import { columnName, type Piece } from './piece.ts';

/** An array, a map or a struct starts with its length. */
const LENGTH = 4;

/** The partial result of each of these is a value of the aggregate's own type. */
const PLAIN_PARTIALS = ['count', 'sum', 'min', 'max', 'collect_list', 'collect_set'];

/** Any other is taken to be a count and two doubles, as that of a variance is. */
const OTHER_PARTIAL = 22;

const FIXED_KEY_SIZES: Partial<Record<HiveType['kind'], number>> = {
  boolean: 1,
  tinyint: 1,
  smallint: 2,
  int: 4,
  float: 4,
  date: 4,
  bigint: 8,
  double: 8,
  timestamp: 11,
};

/** The size of a row in LazyBinary, the form in which Hive passes rows from task to task. */
export function binarySize({ columns, partials }: Pick<Piece, 'columns' | 'partials'>): Sql {
  const sizes = columns.map((column) => {
    const value = columnName(column);
    const partial = partials.get(column.id);
    if (!partial || PLAIN_PARTIALS.includes(partial.name)) return sizeOf(value, column.type);
    if (partial.name !== 'avg') return `${OTHER_PARTIAL}`;
    return `${LENGTH} + ${fieldsSize([sizeOf(`${value}.count`, BIGINT), sizeOf(`${value}.sum`, column.type)])}`;
  });
  return fieldsSize(sizes);
}

/** The size of a shuffle's key, whose bytes sort as its values do. Each value starts with a mark for NULL. */
export function keySize(key: readonly TypedSql[]): Sql {
  const sizes = key.map(({ sql, type }) => {
    const size = FIXED_KEY_SIZES[type.kind] ?? `strlen(${sql}::VARCHAR) + ${type.kind === 'decimal' ? 5 : 1}`;
    return `CASE WHEN ${sql} IS NULL THEN 0 ELSE ${size} END`;
  });
  return `(${[key.length, ...sizes].join(' + ')})`;
}

/** A NULL takes only its bit among the flags. */
function fieldsSize(sizes: readonly Sql[]): Sql {
  return `(${[Math.ceil(sizes.length / 8), ...sizes].join(' + ')})`;
}

function sizeOf(value: Sql, type: HiveType): Sql {
  return `CASE WHEN ${value} IS NULL THEN 0 ELSE ${presentSize(value, type)} END`;
}

function presentSize(value: Sql, type: HiveType): Sql {
  switch (type.kind) {
    case 'boolean':
    case 'tinyint':
      return '1';
    case 'smallint':
      return '2';
    case 'date':
      return '3';
    case 'float':
    case 'timestamp':
      return '4';
    case 'double':
      return '8';
    case 'int':
    case 'bigint':
      return numberSize(value);
    case 'decimal': {
      // Its scale, a length, and its digits without trailing zeros as a signed number.
      const text = type.scale > 0 ? `replace(rtrim(${value}::VARCHAR, '0'), '.', '')` : value;
      return `3 + floor(log2(2 * abs(${text}::DOUBLE) + 1) / 8)`;
    }
    case 'array':
      return itemsSize(value, 1, (item) => sizeOf(item, type.element));
    case 'map':
      return itemsSize(
        value,
        2,
        (item) => `${sizeOf(`${item}.key`, type.key)} + ${sizeOf(`${item}.value`, type.value)}`,
      );
    case 'struct':
      return `${LENGTH} + ${fieldsSize(type.fields.map((field, at) => sizeOf(`${value}.${fieldName(at)}`, field.type)))}`;
    default: {
      const length = `strlen(${value}::VARCHAR)`;
      return `${length} + ${numberSize(length)}`;
    }
  }
}

function itemsSize(list: Sql, flagsEach: number, size: (item: Sql) => Sql): Sql {
  const count = `len(${list})`;
  return `${LENGTH} + ${numberSize(count)} + ceil(${count} * ${flagsEach} / 8) + coalesce(list_sum(${mapList(list, size)}), 0)`;
}

/** Hadoop writes a small number in one byte, and any other as a length and its bytes. */
function numberSize(value: Sql): Sql {
  return `CASE WHEN ${value} BETWEEN -112 AND 127 THEN 1 ELSE 2 + floor(log2(abs(${value}::DOUBLE + 0.5)) / 8) END`;
}
