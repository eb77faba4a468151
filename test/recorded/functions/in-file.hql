-- in_file, on a file with CR LF and an empty line.
CREATE TABLE t (s STRING, n INT, c CHAR(5), v VARCHAR(5));
INSERT INTO t VALUES ('abc',5,'abc','abc'),('x y',1,'x','x'),('',2,NULL,NULL),(NULL,3,'',''),('hé',4,'a','a'),('ABC',6,'a','a');
SELECT s, in_file(s, 'data/stop-words.txt') FROM t;
SELECT s FROM t WHERE NOT in_file(s, 'data/stop-words.txt') ORDER BY s;
SELECT in_file(n, 'data/stop-words.txt') FROM t;
SELECT in_file(c, 'data/stop-words.txt'), in_file(v, 'data/stop-words.txt') FROM t;
SELECT in_file(s, s) FROM t;
SELECT in_file(s) FROM t;
SELECT in_file(s, 5) FROM t;
SELECT in_file(NULL, 'data/stop-words.txt');
SELECT in_file('abc', NULL);
SELECT in_file(s, 'data/nope.txt') FROM t;
SELECT in_file('abc', 'data/stop-words.txt');
SELECT s, in_file(s, 'data/no-words.txt') FROM t;
