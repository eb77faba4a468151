-- What strict mode takes for a partition filter.
CREATE TABLE pass (id INT) PARTITIONED BY (yr INT);
INSERT INTO pass PARTITION (yr = 2019) VALUES (1), (2);
SET hive.mapred.mode=strict;
SELECT id FROM pass WHERE yr = 2020 OR id = 1;
SELECT id FROM pass WHERE NOT (yr = 2020 AND id = 1);
SELECT id FROM pass WHERE yr > id;
SELECT id FROM pass WHERE id = 1 AND 1 = 1;
