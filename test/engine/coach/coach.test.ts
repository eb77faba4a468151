import { expect, test } from 'vitest';
import { runAll, testDriver } from '../../support/driver.ts';

const COMMAS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','";

const topicsOf = async (driver, script) => (await runAll(driver, script)).notes.map(({ topic }) => topic);

test.each([
  ['1,fir\n2,oak\n', '(id INT, name STRING)', ['wrong-delimiter']],
  ['1\tfir\n2\toak\n', `(id INT, name STRING) ${COMMAS}`, ['wrong-delimiter']],
  ['ID,Name\n1,fir\n', `(id INT, name STRING) ${COMMAS}`, ['header-as-data']],
  ['number,tree\r\n1,fir\r\n', `(id INT, name STRING) ${COMMAS}`, ['header-as-data']],
  ['1,"fir, silver",9\n2,oak,7\n', `(id INT, name STRING, m INT) ${COMMAS}`, ['quoted-delimiter']],
  ['1,03/04/2021\n2,05/06/2022\n', `(id INT, sown DATE) ${COMMAS}`, ['null-column']],
  ['fir, 9\noak, 7\n', `(name STRING, m INT) ${COMMAS}`, ['null-column']],
  ['1,fir\n', `(id INT, name STRING, m INT) ${COMMAS}`, ['missing-field']],
  ['1,NULL\n2,oak\n', `(id INT, name STRING) ${COMMAS}`, ['null-word']],
  ['1,bark|cone\n', `(id INT, parts ARRAY<STRING>) ${COMMAS}`, ['item-delimiter']],
  ['1,fir\n2,\\N\n,"oak"\n', `(id INT, name STRING) ${COMMAS}`, []],
  ['id,name\n1,fir\n', `(id INT, name STRING) ${COMMAS} TBLPROPERTIES ('skip.header.line.count'='1')`, []],
  ['1,"fir, silver"\n', "(id STRING, name STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'", []],
  ['x,y,1\n', `(x STRING, y STRING, n INT) ${COMMAS}`, []],
  ['Well, "that is, all" he said\n', '(line STRING)', []],
])('the file %j in a table %s', async (file, definition, topics) => {
  const driver = await testDriver({ file });
  await runAll(driver, `CREATE TABLE trees ${definition}`);
  expect(await topicsOf(driver, "LOAD DATA LOCAL INPATH 'file' INTO TABLE trees")).toEqual(topics);
  expect(await topicsOf(driver, 'SELECT * FROM trees')).toEqual(topics);
});

const INDEX = "CREATE INDEX ix ON TABLE trees (wood) AS 'COMPACT' WITH DEFERRED REBUILD IN TABLE ix_rows";
const REBUILD = 'ALTER INDEX ix ON trees REBUILD';
const BY_WOOD = 'CREATE TABLE by_wood (id INT, tag STRING) PARTITIONED BY (wood STRING)';
const FILL = 'INSERT INTO by_wood PARTITION (wood) SELECT id, tag, wood FROM trees';
const PAIRS = 'SELECT a.id FROM trees a LEFT JOIN trees b ON a.id = b.id + 1';
const WORDS = "SELECT w, count(*) FROM trees LATERAL VIEW explode(split('a  b', ' ')) v AS w";

test.each([
  ["SELECT split(wood, '|') FROM trees", 'regex-character', "SELECT split(wood, '\\\\|') FROM trees"],
  ["SELECT split(wood, '\\s+') FROM trees", 'single-backslash', "SELECT split(wood, '\\\\s+') FROM trees"],
  ['SELECT id FROM trees WHERE id < 2020-03-02', 'unquoted-date', "SELECT id, '2020-03-02' FROM trees -- 2020-03-02"],
  [
    "CREATE TABLE tags AS SELECT wood, map('oak', 1) m FROM trees; SELECT m[wood] FROM tags",
    'lazy-map-key',
    "CREATE TABLE tags AS SELECT wood, map('oak', 1) m FROM trees; SELECT m[coalesce(wood)] FROM tags",
  ],
  [
    'SELECT collect_list(wood), sort_array(collect_list(wood)) FROM trees',
    'sorted-in-place',
    'SELECT sort_array(collect_list(wood)) FROM trees',
  ],
  ["SELECT wood RLIKE '[[:alpha:]]' FROM trees", 'posix-class', "SELECT wood RLIKE '[\\\\p{Alpha}]' FROM trees"],
  ["SELECT 'it''s'", 'doubled-quote', "SELECT 'it\\'s', ''"],
  [
    "SELECT date_format('2020-01-02', 'YYYY-mm-dd')",
    'date-pattern',
    "SELECT date_format('2020-01-02', 'yyyy-MM-dd HH:mm')",
  ],
  ['SELECT id FROM trees WHERE wood = NULL', 'equals-null', 'SELECT id FROM trees WHERE wood <=> NULL'],
  ['SELECT id FROM trees WHERE id NOT IN (1, NULL)', 'not-in-null', 'SELECT id FROM trees WHERE id NOT IN (1, 2)'],
  [
    'SELECT id FROM trees WHERE tag NOT IN (SELECT wood FROM trees)',
    'not-in-null',
    'SELECT id FROM trees WHERE wood NOT IN (SELECT tag FROM trees)',
  ],
  [
    `${PAIRS} WHERE b.wood = 'hard'`,
    'outer-join-where',
    `${PAIRS} WHERE a.wood = 'hard' AND (b.id > 1 OR b.id IS NULL)`,
  ],
  ['SELECT 1 UNION ALL SELECT 0.5', 'narrow-union', 'SELECT 1.0 UNION ALL SELECT CAST(0.5 AS DECIMAL(3, 1))'],
  ['SELECT DISTINCT id FROM trees ORDER BY 1 DESC', 'constant-order', 'SELECT id FROM trees ORDER BY 1 DESC'],
  ["SELECT id FROM trees ORDER BY 'id'", 'constant-order', "SELECT id, 'x' k FROM trees ORDER BY k, id"],
  ['SELECT CAST(wood AS INT) FROM trees', 'cast-to-null', 'SELECT CAST(tag AS INT) FROM trees'],
  ["INSERT INTO trees VALUES ('one', 'a', '1')", 'cast-to-null', "INSERT INTO trees VALUES (NULL, 'a', 1)"],
  ['SELECT max(tag) FROM trees', 'numbers-as-text', 'SELECT max(wood), max(CAST(tag AS INT)) FROM trees'],
  [`${WORDS} GROUP BY w`, 'empty-word', `${WORDS} WHERE w <> '' GROUP BY w`],
  [
    'SET mapreduce.job.reduces=2; SELECT id, w FROM trees LATERAL VIEW explode(array(1, 2, 3, 4)) v AS w SORT BY id',
    'sort-by',
    'SELECT id FROM trees SORT BY id',
  ],
  [`${INDEX}; SELECT * FROM ix_rows`, 'stale-index', `${INDEX}; ${REBUILD}; SELECT * FROM ix_rows`],
  [
    `${INDEX}; ${REBUILD}; INSERT INTO trees VALUES (4, 'a', '1'); SELECT * FROM ix_rows`,
    'stale-index',
    `${INDEX}; SELECT * FROM trees`,
  ],
  [
    `${BY_WOOD}; INSERT INTO by_wood PARTITION (wood) SELECT * FROM trees`,
    'swapped-partition',
    `${BY_WOOD}; ${FILL} WHERE id < 3`,
  ],
  [
    'INSERT INTO trees SELECT id, tag, wood FROM trees',
    'swapped-columns',
    'INSERT INTO trees (id, tag, wood) SELECT id, tag, wood FROM trees',
  ],
  [`${BY_WOOD}; ${FILL}`, 'default-partition', `${BY_WOOD}; ${FILL}; SELECT * FROM by_wood`],
  [
    `${BY_WOOD}; ${FILL}; SELECT * FROM by_wood WHERE wood IS NULL`,
    'default-partition',
    'SELECT * FROM trees WHERE wood IS NULL',
  ],
  [
    `${BY_WOOD}; dfs -mkdir /user/hive/warehouse/by_wood/wood=soft; SELECT * FROM by_wood`,
    'unregistered-partition',
    `${BY_WOOD}; SELECT * FROM by_wood`,
  ],
  [
    "ALTER TABLE trees SET TBLPROPERTIES ('skip.header.line.count'='1'); INSERT INTO trees SELECT 4, 'a', '1'",
    'insert-under-header',
    "INSERT INTO trees SELECT 4, 'a', '1'",
  ],
  [
    `CREATE TABLE b (id INT) CLUSTERED BY (id) INTO 2 BUCKETS ${COMMAS}; LOAD DATA LOCAL INPATH 'file' INTO TABLE b`,
    'unbucketed-load',
    'SELECT * FROM trees',
  ],
])('%s gets the note %s, and its harmless twin gets none', async (trap, topic, harmless) => {
  const topicsAfter = async (script) =>
    topicsOf(
      await testDriver({ file: '1,hard,9\n2,soft,10\n3,\\N,25\n' }),
      `SET hive.mapred.mode=nonstrict; SET hive.exec.dynamic.partition.mode=nonstrict;
       CREATE TABLE trees (id INT, wood STRING, tag STRING) ${COMMAS};
       LOAD DATA LOCAL INPATH 'file' INTO TABLE trees; ${script}`,
    );
  expect([await topicsAfter(trap), await topicsAfter(harmless)]).toEqual([[topic], []]);
});

test('a column added to a table of one is missing from its files, whose delimiter is right', async () => {
  const driver = await testDriver();
  const script = "CREATE TABLE t (name STRING); INSERT INTO t VALUES ('silver fir'); ALTER TABLE t ADD COLUMNS (m INT)";
  await runAll(driver, script);
  expect(await topicsOf(driver, 'SELECT * FROM t')).toEqual(['missing-field']);
});
