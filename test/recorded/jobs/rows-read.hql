-- Selects that delay an early stop, two tables over one directory, and a filter that is always true.
-- check: jobs
CREATE TABLE vessel (id INT, name STRING, kind STRING, seats INT, home STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE crew (id INT, name STRING, vessel INT, job STRING, pay DOUBLE, boss INT, tickets ARRAY<STRING>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|';
LOAD DATA LOCAL INPATH 'data/vessels.csv' INTO TABLE vessel;
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
LOAD DATA LOCAL INPATH 'data/crew.csv' INTO TABLE crew;
SELECT origin FROM sailing GROUP BY origin, dest HAVING count(*) > 1 LIMIT 3;
SELECT day FROM (SELECT day, count(*) n, sum(aboard) a FROM sailing GROUP BY day) t WHERE n > 1 LIMIT 2;
SELECT s.id FROM sailing s WHERE NOT EXISTS (SELECT 1 FROM vessel v WHERE v.id = s.vessel AND v.kind = 'car') LIMIT 4;
SELECT c.name, ticket, v.name FROM (SELECT name, vessel, ticket FROM crew LATERAL VIEW explode(tickets) e AS ticket) c JOIN vessel v ON v.id = c.vessel LIMIT 4;
CREATE EXTERNAL TABLE twin (id INT, name STRING, kind STRING, seats INT, home STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/user/hive/warehouse/vessel';
SELECT count(*) FROM (SELECT id FROM twin UNION ALL SELECT id FROM vessel) u;
CREATE TABLE copied AS SELECT * FROM vessel;
SELECT count(*) FROM copied WHERE 1 = 1;
