import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openDriver } from '../../../src/engine/session/open.ts';
import { siteFor } from '../../../src/engine/session/site.ts';
import { errorOf, folderWith, linesOf, runAll, testDriver, throwAwayOptions } from '../../support/driver.ts';

const FILES = { 'a.csv': '1\n2\n', 'b.csv': '3\n' };
const FILLED = "CREATE TABLE t (n INT); LOAD DATA LOCAL INPATH 'a.csv' INTO TABLE t";
const CONTENTS = 'dfs -cat /user/hive/warehouse/t/*';

test('an error has its place in the statement, and the statement changes nothing', async () => {
  const driver = await testDriver(FILES);
  await runAll(driver, FILLED);
  const before = await driver.warehouse();
  expect(await errorOf(driver, 'DESCRIBE\n  tt')).toMatchObject({ code: 10001, line: 2, column: 3 });
  await errorOf(driver, 'dfs -mkdir /made /no/parent');
  expect(await driver.warehouse()).toEqual(before);
});

test('maxRows bounds the rows that are kept, and not the count', async () => {
  const driver = await testDriver(FILES);
  await runAll(driver, FILLED);
  expect(await driver.run('SELECT * FROM t', { maxRows: 1 })).toMatchObject({ rows: [['1']], rowCount: 2 });
  expect(await driver.run(CONTENTS, { maxRows: 1 })).toMatchObject({ rows: [['1']], rowCount: 2 });
});

test('statements that are sent together run in order', async () => {
  const driver = await testDriver();
  const outcomes = await Promise.all(
    ['CREATE DATABASE d', 'USE d', 'SELECT current_database()'].map((text) => driver.run(text)),
  );
  expect(outcomes.at(-1)).toMatchObject({ rows: [['d']] });
});

test('undo takes back changes one by one, even a DROP', async () => {
  const driver = await testDriver(FILES);
  await runAll(driver, `${FILLED}; DROP TABLE t; SHOW TABLES; DROP TABLE t`);
  expect(await driver.undo()).toBe('DROP TABLE t');
  expect(await linesOf(driver, 'SELECT * FROM t')).toEqual(['1', '2']);
  await driver.undo();
  expect(await driver.undo()).toBe('CREATE TABLE t (n INT)');
  expect(await driver.undo()).toBeUndefined();
});

test('a checkpoint brings back the warehouse and the session, however much has happened since', async () => {
  const driver = await testDriver(FILES);
  await runAll(
    driver,
    `${FILLED}; SET hivevar:v=1; CREATE TEMPORARY MACRO m() 5; CREATE TEMPORARY TABLE brief (n INT)`,
  );
  await runAll(driver, "LOAD DATA LOCAL INPATH 'b.csv' INTO TABLE brief");
  const checkpoint = await driver.checkpoint();
  await runAll(driver, 'DROP TABLE brief; SET hivevar:v=2; DROP TEMPORARY MACRO m');
  await runAll(driver, "LOAD DATA LOCAL INPATH 'b.csv' OVERWRITE INTO TABLE t;".repeat(30));
  await driver.restore(checkpoint);
  expect(await linesOf(driver, CONTENTS)).toEqual(['1', '2']);
  expect(await linesOf(driver, `SELECT n, m(), \${v} FROM brief`)).toEqual(['3\t5\t1']);
  expect(await driver.undo()).toBeUndefined();
});

test('a row can be followed after its table is gone', async () => {
  const driver = await testDriver(FILES);
  const { trace } = await runAll(driver, `${FILLED}; SELECT n, count(*) FROM t GROUP BY n`);
  await runAll(driver, `DROP TABLE t; ${'dfs -put -f b.csv /b;'.repeat(30)}`);
  const [row] = trace.resultRows;
  expect((await driver.follow(trace.id, row)).followed.row).toEqual(row);
});

test('a temporary table is seen by no other driver, and leaves nothing behind', async () => {
  const warehouse = { kind: 'lasting', folder: folderWith() } as const;
  const [owner, other] = [await testDriver(FILES, { warehouse }), await testDriver(FILES, { warehouse })];
  await runAll(owner, "CREATE TEMPORARY TABLE t (n INT); LOAD DATA LOCAL INPATH 'b.csv' INTO TABLE t");
  await runAll(other, FILLED);
  expect(await linesOf(owner, 'SELECT * FROM t')).toEqual(['3']);
  expect(await linesOf(other, 'SELECT * FROM t')).toEqual(['1', '2']);
  await owner.close();
  await runAll(other, 'CREATE DATABASE d');
  expect(readdirSync(join(warehouse.folder, 'blobs')).filter((name) => !name.includes('.'))).toHaveLength(1);
});

test('a statement runs again when another driver commits under it', async () => {
  const warehouse = { kind: 'lasting', folder: folderWith() } as const;
  const drivers = [await testDriver(FILES, { warehouse }), await testDriver(FILES, { warehouse })];
  await runAll(drivers[0], 'CREATE TABLE t (n INT)');
  const outcomes = await Promise.all(
    drivers.map((driver) => runAll(driver, "LOAD DATA LOCAL INPATH 'b.csv' INTO TABLE t")),
  );
  expect(outcomes.flatMap(({ log }) => log).join()).toContain('runs again');
  expect(await linesOf(drivers[0], CONTENTS)).toEqual(['3', '3']);
});

test('a throw-away warehouse is gone once its driver closes', async () => {
  const site = siteFor(throwAwayOptions());
  const driver = await openDriver(throwAwayOptions(), site);
  await runAll(driver, 'CREATE TABLE t (n INT)');
  expect(existsSync(site.folder)).toBe(true);
  await driver.close();
  expect(existsSync(site.folder)).toBe(false);
});

test('the throw-away warehouse of a process that was killed is removed by the next', async () => {
  const { pid } = spawnSync(process.execPath, ['-e', '0']);
  const abandoned = siteFor(throwAwayOptions()).folder.replace(`glasshive-${process.pid}-`, `glasshive-${pid}-`);
  mkdirSync(join(abandoned, 'blobs'), { recursive: true });
  await runAll(await testDriver(), 'SHOW TABLES');
  expect(existsSync(abandoned)).toBe(false);
});

describe('access to local files', () => {
  test('read-only access finds a name in the first folder that has it, and reaches nothing else', async () => {
    const [first, second, outside] = [
      folderWith({ a: 'first\n' }),
      folderWith({ a: 'x', b: 'second\n' }),
      folderWith({ c: 'x' }),
    ];
    symlinkSync(outside, join(first, 'link'), 'junction');
    const driver = await testDriver(undefined, { localFiles: { kind: 'read-only', folders: [first, second] } });
    expect(await linesOf(driver, 'dfs -put a b /tmp; dfs -cat /tmp/a /tmp/b')).toEqual(['first', 'second']);
    for (const path of [join(outside, 'c'), '../*/c', 'link/c', '.']) {
      expect((await errorOf(driver, `dfs -put ${path} /in`)).message).toContain('outside the folders');
    }
    for (const path of ['../*/c', 'link/c'])
      expect((await errorOf(driver, `SELECT in_file('x', '${path}')`)).message).toContain('outside the folders');
    expect((await errorOf(driver, 'dfs -get /tmp/a out')).message).toContain('cannot write');
  });

  test('with none, neither files nor the environment can be read, unless one statement is given more', async () => {
    const driver = await testDriver(undefined, { localFiles: { kind: 'none' } });
    expect((await errorOf(driver, 'SOURCE package.json')).message).toContain('cannot read');
    expect((await errorOf(driver, "SELECT in_file('{', 'package.json')")).message).toContain('cannot read');
    expect((await errorOf(driver, 'SET env:PATH')).message).toContain('undefined');
    const localFiles = { kind: 'read-only', folders: [folderWith(FILES)] } as const;
    expect(await driver.run('dfs -put a.csv /a', { localFiles })).toMatchObject({ ok: true });
  });

  test('in_file takes a file of up to 100 kB, and keeps it out of the plan', async () => {
    const words = Array.from({ length: 10_000 }, (_, at) => `it's${String(at).padStart(5, '0')}\n`).join('');
    const folders = [folderWith({ most: words, more: `${words}x` })];
    const driver = await testDriver(undefined, { localFiles: { kind: 'read-only', folders } });
    expect(await linesOf(driver, `SELECT in_file("it's09999", 'most'), in_file('it', 'most')`)).toEqual([
      'true\tfalse',
    ]);
    const plan = await linesOf(driver, "CREATE TABLE t (s STRING); EXPLAIN SELECT in_file(s, 'most') FROM t");
    expect(plan.join()).toContain("in_file(s, 'most')");
    expect((await errorOf(driver, "SELECT in_file('a', 'more')")).message).toContain('over 100 kB');
  });

  test('INSERT OVERWRITE LOCAL DIRECTORY replaces the files of a job and no others', async () => {
    const workingFolder = folderWith({ 'thesis.txt': 'years of work' });
    mkdirSync(join(workingFolder, 'out'));
    const driver = await testDriver(undefined, throwAwayOptions(workingFolder));
    for (const n of [1, 2]) await runAll(driver, `INSERT OVERWRITE LOCAL DIRECTORY 'out' SELECT ${n}`);
    expect(readFileSync(join(workingFolder, 'out', '000000_0'), 'utf8')).toBe('2\n');
    expect((await errorOf(driver, "INSERT OVERWRITE LOCAL DIRECTORY '.' SELECT 1")).message).toContain('no job wrote');
    expect(readdirSync(workingFolder).sort()).toEqual(['out', 'thesis.txt']);
  });
});
