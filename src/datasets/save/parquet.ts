import { join } from 'node:path';
import { Database } from '../../duckdb/database.ts';
import { commaList, identifier, literal, type Sql } from '../../duckdb/sql.ts';
import type { ResultColumn } from '../../engine/driver.ts';
import { exactPath } from '../../formats/parquet/scan.ts';
import { holdsUnion } from './rows.ts';

const MEMORY_MEGABYTES = 300;
const LONGEST_ROW = 1 << 26;
const SAME_IN_DUCKDB = /^(boolean|tinyint|smallint|int|bigint|float|double|date|decimal\(\d+,\d+\))$/;

/** Writes typed Parquet from JSON Lines whose keys are `0`, `1`… and whose scalars are all strings. Returns its path. */
export async function parquetFrom(json: string, columns: readonly ResultColumn[], folder: string): Promise<string> {
  const spillFolder = join(folder, 'spill');
  const database = await Database.open({ folders: [folder], spillFolder, memoryLimitMegabytes: MEMORY_MEGABYTES });
  try {
    const declared = commaList(columns.map((_, at) => `"${at}": 'VARCHAR'`));
    const rows = `read_json(${exactPath(json)}, format = 'newline_delimited', columns = {${declared}},
      maximum_object_size = ${LONGEST_ROW}, hive_partitioning = false)`;
    const values: Sql[] = [];
    for (const [at, { name, type }] of columns.entries()) {
      // Nanoseconds reach only from 1677 to 2262, and fewer programs read them.
      const finer = `FROM ${rows} WHERE regexp_matches("${at}", ':\\d\\d\\.\\d{7}') LIMIT 1`;
      const hasNanos = type.includes('timestamp') && (await database.rows(finer)).length > 0;
      values.push(`${typed(`"${at}"`, type, hasNanos ? 'TIMESTAMP_NS' : 'TIMESTAMP')} AS ${identifier(name)}`);
    }
    const path = join(folder, 'result.parquet');
    await database.run(`COPY (SELECT ${commaList(values)} FROM ${rows}) TO ${literal(path)} (FORMAT parquet)`);
    return path;
  } finally {
    database.close();
  }
}

function typed(text: Sql, type: string, timestamp: Sql): Sql {
  if (holdsUnion(type)) return text;
  if (type === 'binary') return `encode(${text})`;
  return `CAST(${type.includes('<') ? `CAST(${text} AS JSON)` : text} AS ${duckDbType(type, timestamp)})`;
}

/** Respells a type such as `map<string,struct<a:int>>` word by word. */
function duckDbType(type: string, timestamp: Sql): Sql {
  const closings: Sql[] = [];
  return type.replace(/(array|map|struct)<|>|([^<>,:]+):|\w+(\([\d,]+\))?/g, (word, container, field) => {
    if (field) return `${identifier(field)} `;
    if (word === '>') return closings.pop() ?? '';
    if (container) closings.push(container === 'array' ? '[]' : ')');
    if (container) return container === 'array' ? '' : `${container}(`;
    return word === 'timestamp' ? timestamp : SAME_IN_DUCKDB.test(word) ? word : 'VARCHAR';
  });
}
