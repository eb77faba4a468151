import { ERROR_CODES } from '../hive/error-codes.ts';
import { findPhrase, type Outline } from './outline.ts';
import type { Unsupported } from './syntax/statement.ts';

const TRANSACTIONS =
  'It needs a transactional table, and glasshive has none. To change rows, rewrite the table with INSERT OVERWRITE.';
const JAVA = 'glasshive runs no Java or outside programs. For a function of your own, use CREATE TEMPORARY MACRO.';
const GRANTS = 'glasshive has a single user, who may do everything.';
const UPKEEP = 'It belongs to the upkeep of a real cluster.';

/** Each pattern is matched against a statement's outline. Its first group is the name of the feature. */
const LEFT_OUT: readonly (readonly [pattern: RegExp, hint: string, code?: number])[] = [
  [/^(?:EXPLAIN )?(UPDATE|DELETE(?= FROM)|MERGE) /, TRANSACTIONS, ERROR_CODES.transactionsOff],
  [/^(START TRANSACTION|COMMIT|ROLLBACK|ABORT TRANSACTIONS|SHOW (?:TRANSACTIONS|COMPACTIONS)) /, TRANSACTIONS],
  [/^((?:ADD|DELETE|LIST) (?:JAR|FILE|ARCHIVE)S?) /, JAVA],
  [/^((?:CREATE|DROP|RELOAD) (?:TEMPORARY )?FUNCTION) /, JAVA],
  [/SELECT (TRANSFORM) \( /, JAVA],
  [/^FROM .*? (MAP|REDUCE) [^(].*? USING ' /, JAVA],
  [/^CREATE .*? (STORED BY) ' /, 'Storage handlers, such as the one for HBase, need Java and another server.'],
  [/^(GRANT|REVOKE|(?:CREATE|DROP|SET) ROLE|SHOW (?:GRANT|ROLES?|CURRENT ROLES|PRINCIPALS)) /, GRANTS],
  [
    /^((?:UN)?LOCK (?:TABLE|DATABASE)|SHOW LOCKS) /,
    'glasshive locks the whole warehouse for each statement by itself.',
  ],
  [/^EXPORT .*? (FOR (?:METADATA )?REPLICATION) /, UPKEEP],
  [/^ALTER TABLE .*? ((?:UN)?ARCHIVE) PARTITION /, UPKEEP, ERROR_CODES.archivingOff],
  [/^ALTER TABLE .*? (COMPACT(?= ')|UPDATE STATISTICS FOR|SET SKEWED) /, UPKEEP],
  [/^CREATE .*?VIEW .*? (PARTITIONED ON) /, 'Filter the view on the partition columns of its table instead.'],
  [
    /^(?:CREATE|ALTER) .*? \S+ (DATETIME) [,)>C]/,
    'Hive has no such type either. Use TIMESTAMP or DATE.',
    ERROR_CODES.unsupportedType,
  ],
  [/^ANALYZE .*? (PARTIALSCAN) /, 'Use COMPUTE STATISTICS, with or without NOSCAN.'],
  [/ (UNIQUEJOIN) /, 'Use FULL OUTER JOIN.'],
  [/^(!) /, 'glasshive runs no shell commands. For files in the warehouse, use dfs.'],
];

/** Real HiveQL that glasshive leaves out, so that it can be refused by name and not as a syntax error. */
export function findUnsupported(outline: Outline): Unsupported | undefined {
  for (const [pattern, hint, code] of LEFT_OUT) {
    const found = findPhrase(outline, pattern);
    if (found) return { kind: 'unsupported', feature: found.text, span: found.span, hint, code };
  }
  return undefined;
}
