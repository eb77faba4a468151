-- The sizes of the files between jobs, which choose joins and reducers, and which small files are merged.
-- check: jobs
CREATE TABLE vessel (id INT, name STRING, kind STRING, seats INT, home STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE crew (id INT, name STRING, vessel INT, job STRING, pay DOUBLE, boss INT, tickets ARRAY<STRING>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|';
LOAD DATA LOCAL INPATH 'data/vessels.csv' INTO TABLE vessel;
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
LOAD DATA LOCAL INPATH 'data/crew.csv' INTO TABLE crew;
SET hive.exec.reducers.bytes.per.reducer=150;
SELECT n, count(*) FROM (SELECT id, dest, fare, avg(aboard) n, collect_set(day) days FROM sailing GROUP BY id, dest, fare) t WHERE size(days) > 0 GROUP BY n;
SELECT origin, dest, rank() OVER (PARTITION BY origin ORDER BY sum(fare)), avg(aboard), collect_set(day) FROM sailing GROUP BY origin, dest;
SET hive.exec.reducers.bytes.per.reducer=256000000;
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.merge.mapredfiles=true;
SET mapreduce.job.reduces=3;
CREATE TABLE jobs (job STRING, n BIGINT) PARTITIONED BY (vessel INT);
INSERT OVERWRITE TABLE jobs PARTITION (vessel) SELECT job, count(*), vessel FROM crew GROUP BY job, vessel;
SELECT * FROM jobs;
