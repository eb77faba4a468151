-- Keys that can raise an error, and a seeded rand(), in every clause, on more rows than a trace shows.
CREATE TABLE ticket AS SELECT pos AS id, pmod(pos * 37, 101) AS fare, concat('z', pos % 5) AS zone FROM (SELECT posexplode(split(space(299), ' '))) t;
SELECT fare DIV 25, count(*) FROM ticket GROUP BY fare DIV 25;
SELECT lpad(zone, 4, '0'), max(fare) FROM ticket GROUP BY lpad(zone, 4, '0');
SELECT * FROM (SELECT id, rank() OVER (PARTITION BY fare DIV 50 ORDER BY id DIV 7 DESC) AS place FROM ticket) t WHERE place = 1;
SELECT id, sum(fare) OVER (PARTITION BY lpad(zone, 4, '0') ORDER BY id DIV 10 RANGE 1 PRECEDING) FROM ticket WHERE id < 30;
SELECT * FROM (SELECT zone, id, row_number() OVER (PARTITION BY zone ORDER BY rand(42)) AS draw FROM ticket) t WHERE draw <= 2;
SELECT zone, round(max(rand(3)), 6), sum(if(rand(5) < 0.5, 1, 0)) FROM ticket GROUP BY zone;
SELECT floor(rand(7) * 3), count(*) FROM ticket GROUP BY floor(rand(7) * 3);
SELECT id FROM ticket WHERE rand(11) < 0.02;
SELECT id FROM ticket DISTRIBUTE BY rand(1) SORT BY rand(2) LIMIT 4;
SELECT id, x FROM ticket LATERAL VIEW explode(array(round(rand(9), 3))) v AS x WHERE id < 3;
SELECT count(*) FROM ticket a JOIN ticket b ON a.id = b.id AND rand(4) >= 0;
