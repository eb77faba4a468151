import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFile } from '../../../src/datasets/import/import.ts';
import { prepare } from '../../../src/datasets/import/prepare.ts';
import { saveResult } from '../../../src/datasets/save/save.ts';
import { runCommand } from '../../../src/machines/shell/commands.ts';
import { testCli } from '../../support/cli.ts';
import { folderWith, runAll, testDriver } from '../../support/driver.ts';
import { tableIn } from '../import/support.ts';

const EVERY_TYPE = `SELECT 9007199254740993L AS big, -12345678901234567.89BD AS money, CAST('NaN' AS DOUBLE) AS odd,
  'a"\\n,' AS text, '' AS empty, CAST(NULL AS INT) AS nothing, true AS flag, DATE '2024-02-29' AS day,
  TIMESTAMP '2024-01-01 00:00:00.123456789' AS moment, map(1, array(1.5BD)) AS m, named_struct('s', '1:', 'n', 2) AS st`;

async function saved(name, query, driver = undefined) {
  const file = join(folderWith(), name);
  const running = driver ?? (await testDriver());
  await saveResult({ file }, (onRows) => running.run(query, { onRows }));
  return file;
}

test('CSV tells NULL from empty text, and no text in it is a formula', async () => {
  const file = await saved('r.csv', "SELECT '=1+1' AS `@a`, ' -2' AS b, -2 AS b, '' AS c, NULL AS d, 'x,\"\\r' AS e");
  expect(readFileSync(file, 'utf8')).toBe(`'@a,b,b_2,c,d,e\n'=1+1,' -2,-2,"",,"x,""\r"\n`);
});

test('JSON Lines has real numbers, with every digit, and real nesting', async () => {
  expect(readFileSync(await saved('r.jsonl', EVERY_TYPE), 'utf8')).toBe(
    '{"big":9007199254740993,"money":-12345678901234567.89,"odd":"NaN","text":"a\\"\\n,","empty":"","nothing":null,"flag":true,' +
      '"day":"2024-02-29","moment":"2024-01-01 00:00:00.123456789","m":{"1":[1.5]},"st":{"s":"1:","n":2}}\n',
  );
});

test.each([EVERY_TYPE, `SELECT * FROM (${EVERY_TYPE}) q WHERE NOT flag`])(
  'Parquet comes back as the same table',
  async (query) => {
    const driver = await testDriver();
    await importFile(driver, await saved('back.parquet', query, driver), {}, { prepare });
    expect(await tableIn(driver, 'back')).toEqual(await tableIn(driver, `(${query}) original`));
  },
);

test('a value with a union in it is saved as its text', async () => {
  const query = "SELECT array(create_union(1, 'a', 2)) AS u";
  expect(readFileSync(await saved('r.jsonl', query), 'utf8')).toBe('{"u":"[{1:2}]"}\n');
  const driver = await testDriver();
  await importFile(driver, await saved('back.parquet', query, driver), {}, { prepare });
  expect(await tableIn(driver, 'back')).toEqual(await tableIn(driver, "(SELECT '[{1:2}]' AS u) original"));
});

test('--save takes the last result, and replaces a file only when asked and when the query works', async () => {
  const cli = testCli({ 'r.csv': 'mine' });
  const save = (script, ...more) => cli.run('-S', '-e', script, '--save', 'r.csv', ...more);
  const contents = () => readFileSync(join(cli.folder, 'r.csv'), 'utf8');
  expect(await save('SELECT 1; SELECT 2')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('--overwrite'),
  });
  expect((await save('SELECT * FROM absent', '--overwrite')).code).toBe(1);
  expect(contents()).toBe('mine');
  expect(await save('SET hive.cli.print.header=true; SELECT 2 AS n', '--overwrite')).toEqual({
    code: 0,
    stdout: '',
    stderr: 'Saved 1 row to r.csv.\n',
  });
  expect([contents(), readdirSync(cli.folder)]).toEqual(['n\n2\n', ['r.csv']]);
});

test('the sandbox never saves part of a result', async () => {
  const [driver, file] = [await testDriver(), join(folderWith(), 'r.csv')];
  const query = 'SELECT explode(array(1, 2)) AS n';
  const options = { signal: new AbortController().signal, onProgress: () => {} };
  const type = (text, last) => runCommand(text, { driver, options, last, print: () => {} });
  await expect(type(`:save "${file}"`, await driver.run(query, { maxRows: 1 }))).rejects.toThrow(
    'only 1 of the 2 rows',
  );
  await type(`:save "${file}" ${query};`);
  expect(readFileSync(file, 'utf8')).toBe('n\n1\n2\n');
  await type(`:save "${file}" --overwrite`, await runAll(driver, 'SELECT 3 AS m'));
  expect(readFileSync(file, 'utf8')).toBe('m\n3\n');
});
