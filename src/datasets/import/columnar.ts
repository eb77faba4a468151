import { constants, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import type { DuckDBType } from '@duckdb/node-api';
import { itemAt, totalOf } from '../../common/lists.ts';
import type { DuckDbLibrary } from '../../duckdb/routines.ts';
import { commaList, literal, type Sql } from '../../duckdb/sql.ts';
import { fromFile } from '../../formats/bytes/files.ts';
import { namingFile } from '../../formats/failures.ts';
import { OrcFile } from '../../formats/orc/orc-file.ts';
import { readFooter } from '../../formats/parquet/parquet-file.ts';
import { nanosOfInt96, parquetScan } from '../../formats/parquet/scan.ts';
import { readSplits } from '../../formats/read.ts';
import { defaultStorage, FORMATS } from '../../formats/registry.ts';
import { childTypes } from '../../formats/vectors/vector.ts';
import { lambda, mapList, when } from '../../hive/sql/binding.ts';
import { nanosOfNative } from '../../hive/sql/time.ts';
import { fieldName, storageType } from '../../hive/storage-types.ts';
import { arrayOf, BINARY, DATE, decimalType, FLOAT, SMALLINT, TIMESTAMP, TINYINT } from '../../hive/type-groups.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  type HiveType,
  INT,
  isSameType,
  STRING,
  type StructField,
  withInnerTypes,
} from '../../hive/types.ts';
import type { TypedValue } from './cells.ts';
import { type Copy, formatContext, tableColumn, writeColumnar } from './copy.ts';
import type { Job } from './job.ts';
import { columnNames } from './names.ts';

type Columnar = 'orc' | 'parquet';

/** Hive has no unsigned types, so each takes the next wider one. What is not listed becomes text. */
const NEAREST_TYPES: Readonly<Record<string, HiveType>> = {
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INTEGER: INT,
  BIGINT,
  UTINYINT: SMALLINT,
  USMALLINT: INT,
  UINTEGER: BIGINT,
  UBIGINT: decimalType(20, 0),
  FLOAT,
  DOUBLE,
  DATE,
  BLOB: BINARY,
};

/** An ORC or Parquet file carries its own types. It is written again only where Hive could not read it as it is. */
export function copyColumnar(source: string, format: Columnar, job: Job): Promise<Copy> {
  return namingFile(job.name, FORMATS[format].title, async () => {
    const path = job.newPath();
    await copyFile(source, path, constants.COPYFILE_FICLONE);
    job.report({ doing: 'checking rows' });
    return format === 'orc' ? copyOrc(path, job) : copyParquet(path, job);
  }).catch((error: Error) => {
    // The usual hint is about LOAD.
    throw error.message.startsWith('Malformed') ? new Error(error.message.replaceAll(job.order.folder, '')) : error;
  });
}

const structOf = (fields: readonly StructField[]): HiveType => ({ kind: 'struct', fields });

function renamedFields(fields: readonly StructField[]): StructField[] {
  const names = columnNames(fields.map(({ name }) => name));
  return fields.map(({ name, type }, at) =>
    tableColumn({ name: itemAt(names, at), type: renamed(type), header: name }),
  );
}

function renamed(type: HiveType): HiveType {
  return type.kind === 'struct' ? structOf(renamedFields(type.fields)) : withInnerTypes(type, renamed);
}

/** Decodes every value as a table of these columns would, so that damage is met before there is a table. */
async function readAll(
  path: string,
  format: Columnar,
  columns: readonly StructField[],
  job: Job,
): Promise<{ sql: Sql; rows: number }> {
  const { size } = statSync(path);
  const split = {
    file: { kind: 'file', blob: path, size, modified: 0, path: job.name },
    start: 0,
    length: size,
  } as const;
  const layout = { storage: defaultStorage(format), columns, properties: new Map() };
  const request = { ...layout, splits: [split], wanted: [...columns.keys()], withOffsets: false, searchArguments: [] };
  const { sql, splits } = await readSplits(request, await formatContext(job));
  return { sql, rows: itemAt(splits, 0).rows };
}

function asItIs(path: string, format: Columnar, columns: readonly StructField[], rows: number): Copy {
  return { path, extension: format, columns, storage: [`STORED AS ${format.toUpperCase()}`], rows };
}

async function copyOrc(path: string, job: Job): Promise<Copy> {
  const { type } = fromFile(path, (file) => new OrcFile(file).root);
  const stored = type.kind === 'struct' ? type.fields : [];
  const isUnknown = (each: HiveType): boolean => each.kind === 'void' || childTypes(each).some(isUnknown);
  const unknown = stored.find((field) => isUnknown(field.type));
  if (unknown)
    throw job.doubt(
      undefined,
      `its column ${unknown.name} has a type that glasshive lacks.`,
      'Save it again without that column.',
    );
  if (new Set(stored.map(({ name }) => name.toLowerCase())).size < Math.max(1, stored.length))
    throw job.doubt(undefined, 'Hive cannot tell its columns apart.', 'Save it again with a name of its own for each.');
  const columns = renamedFields(stored);
  const { sql, rows } = await readAll(path, 'orc', stored, job);
  if (isSameType(structOf(columns), type)) return asItIs(path, 'orc', columns, rows);
  job.changes.push("It was written again with the table's names, since Hive finds ORC columns by name.");
  return writeColumnar('orc', { columns, values: columns.map((_, at) => `v${at}`), from: `(${sql})`, rows }, job);
}

async function copyParquet(path: string, job: Job): Promise<Copy> {
  const { columns: stored, rowGroups } = fromFile(path, readFooter);
  const database = await job.database();
  const from = `${parquetScan([path])} AS stored(${commaList(stored.map((_, at) => `c${at}`))})`;
  const types = (await database.run(`SELECT * FROM ${from} LIMIT 0`)).columnTypes();
  const values = types.map((type, at) => converted(`c${at}`, type, database.library));
  const columns = renamedFields(values.map(({ type }, at) => ({ name: itemAt(stored, at).name, type })));
  const rows = totalOf(rowGroups, (group) => group.rows);
  const retyped = columns.filter(({ type }, at) => !isSameType(type, renamed(itemAt(stored, at).type)));
  if (isSameType(structOf(columns), structOf(stored)))
    return asItIs(path, 'parquet', columns, (await readAll(path, 'parquet', columns, job)).rows);
  if (retyped.length > 0)
    job.changes.push(
      `It was written again in types that Hive 2.3 reads, for ${retyped.map(({ name }) => name).join(', ')}.`,
    );
  else job.changes.push("It was written again with the table's names, since Hive finds Parquet columns by name.");
  return writeColumnar('parquet', { columns, values: values.map(({ sql }) => sql), from, rows }, job);
}

/** One of DuckDB's values as the nearest of Hive's, in its storage type. */
function converted(sql: Sql, type: DuckDBType, library: DuckDbLibrary): TypedValue {
  const { DuckDBTypeId: Id } = library;
  const typeOf = (inner: DuckDBType): HiveType => converted('NULL', inner, library).type;
  const sqlOf = (value: Sql, inner: DuckDBType): Sql => converted(value, inner, library).sql;
  switch (type.typeId) {
    case Id.LIST:
      return { type: arrayOf(typeOf(type.valueType)), sql: mapList(sql, (item) => sqlOf(item, type.valueType)) };
    case Id.MAP: {
      const entry = lambda(
        (each) => `{key: ${sqlOf(`${each}.key`, type.keyType)}, value: ${sqlOf(`${each}.value`, type.valueType)}}`,
      );
      const map = { kind: 'map', key: typeOf(type.keyType), value: typeOf(type.valueType) } as const;
      return { type: map, sql: `list_transform(map_entries(${sql}), ${entry})` };
    }
    case Id.STRUCT: {
      if (type.entryNames.join() === 'date,time' && type.entryTypes[1]?.typeId === Id.TIME_NS)
        return { type: TIMESTAMP, sql: nanosOfInt96(sql) };
      const fields = type.entryTypes.map((inner, at) => ({ name: itemAt(type.entryNames, at), inner }));
      const members = fields.map(
        ({ name, inner }, at) => `${fieldName(at)}: ${sqlOf(`struct_extract(${sql}, ${literal(name)})`, inner)}`,
      );
      return {
        type: structOf(fields.map(({ name, inner }) => ({ name, type: typeOf(inner) }))),
        sql: when(`${sql} IS NOT NULL`, `{${commaList(members)}}`),
      };
    }
    case Id.TIMESTAMP_NS:
      return { type: TIMESTAMP, sql: `CAST(epoch_ns(${sql}) AS HUGEINT)` };
    case Id.TIMESTAMP:
    case Id.TIMESTAMP_MS:
    case Id.TIMESTAMP_TZ:
      return { type: TIMESTAMP, sql: nanosOfNative(sql) };
    default: {
      const nearest =
        type.typeId === Id.DECIMAL ? decimalType(type.width, type.scale) : (NEAREST_TYPES[Id[type.typeId]] ?? STRING);
      return { type: nearest, sql: `CAST(${sql} AS ${storageType(nearest)})` };
    }
  }
}
