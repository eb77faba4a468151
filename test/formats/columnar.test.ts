import { describe, expect, test } from 'vitest';
import { array, decimal, layoutOf, openWorkbench, splitsOf, struct, whole } from './workbench.ts';

const { database, read, scan, file, write, convert, bytesOf } = await openWorkbench();

const VISITS = { id: 'int', town: 'string', fee: decimal(5, 1), day: 'date', score: 'double' };
const visits = (count) => `
  SELECT 0 AS file, range AS ordinal, range::INT AS v0, 'town ' || chr(97 + (range // 10 % 26)::INT) AS v1,
    (range % 1000 / 2)::DECIMAL(5, 1) AS v2, DATE '2024-01-01' + range::INT AS v3,
    CASE WHEN range >= 30 THEN range / 4 END AS v4
  FROM range(${count})`;

describe.each(['orc', 'parquet', 'rcfile'])('%s', (format) => {
  const layout = layoutOf(VISITS, { format });

  test('reads only the wanted columns', async () => {
    const [written] = await write(layout, visits(2000), [2000]);
    const [one, two] = [
      await scan(layout, [whole(written)], { wanted: [1] }),
      await scan(layout, [whole(written)], { wanted: [1, 4] }),
    ];
    expect(two.splits[0].bytesRead - one.splits[0].bytesRead).toBe(one.blocks[0].columnBytes[4]);
    expect(one.splits[0].bytesRead).toBeLessThan(written.size);
  });

  test('reads an empty file, and a column that was added later', async () => {
    const files = await write(layout, visits(1), [1, 0]);
    const wider = layoutOf({ ...VISITS, added: array('int') }, { format });
    expect(await read(wider, files.map(whole), { wanted: [0, 5] })).toEqual([['0', null]]);
  });

  test('numbers the rows of a large read, and of many files, in order', async () => {
    const sql = `SELECT * REPLACE (ordinal // 1000 AS file) FROM (${visits(60_000)})`;
    const files = await write(layout, sql, Array(60).fill(1000));
    const result = await scan(layout, files.map(whole), { wanted: [0] });
    const check = `SELECT count(*)::INT, bool_and(ordinal = v0 AND split = v0 // 1000) FROM (${result.sql})`;
    expect(await database.rows(check)).toEqual([[60_000, true]]);
  });

  test('skips header and footer rows, as Hive does in any format', async () => {
    const files = await write(layout, `SELECT * REPLACE (ordinal // 4 AS file) FROM (${visits(9)})`, [4, 4, 1]);
    const edged = layoutOf(VISITS, { format, 'skip.header.line.count': '1', 'skip.footer.line.count': '1' });
    const { sql, splits } = await scan(edged, files.map(whole));
    expect((await database.rows(`SELECT ordinal || ':' || v0 FROM (${sql}) ORDER BY ordinal`)).flat()).toEqual([
      '0:1',
      '1:2',
      '2:5',
      '3:6',
    ]);
    expect(splits.map((split) => split.rows)).toEqual([2, 2, 0]);
  });

  test('refuses a text file by name', async () => {
    await expect(read(layout, [whole(file('1,reedby,2.5\n', 'rows.csv'))])).rejects.toThrow(
      /^Malformed \w+ file \/data\/rows.csv/,
    );
  });
});

describe.each(['orc', 'parquet'])('statistics in %s', async (format) => {
  const layout = layoutOf(VISITS, { format, 'orc.stripe.size': '460', 'parquet.block.size': '460' });
  const [written] = await write(layout, visits(60), [60]);

  test.each([
    [0, '=', ['25'], 'v0 = 25'],
    [0, '<', ['10'], 'v0 < 10'],
    [0, '>=', ['59'], 'v0 >= 59'],
    [1, 'in', ['town a', 'town f'], `v1 IN ('town a', 'town f')`],
    [2, '<=', ['5'], 'v2 <= 5'],
    [3, '>', ['2024-02-20'], `v3 > '2024-02-20'`],
    [4, '>', ['14.5'], 'v4 > 14.5'],
    [4, 'isnull', [], 'v4 IS NULL'],
    [4, 'isnotnull', [], 'v4 IS NOT NULL'],
  ])('skip blocks, and no wanted row, for column %i %s %j', async (column, test, values, condition) => {
    const { sql, blocks, splits } = await scan(layout, splitsOf(written, 700), {
      searchArguments: [{ column, test, values }],
    });
    const passing = (rows) => database.rows(`SELECT v0 FROM (${rows}) WHERE ${condition} ORDER BY ordinal`);
    expect(await passing(sql)).toEqual(await passing(visits(60)));
    const rowsIn = (parts) => parts.reduce((sum, part) => sum + part.rows, 0);
    expect(rowsIn(splits)).toBe(rowsIn(blocks.filter((block) => !block.skippedBecause)));
    expect(rowsIn(splits)).toBeLessThan(45);
  });

  test('say why a block was skipped', async () => {
    const { blocks } = await scan(layout, [whole(written)], {
      searchArguments: [{ column: 0, test: '>', values: ['50'] }],
    });
    expect(blocks[0].skippedBecause).toBe(`id is 0 to ${blocks[0].rows - 1} here`);
  });
});

test('ORC stripes, large and small, keep their own dictionaries', async () => {
  const layout = layoutOf({ word: 'string', words: array('string') }, { format: 'orc' });
  const word = `CASE WHEN range % 7 > 0 THEN 'é' || range // 6000 || '-' || range % 300 END`;
  const rows = `SELECT (range >= 12000)::INT + (range >= 12010)::INT AS file, range AS ordinal, ${word} AS v0, [${word}, 'x'] AS v1 FROM range(24000)`;
  const { sql } = await scan(layout, (await write(layout, rows, [12000, 10, 11990])).map(whole));
  const same = `SELECT count(*)::INT FROM (${sql}) a JOIN (${rows}) b USING (ordinal) WHERE a.v0 IS NOT DISTINCT FROM b.v0 AND a.v1 IS NOT DISTINCT FROM b.v1`;
  expect(await database.rows(same)).toEqual([[24000]]);
});

test('a damaged page deep in a large Parquet file is met before the query runs', async () => {
  const layout = layoutOf({ text: 'string' }, { format: 'parquet' });
  const [written] = await write(
    layout,
    'SELECT 0 AS file, range AS ordinal, md5(range::VARCHAR) AS v0 FROM range(60000)',
    [60000],
  );
  expect((await scan(layout, [whole(written)])).splits[0].rows).toBe(60000);
  const damaged = file(bytesOf(written).fill(0x7f, 1_500_000, 1_500_100), 'damaged');
  await expect(scan(layout, [whole(damaged)])).rejects.toThrow('Malformed Parquet file /data/damaged');
});

test('collections nested too deeply are refused at once', async () => {
  const deep = Array.from({ length: 40 }).reduce(array, 'int');
  await expect(scan(layoutOf({ deep }, { format: 'orc' }), [])).rejects.toThrow('more than 12 deep');
});

describe('a table that differs from its files', () => {
  const FILE = { a: 'int', b: 'string', s: struct({ x: 'int', y: 'string' }) };
  const stored = (format, fields = FILE) =>
    convert(layoutOf(FILE), file('1\x0112\x017\x02p\n'), layoutOf(fields, { format }));

  test.each(['orc', 'parquet'])('%s goes by name', async (format) => {
    const table = layoutOf({ s: struct({ y: 'string', z: 'int' }), renamed: 'string', a: 'bigint' }, { format });
    expect(await read(table, [whole(await stored(format))])).toEqual([['{"y":"p","z":null}', null, '1']]);
  });

  test('ORC goes by position in a file without names, and converts', async () => {
    const nameless = await stored('orc', { _col0: FILE.a, _col1: FILE.b, _col2: FILE.s });
    const table = layoutOf({ a: 'string', b: 'int' }, { format: 'orc' });
    expect(await read(table, [whole(nameless), whole(await stored('orc'))])).toEqual(Array(2).fill(['1', '12']));
  });

  test('Parquet does not convert a number to text', async () => {
    const table = layoutOf({ a: 'string' }, { format: 'parquet' });
    await expect(read(table, [whole(await stored('parquet'))])).rejects.toThrow(
      '/data/0: it holds int where the table expects string',
    );
  });

  test("Parquet takes columns named like DuckDB's own", async () => {
    const fields = { file_row_number: 'int', file_index: 'string', c0: FILE.s };
    const files = [await stored('parquet', fields), await stored('parquet', fields)];
    const rows = await read(layoutOf(fields, { format: 'parquet' }), files.map(whole), {
      wanted: [0, 1],
      withOffsets: true,
    });
    expect(rows).toEqual(Array(2).fill(['1', '12', 4, 0]));
  });
});

test.each(['orc', 'parquet'])('a large write to %s keeps its strings, however many are distinct', async (format) => {
  const layout = layoutOf({ common: 'string', late: 'string', none: 'string' }, { format });
  const odd = `['', chr(0), chr(65279) || 'a', 'é', NULL, repeat('long', 100)][range % 6 + 1]`;
  const common = `CASE WHEN range % 11 = 0 THEN 'rare' || range ELSE ${odd} END`;
  const late = `CASE WHEN range < 70000 THEN 'early' ELSE (range % 90000)::VARCHAR END`;
  const rows = `SELECT range % 3 AS file, range AS ordinal, ${common} AS v0, ${late} AS v1, NULL::VARCHAR AS v2 FROM range(210000)`;
  const { sql } = await scan(
    layout,
    (await write(layout, rows, [70000, 70000, 70000], { cheapColumns: [0, 1, 2] })).map(whole),
  );
  const same = `SELECT count(*)::INT FROM (${sql}) a JOIN (${rows}) b ON a.ordinal = b.file * 70000 + b.ordinal // 3
    WHERE a.v0 IS NOT DISTINCT FROM b.v0 AND a.v1 = b.v1 AND a.v2 IS NULL`;
  expect(await database.rows(same)).toEqual([[210000]]);
});

test.each([
  ['cycle through 16', 'range % 16', 0.5],
  ['come in runs', 'range // 1000', 0.01],
  ['come in runs with NULLs between', 'nullif(range // 203 % 5, 2)', 0.1],
  ['never repeat', 'range', 8],
])('bigints that %s are kept whole in Parquet, in few bytes', async (_, value, bytesEach) => {
  const layout = layoutOf({ n: 'bigint' }, { format: 'parquet' });
  const rows = `SELECT 0 AS file, range AS ordinal, ${value} AS v0 FROM range(30000)`;
  const [written] = await write(layout, rows, [30000]);
  expect(written.size).toBeLessThan(30000 * bytesEach + 500);
  const { sql } = await scan(layout, [whole(written)]);
  const same = `SELECT count(*)::INT FROM (${sql}) a JOIN (${rows}) b USING (ordinal) WHERE a.v0 IS NOT DISTINCT FROM b.v0`;
  expect(await database.rows(same)).toEqual([[30000]]);
});

test.each(['orc', 'parquet', 'rcfile'])('an interval is refused in %s', async (format) => {
  const layout = layoutOf({ wait: 'interval_day_time' }, { format });
  await expect(write(layout, 'SELECT 0 AS file, 0 AS ordinal, 1::HUGEINT AS v0', [1])).rejects.toThrow(
    'cannot be stored',
  );
});
