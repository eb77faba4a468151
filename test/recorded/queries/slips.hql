-- Which slips Hive refuses, with which code, and which it lets pass.
CREATE TABLE groves (wood STRING, stock MAP<STRING,INT>, kinds ARRAY<STRING>, plot INT, notes MAP<INT,STRING>, next STRUCT<wood:STRING,plot:INT>, open BOOLEAN)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':';
LOAD DATA LOCAL INPATH 'data/groves.txt' INTO TABLE groves;
SELECT wood, plot, rank() OVER (ORDER BY count(*)) FROM groves GROUP BY wood;
SELECT g.plot, rank() OVER (ORDER BY count(*)) FROM groves g GROUP BY upper(wood);
SELECT g.plot, rank() OVER (ORDER BY count(*)) FROM groves g GROUP BY g.wood;
SELECT upper(groves) FROM groves GROUP BY plot + 1;
SELECT max(plot - lag(plot) OVER (ORDER BY wood)) FROM groves;
SELECT rank(plot) OVER (ORDER BY plot) FROM groves;
SELECT sum(plot) OVER (PARTITION BY wood SORT BY plot) FROM groves;
SELECT DISTINCT g.*, rank() OVER (ORDER BY plot) FROM groves g;
SELECT wood FROM groves GROUP BY wood WITH ROLLUP ORDER BY grouping(wood);
SELECT grouping(wood) FROM groves;
SELECT 'a', plot FROM groves UNION ALL SELECT 'b', plot FROM groves ORDER BY 2;
SELECT * FROM (VALUES (1), (2)) t(n);
SELECT CAST(current_timestamp - current_date AS STRING);
SELECT kinds * 2 FROM groves;
SELECT wood, rank() OVER (ORDER BY sum(plot) OVER (PARTITION BY open)) FROM groves;
SELECT wood, row_number() OVER (ORDER BY plot), sum(row_number() OVER (ORDER BY plot)) OVER (PARTITION BY open) FROM groves;
SELECT plot, count(*) FROM groves GROUP BY next.plot;
SELECT a.wood, c.wood FROM groves a JOIN groves b JOIN groves c ON a.plot = b.plot AND b.next.wood = c.wood;
CREATE VIEW shapes AS SELECT DISTINCT wood, max(plot) OVER (PARTITION BY wood) FROM groves;
DESCRIBE shapes;
ALTER VIEW shapes SELECT wood, grouping(wood) g FROM groves GROUP BY wood WITH ROLLUP;
DESCRIBE shapes;
SELECT split('ACGTACGTAC', '(?<=\\G...)'), split('ACGTAC', '(?<=\\G.{3})');
SELECT regexp_replace('  a b', '\\G ', '_'), regexp_replace('id=123 4', '(\\G(?!^)|id=)\\d', '$1#'), split(wood, '(?<=\\G..)') FROM groves;
