-- Run on Hive 2.3.9, this writes the hive-* files beside it: each is the one file of the table of that name.
CREATE TABLE src (
  id INT, tiny TINYINT, small SMALLINT, big BIGINT, ratio FLOAT, weight DOUBLE, price DECIMAL(7,2), vast DECIMAL(38,10),
  label STRING, code CHAR(4), nick VARCHAR(6), sound BOOLEAN, born DATE, seen TIMESTAMP, raw BINARY,
  sizes ARRAY<BIGINT>, stock MAP<STRING,DECIMAL(4,1)>, home STRUCT<town:STRING,floor_no:INT>,
  trips ARRAY<STRUCT<on_day:DATE,stops:ARRAY<STRING>>>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY '=';
LOAD DATA LOCAL INPATH 'every-type.txt' INTO TABLE src;
CREATE TABLE hive_text AS SELECT * FROM src;
CREATE TABLE hive_sequence STORED AS SEQUENCEFILE AS SELECT * FROM src;
CREATE TABLE hive_rc STORED AS RCFILE AS SELECT * FROM src;
CREATE TABLE hive_rc_text ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' STORED AS RCFILE AS SELECT * FROM src;
CREATE TABLE hive_orc STORED AS ORC AS SELECT * FROM src;
CREATE TABLE hive_orc_snappy STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY') AS SELECT * FROM src;
CREATE TABLE hive_parquet STORED AS PARQUET AS SELECT * FROM src;
-- Values that make ORC choose each kind of integer run.
CREATE VIEW runs AS
SELECT n AS rising, n * n * -1000000007 AS falling, n DIV 5 AS repeats, IF(n % 97 = 0, n * 100000000000, pmod(n * 37, 61) - 70) AS spiky
FROM (SELECT CAST(pos AS BIGINT) AS n FROM (SELECT posexplode(split(space(599), ' '))) t) numbers;
CREATE TABLE hive_orc_runs STORED AS ORC TBLPROPERTIES ('orc.encoding.strategy'='COMPRESSION') AS SELECT * FROM runs;
CREATE TABLE hive_orc_runs_v1 STORED AS ORC TBLPROPERTIES ('orc.write.format'='0.11') AS SELECT * FROM runs;
CREATE TABLE unions (id INT, choice UNIONTYPE<INT,STRING,ARRAY<STRING>>, wrapped STRUCT<name:STRING,held:UNIONTYPE<DECIMAL(4,1),DATE>>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY '=';
LOAD DATA LOCAL INPATH 'unions.txt' INTO TABLE unions;
CREATE TABLE hive_unions_rc STORED AS RCFILE AS SELECT * FROM unions;
CREATE TABLE hive_unions_orc STORED AS ORC AS SELECT * FROM unions;
SET hive.exec.compress.output=true;
CREATE TABLE hive_sequence_records STORED AS SEQUENCEFILE AS SELECT * FROM src;
CREATE TABLE hive_rc_deflate STORED AS RCFILE AS SELECT * FROM src;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.SnappyCodec;
SET mapreduce.output.fileoutputformat.compress.type=BLOCK;
CREATE TABLE hive_sequence_blocks STORED AS SEQUENCEFILE AS SELECT * FROM src;
