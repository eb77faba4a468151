-- With dynamic partitions switched off, strict mode still has the first word.
CREATE TABLE shift (hours INT) PARTITIONED BY (week INT, crew STRING);
SET hive.exec.dynamic.partition=false;
INSERT INTO shift PARTITION (week, crew) SELECT 8, 1, 'a';
INSERT INTO shift PARTITION (week=1, crew) SELECT 8, 'a';
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO shift PARTITION (week, crew) SELECT 8, 1, 'a';
