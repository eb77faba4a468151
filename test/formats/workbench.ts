import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { Database } from '../../src/duckdb/database.ts';
import { readSplits } from '../../src/formats/read.ts';
import { defaultStorage } from '../../src/formats/registry.ts';
import { joinFiles, writeFiles } from '../../src/formats/write.ts';
import { printed } from '../../src/hive/printing.ts';

export const array = (element) => ({ kind: 'array', element: typed(element) });
export const map = (key, value) => ({ kind: 'map', key: typed(key), value: typed(value) });
export const struct = (fields) => ({ kind: 'struct', fields: columnsOf(fields) });
export const union = (...members) => ({ kind: 'uniontype', members: members.map(typed) });
export const decimal = (precision, scale) => ({ kind: 'decimal', precision, scale });

const typed = (type) => (typeof type === 'string' ? { kind: type } : type);
const columnsOf = (fields) => Object.entries(fields).map(([name, type]) => ({ name, type: typed(type) }));

export function layoutOf(fields, { format = 'textfile', serde = undefined, ...properties } = {}) {
  const storage = defaultStorage(format);
  return {
    storage: { ...storage, serde: serde ?? storage.serde },
    columns: columnsOf(fields),
    properties: new Map(Object.entries(properties)),
  };
}

export const whole = (file) => ({ file, start: 0, length: file.size });

export function splitsOf(file, size) {
  return Array.from({ length: Math.ceil(file.size / size) }, (_, at) => ({
    file,
    start: at * size,
    length: Math.min(size, file.size - at * size),
  }));
}

/** A DuckDB and a folder of blobs, for the tests of one file. */
export async function openWorkbench() {
  const folder = mkdtempSync(join(tmpdir(), 'glasshive-formats-'));
  const database = await Database.open({
    folders: [folder],
    spillFolder: join(folder, 'spill'),
    memoryLimitMegabytes: 350,
  });
  afterAll(() => {
    database.close();
    rmSync(folder, { recursive: true });
  });
  let names = 0;
  const pathOf = (blob) => join(folder, blob);
  const stage = () => ({ blob: `blob-${++names}`, path: pathOf(`blob-${names}`) });
  const facts = new Map();
  async function fact(blob, name, workOut) {
    if (!facts.has(blob + name)) facts.set(blob + name, await workOut());
    return facts.get(blob + name);
  }
  const context = { database, blobs: { pathOf, stage, fact, scratchPath: () => stage().path } };
  const located = ({ blob, size }, name) => ({ kind: 'file', modified: 0, blob, size, path: `/data/${name}` });

  function scan(layout, splits, options = {}) {
    const wanted = layout.columns.map((_, at) => at);
    return readSplits({ ...layout, splits, wanted, withOffsets: false, searchArguments: [], ...options }, context);
  }

  /** Rows as Hive prints them, followed by their offsets if those are asked for. */
  async function read(layout, splits, options = {}) {
    const { sql } = await scan(layout, splits, options);
    const cells = (options.wanted ?? [...layout.columns.keys()]).map((at) =>
      printed(`v${at}`, layout.columns[at].type),
    );
    const offsets = options.withOffsets ? ['block_offset::INT', 'row_offset::INT'] : [];
    return database.rows(`SELECT ${[...cells, ...offsets]} FROM (${sql}) ORDER BY ordinal`);
  }

  function file(contents, name = 'file') {
    const { blob, path } = stage();
    writeFileSync(path, contents);
    return located({ blob, size: Buffer.byteLength(contents) }, name);
  }

  async function write(layout, sql, rowsByFile, options = {}) {
    const written = await writeFiles({ ...layout, sql, rowsByFile, ...options }, context);
    return written.map((one, at) => ({ ...one, ...located(one, `${at}${one.extension}`) }));
  }

  /** Writes one file's rows as another layout. */
  async function convert(from, source, to, options = {}) {
    const { sql, splits } = await scan(from, [whole(source)]);
    const [written] = await write(to, `SELECT 0 AS file, * FROM (${sql})`, [splits[0].rows], options);
    return written;
  }

  return {
    database,
    scan,
    read,
    file,
    write,
    convert,
    join: async (layout, parts, options = {}) =>
      located(await joinFiles(parts, { ...layout, ...options }, context), `joined${parts[0].extension}`),
    readText: (layout, contents, options = {}) => read(layout, [whole(file(contents))], options),
    bytesOf: (one) => readFileSync(pathOf(one.blob)),
  };
}
