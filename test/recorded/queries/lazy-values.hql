-- A key that comes undecoded from the map's own text table finds nothing.
CREATE TABLE groves (wood STRING, stock MAP<STRING,INT>, kinds ARRAY<STRING>, plot INT, notes MAP<INT,STRING>, next STRUCT<wood:STRING,plot:INT>, open BOOLEAN)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':';
LOAD DATA LOCAL INPATH 'data/groves.txt' INTO TABLE groves;
SELECT stock[wood], stock[kinds[0]], notes[plot], stock[next.wood], stock[map_keys(stock)[0]] FROM groves;
SELECT stock[coalesce(wood)], stock[trim(wood)], notes[plot + 0], coalesce(stock)[wood], map('oak', 1)[wood] FROM groves;
SELECT k, stock[k] FROM groves LATERAL VIEW explode(map_keys(stock)) e AS k;
SELECT k, stock[k] FROM groves LATERAL VIEW explode(array('oak')) e AS k;
SELECT s[w] FROM (SELECT stock s, wood w FROM groves) q;
SELECT stock[wood] FROM groves WHERE wood = 'oak';
SELECT sum(stock[wood]) FROM groves;
SELECT a.stock[a.wood] FROM groves a JOIN groves b ON a.plot = b.plot;
SELECT a.wood FROM groves a JOIN groves b ON a.plot = b.plot WHERE a.stock[a.wood] > 0;
CREATE TABLE packed STORED AS ORC AS SELECT wood, stock FROM groves;
SELECT stock[wood] FROM packed;
SELECT concat_ws('-', kinds, wood), if(plot > 0, stock, NULL), coalesce(notes, notes), array(stock) FROM groves;
SELECT percentile_approx(x, 0.5, 100) FROM (SELECT CAST('-0.0' AS DOUBLE) x UNION ALL SELECT CAST('4.5' AS DOUBLE) x) t;
SELECT open FROM groves;
SET hive.lazysimple.extended_boolean_literal=true;
SELECT open FROM groves;
