-- Which filters let ORC skip a file, and which ORDER BY lets a GROUP BY send only its first keys.
-- check: jobs
CREATE TABLE vessel (id INT, name STRING, kind STRING, seats INT, home STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE sailing (id INT, vessel INT, origin STRING, dest STRING, aboard INT, fare DECIMAL(6,2), day STRING, delay INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE crew (id INT, name STRING, vessel INT, job STRING, pay DOUBLE, boss INT, tickets ARRAY<STRING>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|';
LOAD DATA LOCAL INPATH 'data/vessels.csv' INTO TABLE vessel;
LOAD DATA LOCAL INPATH 'data/sailings.csv' INTO TABLE sailing;
LOAD DATA LOCAL INPATH 'data/crew.csv' INTO TABLE crew;
CREATE TABLE thirds STORED AS ORC AS SELECT * FROM sailing WHERE id < 120;
INSERT INTO thirds SELECT * FROM sailing WHERE id BETWEEN 120 AND 139;
INSERT INTO thirds SELECT * FROM sailing WHERE id >= 140;
SET hive.optimize.index.filter=true;
SELECT count(*) FROM thirds WHERE id < 105 OR id > 150;
SELECT count(*) FROM thirds WHERE id < 105 OR upper(dest) = 'MULL';
SELECT count(*) FROM thirds WHERE id NOT BETWEEN 110 AND 150;
SELECT count(*) FROM thirds WHERE NOT (id > 110 OR aboard < 9);
SELECT count(*) FROM thirds WHERE (id < 105 AND delay = 0) OR (id = 130 AND dest = 'Mull');
SET hive.optimize.index.filter=false;
SELECT day, sum(aboard) n FROM sailing GROUP BY day ORDER BY day, n LIMIT 3;
SELECT day, round(avg(aboard)) n FROM sailing GROUP BY day ORDER BY day, n LIMIT 3;
SELECT sum(aboard) n, day FROM sailing GROUP BY day ORDER BY day, n LIMIT 3;
SET hive.auto.convert.join=false;
SELECT count(*) FROM sailing s RIGHT JOIN vessel v ON s.vessel = v.id LEFT JOIN crew c ON c.vessel = s.vessel WHERE v.id < 3;
