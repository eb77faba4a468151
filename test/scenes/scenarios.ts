const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const KINDS = ['click', 'click', 'click', 'view', 'view', 'share', 'click', 'buy'];

export const FILES = {
  'song.txt': 'the bee and the hive\nthe hive is warm\nthe bee is home\n',
  'bees.csv': '1,ada,north,12\n2,bo,south,7\n3,cy,north,30\n4,di,east,4\n5,ed,south,18\n6,flo,west,9\n7,gus,north,21\n',
  'hives.csv': 'north,clover\nsouth,heather\neast,lime\nattic,ivy\n',
  'trips.csv': '1,40\n3,15\n4,90\n3,25\n6,10\n9,55\n',
  'events.csv': lines(
    30_000,
    (id) => `${id},${KINDS[id % KINDS.length]},${(id * 7) % 60},page ${id % 997} of the site`,
  ),
};

const csv = (name, columns) => `
  CREATE TABLE ${name} (${columns}) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
  LOAD DATA LOCAL INPATH '${name}.csv' INTO TABLE ${name};`;

const SONG = `CREATE TABLE song (line STRING); LOAD DATA LOCAL INPATH 'song.txt' INTO TABLE song;`;
export const BEES = csv('bees', 'id INT, name STRING, hive STRING, grams INT');
export const HIVES = csv('hives', 'hive STRING, flower STRING');
const TRIPS = csv('trips', 'bee INT, minutes INT');
export const EVENTS = csv('events', 'id INT, kind STRING, day INT, page STRING');
const splitsOf = (bytes) => `SET mapreduce.input.fileinputformat.split.maxsize=${bytes};`;
const reducers = (count) => `SET mapreduce.job.reduces=${count};`;

const WORD_COUNT = `SELECT word, count(*) FROM song LATERAL VIEW explode(split(line, ' ')) w AS word GROUP BY word`;
const TOP_DAYS = 'SELECT kind, day, count(*) AS n FROM events GROUP BY kind, day ORDER BY n DESC LIMIT 5';
const BY_HIVE = `${BEES} SET hive.exec.dynamic.partition.mode=nonstrict;
  CREATE TABLE by_hive (name STRING, grams INT) PARTITIONED BY (hive STRING);
  INSERT INTO by_hive PARTITION (hive) SELECT name, grams, hive FROM bees;`;
const IN_BUCKETS = `${BEES} CREATE TABLE in_buckets (id INT, name STRING) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS;
  INSERT INTO in_buckets SELECT id, name FROM bees;`;
const BUCKET_JOIN = `${IN_BUCKETS} ${TRIPS} SET hive.optimize.bucketmapjoin=true; SET hive.ignore.mapjoin.hint=false;
  CREATE TABLE flights (bee INT, minutes INT) CLUSTERED BY (bee) SORTED BY (bee) INTO 2 BUCKETS;
  INSERT INTO flights SELECT * FROM trips;
  CREATE TABLE names (id INT, name STRING) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS;
  INSERT INTO names SELECT id, name FROM bees;`;
const FLIGHTS = 'SELECT /*+ MAPJOIN(n) */ n.name, f.minutes FROM flights f JOIN names n ON f.bee = n.id';
const FLOWERS = 'SELECT b.name, h.flower FROM bees b JOIN hives h ON b.hive = h.hive';
const index = (name, table, column, kind) => `
  CREATE INDEX ${name} ON TABLE ${table} (${column}) AS '${kind}' WITH DEFERRED REBUILD;
  ALTER INDEX ${name} ON ${table} REBUILD;`;
const USE_INDEXES = 'SET hive.optimize.index.filter=true; SET hive.optimize.index.filter.compact.minsize=0;';
const BITMAPS = `${BEES} CREATE TABLE packed STORED AS RCFILE AS SELECT name, hive, if(grams > 15, 'heavy', 'light') AS size FROM bees;
  ${index('by_size', 'packed', 'size', 'BITMAP')} ${index('by_hive', 'packed', 'hive', 'BITMAP')}`;
const TOTALS = 'SELECT hive, sum(grams) AS grams FROM bees GROUP BY hive';
// Snappy, because zlib's output differs from one build of Node to another.
const ORC = `${EVENTS} CREATE TABLE columnar (id INT, kind STRING, day INT, page STRING) STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY');
  INSERT INTO columnar SELECT * FROM events WHERE id < 10000; INSERT INTO columnar SELECT * FROM events WHERE id >= 10000;`;

/** Scripts whose last statements call for every scene between them, each with the scenes that it is there for. */
export const SCENARIOS = {
  'word-count': {
    script: `${SONG} ${splitsOf(18)} ${reducers(2)} SET hive.map.aggr=false; ${WORD_COUNT}`,
    scenes: ['read', 'explode', 'shuffle', 'sort', 'fold', 'write'],
  },
  'map-aggregation': {
    script: `${BEES} ${splitsOf(48)} ${reducers(3)} SELECT hive, sum(grams * 2) FROM bees WHERE grams > 5 GROUP BY hive`,
    scenes: ['filter', 'map-aggregation', 'fold'],
  },
  'two-jobs': {
    script: `${EVENTS} ${splitsOf(520_000)} ${reducers(2)} ${TOP_DAYS}`,
    scenes: ['stages', 'splits', 'read', 'map-aggregation', 'shuffle', 'limit', 'write'],
  },
  'many-tasks': {
    script: `${EVENTS} ${splitsOf(5000)} ${reducers(40)} SET hive.map.aggr=false; SELECT kind, max(day) FROM events GROUP BY kind`,
    scenes: ['splits', 'read', 'shuffle', 'skew'],
  },
  fetch: {
    script: `${BEES} SELECT upper(name), grams FROM bees WHERE hive = 'north' LIMIT 2`,
    scenes: ['read', 'filter', 'select', 'limit', 'write'],
  },
  window: {
    script: `${BEES} SELECT hive, name, rank() OVER (PARTITION BY hive ORDER BY grams DESC) FROM bees`,
    scenes: ['window'],
  },
  view: {
    script: `${BEES} ${HIVES} CREATE VIEW diets AS ${FLOWERS} WHERE b.grams > 5; SELECT name FROM diets WHERE flower = 'clover'`,
    scenes: ['view'],
  },
  'materialized-view': {
    script: `${BEES} CREATE MATERIALIZED VIEW totals AS ${TOTALS}; ${TOTALS}`,
    scenes: ['materialized-view'],
  },
  'stale-view': {
    script: `${BEES} CREATE MATERIALIZED VIEW totals AS ${TOTALS}; INSERT INTO bees VALUES (8, 'hal', 'east', 3); ${TOTALS}`,
    scenes: ['materialized-view'],
  },
  'dynamic-insert': { script: BY_HIVE, scenes: ['write', 'partitions'] },
  pruning: { script: `${BY_HIVE} SELECT name FROM by_hive WHERE hive = 'south'`, scenes: ['partitions', 'read'] },
  'many-partitions': {
    script: `${EVENTS} SET hive.exec.dynamic.partition.mode=nonstrict;
      CREATE TABLE by_day (id INT, kind STRING) PARTITIONED BY (day INT);
      INSERT INTO by_day PARTITION (day) SELECT id, kind, day FROM events;
      SELECT count(DISTINCT kind) FROM by_day WHERE day BETWEEN 20 AND 49`,
    scenes: ['partitions', 'namenode'],
  },
  'bucket-insert': { script: IN_BUCKETS, scenes: ['shuffle', 'write', 'buckets'] },
  'bucket-sample': {
    script: `${IN_BUCKETS} SELECT max(name) FROM in_buckets TABLESAMPLE (BUCKET 2 OUT OF 4 ON id)`,
    scenes: ['buckets'],
  },
  'percent-sample': {
    script: `${EVENTS} ${splitsOf(60_000)} SELECT max(id) FROM events TABLESAMPLE (10 PERCENT)`,
    scenes: ['splits'],
  },
  'shuffle-join': {
    script: `${BEES} ${HIVES} ${reducers(3)} SET hive.auto.convert.join=false; ${FLOWERS.replace('JOIN', 'LEFT JOIN')}`,
    scenes: ['shuffle', 'sort', 'join'],
  },
  'map-join': { script: `${BEES} ${HIVES} ${splitsOf(48)} ${FLOWERS}`, scenes: ['join'] },
  'bucket-map-join': { script: `${BUCKET_JOIN} ${FLIGHTS}`, scenes: ['join'] },
  'sort-merge-join': {
    script: `${BUCKET_JOIN} SET hive.optimize.bucketmapjoin.sortedmerge=true; ${FLIGHTS}`,
    scenes: ['join'],
  },
  'index-built': { script: `${BEES} ${index('by_hive', 'bees', 'hive', 'COMPACT')}`, scenes: ['index'] },
  'index-used': {
    script: `${BEES} ANALYZE TABLE bees COMPUTE STATISTICS;
      ${index('by_hive', 'bees', 'hive', 'COMPACT')} ${USE_INDEXES} SET dfs.blocksize=26;
      SELECT sum(grams) FROM bees WHERE hive = 'south'`,
    scenes: ['index'],
  },
  'bitmap-built': { script: BITMAPS, scenes: ['bitmap'] },
  'bitmap-and': {
    script: `${BITMAPS} ${USE_INDEXES} SELECT max(name) FROM packed WHERE hive = 'north' AND size = 'heavy'`,
    scenes: ['bitmap'],
  },
  'row-format': { script: `${EVENTS} SELECT max(day) FROM events`, scenes: ['format', 'vectorization'] },
  'column-format': {
    script: `${ORC} SET hive.optimize.index.filter=true; SET hive.vectorized.execution.enabled=true;
      SELECT max(day) FROM columnar WHERE id > 20000`,
    scenes: ['format', 'vectorization'],
  },
  cluster: {
    script: `${EVENTS} ${splitsOf(345_000)} ${reducers(2)} ${TOP_DAYS}`,
    scenes: ['cluster', 'failure', 'timeline'],
  },
  parallel: {
    script: `${BEES} SET hive.exec.parallel=true;
      SELECT hive, count(*) FROM bees GROUP BY hive UNION ALL SELECT name, count(*) FROM bees GROUP BY name`,
    scenes: ['stages', 'timeline'],
  },
  union: {
    script: `${BEES} ${HIVES} SELECT name FROM bees WHERE grams > 20 UNION ALL SELECT flower FROM hives`,
    scenes: ['union'],
  },
};
