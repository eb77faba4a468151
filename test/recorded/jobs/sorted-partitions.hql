-- hive.optimize.sort.dynamic.partition, with buckets and in strict mode.
-- check: jobs
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
SET hive.optimize.sort.dynamic.partition=true;
CREATE TABLE plain (id INT) PARTITIONED BY (yr INT, origin STRING);
INSERT OVERWRITE TABLE plain PARTITION (yr = 2021, origin) SELECT id, origin FROM sailing;
SET hive.exec.dynamic.partition.mode=nonstrict;
SET mapreduce.job.reduces=3;
CREATE TABLE legs (id INT, vessel INT) PARTITIONED BY (origin STRING) CLUSTERED BY (vessel) SORTED BY (id DESC) INTO 3 BUCKETS;
INSERT OVERWRITE TABLE legs PARTITION (origin) SELECT id, vessel, origin FROM sailing WHERE id < 125;
SELECT *, substr(INPUT__FILE__NAME, -8) FROM legs;
SELECT * FROM legs LIMIT 7;
SET mapreduce.job.reduces=-1;
INSERT OVERWRITE TABLE legs PARTITION (origin) SELECT id, vessel, origin FROM sailing;
