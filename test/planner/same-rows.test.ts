// A query means one thing. How it is run, and how its tables are stored, must never change its rows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf, runAll, testDriver } from '../support/driver.ts';

const SEED = 20_150_408;
const RUNS = 50;

const CALLS = Array.from({ length: 48 }, (_, at) => {
  const ship = at % 11 === 3 ? '\\N' : (at * 7) % 9;
  return `${at},${ship},${['kobe', 'cork', 'porto', 'lima'][((at * at) % 4) ^ (at % 3)]},${(at * 137) % 900},${at % 3}\n`;
}).join('');
const SHIPS = '1,tug,kobe\n2,ferry,cork\n2,tug,\\N\n4,bulk,porto\n7,ferry,kobe\n12,tug,oslo\n\\N,bulk,cork\n';

const CALL_COLUMNS = 'id INT, ship INT, port STRING, tons INT';
const SHIP_COLUMNS = 'ship INT, kind STRING, home STRING';
const CSV = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','";
const sorted = (count: number) => `CLUSTERED BY (ship) SORTED BY (ship) INTO ${count} BUCKETS`;

/** Each database holds the same two tables, stored in its own way. */
const LAYOUTS = {
  orc: { calls: 'STORED AS ORC', ships: 'STORED AS RCFILE' },
  parquet: { calls: 'STORED AS PARQUET', ships: 'STORED AS SEQUENCEFILE' },
  bucketed: { calls: sorted(4), ships: sorted(2) },
  compact: { calls: '', ships: '' },
  bitmap: { calls: '', ships: '' },
};

const SETUP = `
  CREATE TABLE calls (${CALL_COLUMNS}, day INT) ${CSV}; LOAD DATA LOCAL INPATH 'calls.csv' INTO TABLE calls;
  CREATE TABLE ships (${SHIP_COLUMNS}) ${CSV}; LOAD DATA LOCAL INPATH 'ships.csv' INTO TABLE ships;
  ${Object.entries(LAYOUTS)
    .map(
      ([name, { calls, ships }]) => `
        CREATE DATABASE ${name}_db;
        CREATE TABLE ${name}_db.calls (${CALL_COLUMNS}, day INT) ${calls}; INSERT INTO ${name}_db.calls SELECT * FROM calls;
        CREATE TABLE ${name}_db.ships (${SHIP_COLUMNS}) ${ships}; INSERT INTO ${name}_db.ships SELECT * FROM ships;`,
    )
    .join('')}
  CREATE DATABASE partitioned_db; USE partitioned_db; SET hive.exec.dynamic.partition.mode=nonstrict;
  CREATE TABLE calls (${CALL_COLUMNS}) PARTITIONED BY (day INT); INSERT INTO calls PARTITION (day) SELECT * FROM default.calls;
  CREATE TABLE ships AS SELECT * FROM default.ships;
  ${['compact', 'bitmap']
    .flatMap((kind) =>
      ['port', 'tons'].map(
        (column) => `
          USE ${kind}_db; CREATE INDEX by_${column} ON TABLE calls (${column}) AS '${kind}' WITH DEFERRED REBUILD;
          ALTER INDEX by_${column} ON calls REBUILD;`,
      ),
    )
    .join('')}`;

/** With every rewrite off, a query runs just as it is written. */
const AS_WRITTEN = [
  'hive.optimize.ppd=false',
  'hive.optimize.reducededuplication=false',
  'hive.limit.pushdown.memory.usage=0',
  'hive.merge.nway.joins=false',
  'hive.auto.convert.join=false',
];

const JOIN_STRATEGIES = [
  [],
  ['hive.auto.convert.join=false'],
  ['hive.auto.convert.join=false', 'hive.auto.convert.join.noconditionaltask=false'],
  ['hive.auto.convert.join.noconditionaltask=false'],
  ['hive.auto.convert.sortmerge.join=true', 'hive.optimize.bucketmapjoin.sortedmerge=true'],
];

const settings = fc
  .tuple(
    fc.constantFrom(...JOIN_STRATEGIES),
    fc.constantFrom(90, 300, 256_000_000).map((size) => [`mapred.max.split.size=${size}`, `dfs.blocksize=${size}`]),
    fc.constantFrom(-1, 2, 3).map((count) => `mapreduce.job.reduces=${count}`),
    fc.subarray(['hive.map.aggr=false', 'hive.groupby.skewindata=true', 'hive.fetch.task.conversion=none']),
    fc.constant(['hive.optimize.index.filter=true', 'hive.optimize.index.filter.compact.minsize=0']),
  )
  .map((groups) => groups.flat());

const ON_CALLS = [
  "c.port = 'kobe'",
  'c.tons > 500',
  'c.ship < 5',
  'c.ship IS NULL',
  'c.day = 1',
  '(c.day = 0 OR c.tons < 99)',
];
const ON_BOTH = [...ON_CALLS, "s.kind = 'tug'", 's.ship > 1', 's.home IS NULL', 'c.port <> s.home'];
const tests = (all: string[]) =>
  fc.subarray(all, { maxLength: 1 }).map((some) => some.map((each) => ` AND ${each}`).join(''));
const joinType = fc.constantFrom('', 'LEFT', 'RIGHT', 'FULL');

const oneTable = tests(ON_CALLS).map((where) => `calls c WHERE true${where}`);
const thirdTable = fc
  .tuple(joinType, fc.constantFrom('t.ship = s.ship', 't.ship = c.ship', 't.home = c.port'))
  .map(([type, on]) => `${type} JOIN ships t ON ${on}`);
const joined = fc
  .tuple(
    joinType,
    tests(ON_BOTH),
    fc.option(thirdTable, { nil: '', freq: 2 }),
    fc.constantFrom(...ON_BOTH),
    tests([...ON_BOTH, 'c.ship IN (SELECT ship FROM ships)']),
  )
  .map(
    ([type, on, third, where, more]) =>
      `calls c ${type} JOIN ships s ON c.ship = s.ship${on} ${third} WHERE ${where}${more}`,
  );
const from = fc.oneof({ arbitrary: oneTable, weight: 1 }, { arbitrary: joined, weight: 3 });

const SHAPES = [
  (rows: string) => `SELECT c.id, c.port FROM ${rows}`,
  (rows: string) => `SELECT c.ship, count(*), sum(c.tons) FROM ${rows} GROUP BY c.ship`,
  (rows: string) =>
    `SELECT c.port, count(DISTINCT c.ship), max(c.tons) FROM ${rows} GROUP BY c.port HAVING c.port > 'd'`,
  (rows: string) => `SELECT c.port, count(*) FROM ${rows} GROUP BY c.port ORDER BY port DESC LIMIT 2`,
  (rows: string) => `SELECT port, count(*) FROM (SELECT DISTINCT c.port, c.day FROM ${rows}) t GROUP BY port`,
  (rows: string) =>
    `SELECT * FROM (SELECT c.id, rank() OVER (PARTITION BY c.port ORDER BY c.day) r FROM ${rows}) t WHERE r < 3`,
  (rows: string) => `SELECT c.tons FROM ${rows} ORDER BY tons LIMIT 2, 5`,
  (rows: string) =>
    `SELECT k, count(*) FROM (SELECT c.ship k FROM ${rows} UNION ALL SELECT ship k FROM ships) u WHERE k < 7 GROUP BY k`,
];

const query = fc.tuple(fc.constantFrom(...SHAPES), from).map(([shape, rows]) => shape(rows));
const database = fc.constantFrom('default', 'partitioned_db', ...Object.keys(LAYOUTS).map((name) => `${name}_db`));

test('rows do not depend on the join strategy, the splits, the reducers, the file format or an index', async () => {
  const driver = await testDriver({ 'calls.csv': CALLS, 'ships.csv': SHIPS });
  await runAll(driver, SETUP);
  const rowsOf = async (sql: string, where: string, set: readonly string[]) =>
    (await linesOf(driver, `RESET; USE ${where}; ${set.map((each) => `SET ${each};`).join('')} ${sql}`)).sort();

  await fc.assert(
    fc.asyncProperty(query, database, settings, async (sql, where, set) => {
      expect(await rowsOf(sql, where, set)).toEqual(await rowsOf(sql, 'default', AS_WRITTEN));
    }),
    { seed: SEED, numRuns: Number(process.env.PROPERTY_RUNS ?? RUNS), endOnFailure: true, unbiased: true },
  );
}, 600_000);
