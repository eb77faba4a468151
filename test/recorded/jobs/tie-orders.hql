-- The order of equal keys: under a filter on a rank, from several mappers, and in a long collect_set.
-- check: jobs
CREATE TABLE vessel (id INT, name STRING, kind STRING, seats INT, home STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE crew (id INT, name STRING, vessel INT, job STRING, pay DOUBLE, boss INT, tickets ARRAY<STRING>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|';
LOAD DATA LOCAL INPATH 'data/vessels.csv' INTO TABLE vessel;
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
LOAD DATA LOCAL INPATH 'data/crew.csv' INTO TABLE crew;
SELECT * FROM (SELECT id, dest, delay, rank() OVER (PARTITION BY dest ORDER BY delay) r FROM sailing) t WHERE r <= 2 ORDER BY dest;
SELECT * FROM (SELECT id, dense_rank() OVER (ORDER BY vessel DESC) r FROM sailing) t WHERE r < 3 LIMIT 9;
SELECT collect_set(dest), collect_set(vessel) FROM sailing;
SELECT n, collect_list(k) FROM (SELECT kind k, id n FROM vessel UNION ALL SELECT job k, vessel n FROM crew UNION ALL SELECT dest k, vessel n FROM sailing) u GROUP BY n;
SELECT day, count(DISTINCT vessel), count(DISTINCT dest) FROM sailing GROUP BY day ORDER BY day LIMIT 4;
SET mapreduce.input.fileinputformat.split.maxsize=700;
SELECT id, delay FROM sailing WHERE aboard > 120 ORDER BY delay;
