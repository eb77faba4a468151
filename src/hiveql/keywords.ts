/** Reserved words that give a statement its shape. None of them can stand for a column without backticks. */
// biome-ignore format: a word list
export const STRUCTURAL_WORDS = [
  'ALL', 'AND', 'AS', 'BETWEEN', 'BY', 'CASE', 'CAST', 'CROSS', 'CURRENT_DATE', 'CURRENT_TIMESTAMP', 'DISTINCT', 'DIV',
  'ELSE', 'EXCEPT', 'EXISTS', 'FALSE', 'FROM', 'HAVING', 'IN', 'INNER', 'INSERT', 'INTERSECT', 'INTO', 'IS', 'JOIN',
  'LATERAL', 'LIKE', 'NOT', 'NULL', 'ON', 'OR', 'OUTER', 'OVER', 'REGEXP', 'RLIKE', 'SELECT', 'TABLESAMPLE', 'THEN',
  'TRUE', 'UNION', 'USING', 'WHEN', 'WHERE', 'WITH',
] as const;

/** The rest of Hive 2.3's reserved words. Where only a column could be meant, glasshive takes them, with a note. */
// biome-ignore format: a word list
export const RESERVED_WORDS = [
  'ALTER', 'ARRAY', 'AUTHORIZATION', 'BIGINT', 'BINARY', 'BOOLEAN', 'BOTH', 'CHAR', 'COLUMN', 'COMMIT', 'CONF',
  'CONSTRAINT', 'CREATE', 'CUBE', 'CURRENT', 'CURSOR', 'DATABASE', 'DATE', 'DECIMAL', 'DELETE', 'DESCRIBE', 'DOUBLE',
  'DROP', 'END', 'EXCHANGE', 'EXTENDED', 'EXTERNAL', 'EXTRACT', 'FETCH', 'FLOAT', 'FLOOR', 'FOLLOWING', 'FOR', 'FOREIGN',
  'FULL', 'FUNCTION', 'GRANT', 'GROUP', 'GROUPING', 'IF', 'IMPORT', 'INT', 'INTEGER', 'INTERVAL', 'LEFT', 'LESS', 'LOCAL',
  'MACRO', 'MAP', 'MERGE', 'MINUS', 'MORE', 'NONE', 'OF', 'ONLY', 'ORDER', 'OUT', 'PARTIALSCAN', 'PARTITION', 'PERCENT',
  'PRECEDING', 'PRECISION', 'PRESERVE', 'PRIMARY', 'PROCEDURE', 'RANGE', 'READS', 'REDUCE', 'REFERENCES', 'REVOKE',
  'RIGHT', 'ROLLBACK', 'ROLLUP', 'ROW', 'ROWS', 'SET', 'SMALLINT', 'START', 'TABLE', 'TIMESTAMP', 'TO', 'TRANSFORM',
  'TRIGGER', 'TRUNCATE', 'UNBOUNDED', 'UNIQUEJOIN', 'UPDATE', 'USER', 'VALUES', 'VARCHAR', 'WINDOW',
] as const;

/** Keywords that are ordinary names too. */
// biome-ignore format: a word list
export const UNRESERVED_WORDS = [
  'ADD', 'AFTER', 'ANALYZE', 'ASC', 'BUCKET', 'BUCKETS', 'CASCADE', 'CHANGE', 'CLUSTER', 'CLUSTERED', 'COLLECTION',
  'COLUMNS', 'COMMENT', 'COMPUTE', 'CONCATENATE', 'DATA', 'DATABASES', 'DBPROPERTIES', 'DEFERRED', 'DEFINED', 'DELIMITED',
  'DEPENDENCY', 'DESC', 'DIRECTORIES', 'DIRECTORY', 'DISABLE', 'DISTRIBUTE', 'ENABLE', 'ESCAPED', 'EXPLAIN', 'EXPORT',
  'FIELDS', 'FILEFORMAT', 'FIRST', 'FORMAT', 'FORMATTED', 'FUNCTIONS', 'IDXPROPERTIES', 'INDEX', 'INDEXES', 'INPATH', 'INPUTFORMAT',
  'ITEMS', 'KEY', 'KEYS', 'LAST', 'LIMIT', 'LINES', 'LOAD', 'LOCATION', 'LOGICAL', 'MATERIALIZED', 'MSCK', 'NORELY',
  'NOSCAN', 'NOVALIDATE', 'NULLS', 'OFFSET', 'OUTPUTFORMAT', 'OVERWRITE', 'OWNER', 'PARTITIONED', 'PARTITIONS', 'PURGE',
  'REBUILD', 'RELY', 'RENAME', 'REPAIR', 'REPLACE', 'RESTRICT', 'REWRITE', 'ROLE', 'SCHEMA', 'SCHEMAS', 'SEMI', 'SERDE',
  'SERDEPROPERTIES', 'SETS', 'SHOW', 'SKEWED', 'SORT', 'SORTED', 'STATISTICS', 'STORED', 'STRING', 'STRUCT', 'TABLES',
  'TBLPROPERTIES', 'TEMPORARY', 'TERMINATED', 'TINYINT', 'TOUCH', 'UNIONTYPE', 'UNSET', 'USE', 'VECTORIZATION', 'VIEW',
  'VIEWS',
] as const;

export const KEYWORDS = [...STRUCTURAL_WORDS, ...RESERVED_WORDS, ...UNRESERVED_WORDS] as const;

export type Keyword = (typeof KEYWORDS)[number];

// biome-ignore format: a word list
export const TYPE_WORDS: readonly Keyword[] = [
  'TINYINT', 'SMALLINT', 'INT', 'INTEGER', 'BIGINT', 'FLOAT', 'DOUBLE', 'DECIMAL', 'BOOLEAN', 'STRING', 'CHAR', 'VARCHAR',
  'BINARY', 'DATE', 'TIMESTAMP', 'ARRAY', 'MAP', 'STRUCT', 'UNIONTYPE',
];

const reserved: ReadonlySet<string> = new Set([...STRUCTURAL_WORDS, ...RESERVED_WORDS]);

export function isReserved(word: string): boolean {
  return reserved.has(word.toUpperCase());
}

/** A name in backticks, which HiveQL always reads as a name. */
export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** A name as a user would type it: in backticks only where it needs them. */
export function typedName(name: string): string {
  return /^[a-z]\w*$/i.test(name) && !isReserved(name) ? name : quoteName(name);
}
