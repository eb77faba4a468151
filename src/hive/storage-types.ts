import { commaList, type Sql } from '../duckdb/sql.ts';
import { fieldTypes, type HiveType } from './types.ts';

/** The DuckDB name of a struct's field. Fields go by position, so users' names never reach SQL. */
export function fieldName(position: number): string {
  return `f${position}`;
}

/** How a value of a Hive type is held inside DuckDB. */
export function storageType(type: HiveType): Sql {
  switch (type.kind) {
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'float':
    case 'double':
    case 'boolean':
    case 'date':
      return type.kind.toUpperCase();
    case 'decimal':
      return `DECIMAL(${type.precision}, ${type.scale})`;
    // A CHAR is held without its padding, which only printing adds.
    case 'char':
    case 'varchar':
    case 'string':
    case 'void':
      return 'VARCHAR';
    case 'binary':
      return 'BLOB';
    // Nanoseconds, since 1970 UTC for a timestamp. DuckDB's own types lack either the digits or the years.
    case 'timestamp':
    case 'interval_day_time':
      return 'HUGEINT';
    // Months.
    case 'interval_year_month':
      return 'INT';
    case 'array':
      return `${storageType(type.element)}[]`;
    // DuckDB's own MAP checks its keys each time that one is made, at ten times the cost of a list.
    case 'map':
      return `STRUCT(key ${storageType(type.key)}, value ${storageType(type.value)})[]`;
    case 'struct':
    case 'uniontype':
      return `STRUCT(${commaList(fieldTypes(type).map((field, at) => `${fieldName(at)} ${storageType(field)}`))})`;
  }
}
