import type { IToken } from 'chevrotain';
import { outlineOf } from './outline.ts';

const CLAUSE_ORDER = 'The clauses go in this order: SELECT, FROM, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT.';
const TABLE_ORDER =
  'The clauses go in this order: COMMENT, PARTITIONED BY, CLUSTERED BY, ROW FORMAT, STORED AS, LOCATION, TBLPROPERTIES.';

/** Habits from other SQLs, and common slips. Each pattern is over an outline in which `▸` marks the failure. */
const HABITS: readonly (readonly [pattern: RegExp, hint: string])[] = [
  [/SELECT TOP ▸0/, 'Hive has no TOP. Put LIMIT n at the end of the query.'],
  [/▸FETCH /, 'Hive has no FETCH FIRST. Use LIMIT n.'],
  [/, ▸(FROM|\)) /, 'Remove the comma after the last item.'],
  [/IS (NOT )?▸(TRUE|FALSE) /, 'IS TRUE came with Hive 3. Write = true, or <=> true to treat NULL as false.'],
  [/IS (NOT )?▸DISTINCT /, 'IS DISTINCT FROM came with Hive 3. Use <=>, which treats two NULLs as equal.'],
  [/(▸ILIKE |ILIKE ▸)/, "Hive has no ILIKE. Write lower(column) LIKE 'pattern'."],
  [/▸: : /, 'Hive has no :: cast. Write CAST(value AS type).'],
  [
    /▸\d+[BKMG] /,
    'Hive reads digits with B, K, M or G after them as a size. To use this as a name, put it in backticks.',
  ],
  [/[<>]=? \S+ ▸[<>]=? /, 'Comparisons do not chain. Write low < x AND x < high, or use BETWEEN.'],
  [/& ▸& /, 'Write AND.'],
  [/▸\. 0 /, 'A number needs a digit before its point, as in 0.5.'],
  [/▸(LEFT|RIGHT) \( /, 'Hive has no left() or right(). Use substr(text, 1, n) or substr(text, -n).'],
  [/(▸ALL|(ANY|SOME) \( ▸SELECT) /, 'Hive 2.3 has no ALL or ANY. Use IN, or compare with the max() or min().'],
  [/LEFT ▸ANTI /, 'Hive 2.3 has no anti join. Use LEFT JOIN and keep the rows whose right key IS NULL.'],
  [/▸OUTER JOIN /, 'Say which kind: LEFT, RIGHT or FULL OUTER JOIN.'],
  [/WITH RECURSIVE ▸/, 'Hive has no recursive queries.'],
  [/WITH \S+ ▸\( /, 'In Hive 2.3 a WITH table takes no column list. Name the columns inside its SELECT.'],
  [/^INSERT .*▸WITH /, 'WITH goes before INSERT.'],
  [/GROUP BY ▸GROUPING /, 'In Hive 2.3 the keys come first: GROUP BY a, b GROUPING SETS ((a), (b)).'],
  [/CLUSTER BY .*▸(ASC|DESC) /, 'CLUSTER BY only sorts upwards. Write DISTRIBUTE BY x SORT BY x DESC.'],
  [/▸(UNION|INTERSECT|EXCEPT) /, 'To sort or limit one side of a union, put that SELECT in brackets.'],
  [/LATERAL VIEW .*\) ▸AS /, 'The lateral view needs a name of its own: LATERAL VIEW explode(x) t AS item.'],
  [/LATERAL VIEW .*AS ▸\( /, 'Leave the brackets out: AS key, value.'],
  [/▸TABLESAMPLE /, 'TABLESAMPLE goes straight after the name of a table, before its alias.'],
  [/^INSERT OVERWRITE ▸/, 'Write INSERT OVERWRITE TABLE name, or INSERT OVERWRITE DIRECTORY.'],
  [/^LOAD .*▸OVERWRITE /, 'OVERWRITE goes before INTO TABLE.'],
  [/PARTITION \( .*= ▸\w+ /, 'A partition value is a constant, so put text in quotes.'],
  [
    /^(CREATE|ALTER) .*▸(NOT NULL|NULL|DEFAULT|UNIQUE|AUTO_INCREMENT|CHECK|PRIMARY|REFERENCES) [^D]/,
    'Hive 2.3 has no constraints or defaults on a column. Leave this out.',
  ],
  [/KEY \( .*\) ▸[,)] /, 'Hive never enforces a key, and wants that said: add DISABLE NOVALIDATE.'],
  [/(VAR)?CHAR ▸/, 'Give a length, as in VARCHAR(50), or use STRING.'],
  [/(INT|INTEGER|STRING|FLOAT|DOUBLE) ▸\( /, 'Only CHAR, VARCHAR and DECIMAL take a size.'],
  [/▸(NUMBER|NUMERIC|MONEY) /, 'Use INT, BIGINT, DOUBLE or DECIMAL(precision, scale).'],
  [/▸(TEXT|VARCHAR2|NVARCHAR|CLOB) /, 'Use STRING.'],
  [/▸(DATETIME|TIME) /, 'Use TIMESTAMP.'],
  [/▸(LONG|SERIAL) /, 'Use BIGINT.'],
  [/▸REAL /, 'Use FLOAT or DOUBLE.'],
  [/▸BOOL /, 'Use BOOLEAN.'],
  [/AS ▸(ARRAY|MAP|STRUCT) < /, 'CAST only gives primitive types.'],
  [/PARTITIONED BY \( \S+ ▸[,)] /, "A partition column has a type, and stays out of the table's own column list."],
  [
    /^CREATE .*▸(FIELDS|COLLECTION|MAP KEYS|LINES|ESCAPED) /,
    'After ROW FORMAT DELIMITED come FIELDS, ESCAPED, COLLECTION ITEMS, MAP KEYS and LINES, in that order.',
  ],
  [/^CREATE .*▸(COMMENT|PARTITIONED|CLUSTERED|ROW|STORED|LOCATION) /, TABLE_ORDER],
  [/^CREATE (OR REPLACE )?▸(MACRO) /, 'A macro lasts for the session: write CREATE TEMPORARY MACRO.'],
  [/^CREATE OR REPLACE ▸TABLE /, 'Only a view can be replaced. DROP TABLE IF EXISTS first.'],
  [/^CREATE INDEX /, "Write CREATE INDEX name ON TABLE t (column) AS 'COMPACT' WITH DEFERRED REBUILD."],
  [/^ALTER TABLE .*ADD ▸/, 'Write ADD COLUMNS (name type), or ADD PARTITION (column = value).'],
  [/^ALTER TABLE .*DROP ▸/, 'Hive drops only partitions. To lose a column, list the others in REPLACE COLUMNS (…).'],
  [/^ALTER TABLE .*(▸MODIFY|▸ALTER|RENAME ▸COLUMN) /, 'Write CHANGE old_name new_name type.'],
  [
    /^ALTER (DATABASE|SCHEMA) .*▸(LOCATION|RENAME) /,
    'Hive 2.3 cannot move or rename a database. Create a new one, and move each table with ALTER TABLE … RENAME TO.',
  ],
  [/^TRUNCATE ▸/, 'Write TRUNCATE TABLE name.'],
  [/(SELECT|,) [^,]*▸' (,|FROM|$)/, 'Quotes make a string. Put a name in backticks: `like this`.'],
  [/^INSERT INTO (?!.*(SELECT|VALUES)).*\( ▸['0]/, 'Write VALUES before the rows.'],
  [
    /[^(] ▸(SELECT|CREATE|DROP|ALTER|LOAD DATA|SHOW|DESCRIBE|INSERT) /,
    'If a new statement starts here, end the one before it with a semicolon.',
  ],
  [/(?<!OVER \( .*)▸(WHERE|GROUP BY|HAVING|ORDER BY) /, CLAUSE_ORDER],
];

const CONTEXT = 40;

/** Advice for a statement that fails at the token at `position`. */
export function habitHint(tokens: readonly IToken[], position: number): string | undefined {
  // The first words say what kind of statement it is, however far back they are.
  const from = Math.max(0, position - CONTEXT);
  const before = [...tokens.slice(0, Math.min(3, from)), ...tokens.slice(from, position)];
  const text = `${outlineOf(before).text}▸${outlineOf(tokens.slice(position, position + 3)).text}`;
  return HABITS.find(([pattern]) => pattern.test(text))?.[1];
}
