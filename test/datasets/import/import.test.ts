import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFile } from '../../../src/datasets/import/import.ts';
import { prepare } from '../../../src/datasets/import/prepare.ts';
import { runCommand } from '../../../src/machines/shell/commands.ts';
import { testCli } from '../../support/cli.ts';
import { folderWith, linesOf, runAll, testDriver } from '../../support/driver.ts';

const FILES = { 'Bus Stops.csv': 'Stop Name,Fare\nZoo,2.50\n', 'ragged.csv': 'a,b\n1,2\n3\n4,5\n' };

test('the command prints the HiveQL, names the table after the file, and leaves no copy behind', async () => {
  const temporary = folderWith();
  const cli = testCli(FILES, { env: { TMPDIR: temporary } });
  const { code, stdout, stderr } = await cli.run('import', 'Bus Stops.csv');
  expect([code, stderr]).toEqual([0, 'Made the table bus_stops, with 1 row and 2 columns.\n']);
  expect(stdout.replace(/^--.*\n/gm, '')).toBe(`CREATE TABLE bus_stops (
  stop_name STRING,
  fare      DECIMAL(10,2)
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t';
LOAD DATA LOCAL INPATH 'bus_stops-cleaned.tsv' INTO TABLE bus_stops;
`);
  expect(await cli.run('import', 'ragged.csv')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('line 3'),
  });
  expect((await cli.run('-e', 'SHOW TABLES; SELECT * FROM bus_stops')).stdout).toBe('bus_stops\nZoo\t2.50\n');
  expect(readdirSync(temporary)).toEqual([]);
});

test('an imported table can use an index at once', async () => {
  const driver = await testDriver();
  await importFile(driver, join(folderWith(FILES), 'Bus Stops.csv'), { table: 't' }, { prepare });
  const { trace } = await runAll(
    driver,
    `SET hive.optimize.index.filter=true; CREATE INDEX ix ON TABLE t (stop_name) AS 'BITMAP' WITH DEFERRED REBUILD;
     ALTER INDEX ix ON t REBUILD; SELECT max(fare) FROM t WHERE stop_name = 'Zoo'`,
  );
  expect(trace.decisions.map(({ choice }) => choice)).toContain('ix used');
});

test('a table is replaced only when asked, and whole or not at all', async () => {
  const [driver, folder] = [await testDriver(), folderWith(FILES)];
  const into = (name, options, oversight = { prepare }) =>
    importFile(driver, join(folder, name), { table: 't', ...options }, oversight);
  const withBadColumn = async (...args) => ({ ...(await prepare(...args)), columns: [] });
  await runAll(driver, "CREATE TABLE t AS SELECT 'old' AS c");
  await expect(into('Bus Stops.csv', {})).rejects.toThrow('already exists');
  await expect(into('ragged.csv', { replace: true })).rejects.toThrow('line 3');
  await expect(into('absent.csv', { replace: true })).rejects.toThrow('no such file');
  await expect(into('Bus Stops.csv', { replace: true }, { prepare: withBadColumn })).rejects.toThrow();
  await expect(into('Bus Stops.csv', { replace: true }, { signal: AbortSignal.abort() })).rejects.toThrow('cancelled');
  expect(await linesOf(driver, 'SELECT * FROM t')).toEqual(['old']);
  await into('Bus Stops.csv', { replace: true });
  expect(await linesOf(driver, 'SELECT * FROM t')).toEqual(['Zoo\t2.50']);
  await driver.undo();
  expect(await linesOf(driver, 'SELECT * FROM t')).toEqual(['old']);
});

test('files that a dropped external table left do not become rows', async () => {
  const driver = await testDriver();
  await runAll(
    driver,
    "CREATE EXTERNAL TABLE bus_stops (c STRING); INSERT INTO bus_stops VALUES ('x'); DROP TABLE bus_stops",
  );
  await expect(importFile(driver, join(folderWith(FILES), 'Bus Stops.csv'), {})).rejects.toThrow('already holds files');
});

test('the sandbox takes the same options', async () => {
  const [driver, folder, entries] = [await testDriver(), folderWith(FILES), []];
  const options = { signal: new AbortController().signal, onProgress: () => {} };
  const type = (text) => runCommand(text, { driver, options, print: (entry) => entries.push(entry) });
  await type(`:import "${join(folder, 'ragged.csv')}" --ragged pad --table Mine;`);
  expect(entries.map(({ kind }) => kind)).toEqual(['statement', 'statement', 'message']);
  expect(await linesOf(driver, 'SELECT * FROM mine')).toEqual(['1\t2', '3\tNULL', '4\t5']);
  await expect(type(':import a.csv --dates odd')).rejects.toThrow('dmy, mdy, ymd');
});
