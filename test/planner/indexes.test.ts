import { expect, test } from 'vitest';
import { linesOf, runAll } from '../support/driver.ts';
import { harbour, traceOf, why } from './support.ts';

const KOBE = "SELECT count(id) FROM calls WHERE port = 'kobe'";
const index = (kind: string, column: string) => `
  ANALYZE TABLE calls COMPUTE STATISTICS;
  CREATE INDEX by_${column} ON TABLE calls (${column}) AS '${kind}' WITH DEFERRED REBUILD;
  ALTER INDEX by_${column} ON calls REBUILD;`;

test('a compact index is used only when both settings allow it and it is fresh', async () => {
  const driver = await harbour();
  await runAll(driver, `${index('COMPACT', 'port')} SET dfs.blocksize=100`);
  expect(await why(driver, 'index', KOBE)).toMatch(/^by_port not used: hive.optimize.index.filter is off/);
  expect(await why(driver, 'index', `SET hive.optimize.index.filter=true; ${KOBE}`)).toMatch(/800 B, under .*minsize/);

  const { jobs } = await traceOf(driver, `SET hive.optimize.index.filter.compact.minsize=0; ${KOBE}`);
  expect(jobs.map(({ inputs }) => inputs[0]?.name)).toEqual(['default__calls_by_port__', 'calls']);
  expect(jobs[1]?.mappers).toHaveLength(3);
  expect(await linesOf(driver, KOBE)).toEqual(['10']);
  expect(await why(driver, 'index', "SELECT id FROM calls WHERE port = 'kobe'")).toMatch(/this is a fetch/);

  expect(await why(driver, 'index', `INSERT INTO calls VALUES (40, 1, 'kobe', 5); ${KOBE}`)).toMatch(/it is stale/);
  expect(await linesOf(driver, KOBE)).toEqual(['11']);
});

test('two bitmap indexes rule out more splits than one', async () => {
  const driver = await harbour();
  await runAll(driver, `${index('BITMAP', 'port')} ${index('BITMAP', 'id')} SET hive.optimize.index.filter=true`);
  const both = `SET dfs.blocksize=100; ${KOBE} AND id > 25`;
  expect(await why(driver, 'index', both)).toMatch(/^by_port and by_id used/);
  expect((await traceOf(driver, both)).jobs.at(-1)?.mappers).toHaveLength(1);
  expect(await linesOf(driver, both)).toEqual(['4']);
});

test('an index that Hive passes over says which other one is in its way', async () => {
  const driver = await harbour();
  await runAll(
    driver,
    `SET hive.optimize.index.filter=true; SET hive.optimize.index.filter.compact.minsize=0;
     ${index('COMPACT', 'ship')} ${index('COMPACT', 'port')}`,
  );
  expect(await why(driver, 'index', KOBE)).toMatch(/^by_port not used: .* only the oldest compact one: by_ship$/);
  expect(await why(driver, 'index', `DROP INDEX by_ship ON calls; ${KOBE}`)).toMatch(/^by_port used/);
  const unbuilt = "CREATE INDEX by_id ON TABLE calls (id) AS 'BITMAP' WITH DEFERRED REBUILD";
  expect(await why(driver, 'index', `${unbuilt}; ${KOBE}`)).toMatch(/every index .* by_id has never been built/);
});

test('after LOAD DATA LOCAL an index says why it is not used, and the remedy works', async () => {
  const driver = await harbour();
  const script = `SET hive.optimize.index.filter=true;
    CREATE INDEX by_port ON TABLE calls (port) AS 'BITMAP' WITH DEFERRED REBUILD;
    ALTER INDEX by_port ON calls REBUILD; ${KOBE}`;
  expect(await why(driver, 'index', script)).toMatch(/^by_port not used: LOAD DATA LOCAL left calls.csv newer/);
  expect((await runAll(driver, KOBE)).notes.map(({ topic }) => topic)).toEqual(['index-after-load']);
  const remedy = 'ANALYZE TABLE calls COMPUTE STATISTICS; ALTER INDEX by_port ON calls REBUILD';
  expect(await why(driver, 'index', `${remedy}; ${KOBE}`)).toMatch(/^by_port used/);
  expect((await runAll(driver, KOBE)).notes).toEqual([]);
});
