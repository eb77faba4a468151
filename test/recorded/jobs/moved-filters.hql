-- Filters that meet on their way down, and a HAVING in a multi-insert.
-- check: jobs
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
CREATE VIEW to_skye AS SELECT * FROM sailing WHERE dest = 'Skye';
SELECT count(*) FROM to_skye WHERE dest = 'Mull';
SELECT count(*) FROM to_skye WHERE dest > 'Mull';
SELECT count(*) FROM sailing WHERE dest = 'Skye' AND dest = 'Mull';
SELECT vessel, count(*) FROM sailing WHERE vessel = 2 GROUP BY vessel HAVING vessel IN (3, 4);
CREATE TABLE leaving (port STRING, n BIGINT);
CREATE TABLE arriving (port STRING, n BIGINT);
FROM sailing INSERT INTO leaving SELECT origin, count(*) GROUP BY origin HAVING origin > 'M' INSERT INTO arriving SELECT dest, count(*) GROUP BY dest;
SET hive.fetch.task.conversion=minimal;
SELECT id FROM sailing TABLESAMPLE(3 ROWS);
