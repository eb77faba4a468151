-- An index after LOAD DATA LOCAL and on partitions, and the jobs of ANALYZE.
-- check: jobs
CREATE TABLE vessel (id INT, name STRING, kind STRING, seats INT, home STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH 'data/vessels.csv' INTO TABLE vessel;
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
SET hive.optimize.index.filter=true;
SET hive.optimize.index.filter.compact.minsize=0;
CREATE INDEX by_dest ON TABLE sailing (dest) AS 'COMPACT' WITH DEFERRED REBUILD;
ALTER INDEX by_dest ON sailing REBUILD;
SELECT count(*) FROM sailing WHERE dest = 'Skye';
ANALYZE TABLE sailing COMPUTE STATISTICS;
ALTER INDEX by_dest ON sailing REBUILD;
SELECT count(*) FROM sailing WHERE dest = 'Skye';
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE fleet (name STRING, home STRING) PARTITIONED BY (kind STRING);
INSERT OVERWRITE TABLE fleet PARTITION (kind) SELECT name, home, kind FROM vessel;
CREATE INDEX by_home ON TABLE fleet (home) AS 'COMPACT' WITH DEFERRED REBUILD IN TABLE homes;
ALTER INDEX by_home ON fleet REBUILD;
SELECT home, `_offsets`, kind FROM homes;
SELECT max(name) FROM fleet WHERE kind = 'car';
SET hive.stats.autogather=false;
CREATE TABLE packed STORED AS PARQUET AS SELECT * FROM vessel;
ANALYZE TABLE packed COMPUTE STATISTICS NOSCAN;
SELECT count(*) FROM packed;
CREATE TABLE striped STORED AS ORC AS SELECT * FROM vessel;
ANALYZE TABLE striped COMPUTE STATISTICS;
SELECT count(*) FROM striped;
SELECT count(*) FROM striped WHERE seats > 9000;
