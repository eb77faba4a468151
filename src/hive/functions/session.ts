import { literal, type Sql } from '../../duckdb/sql.ts';
import { choose } from '../sql/binding.ts';
import { failure } from '../sql/failure.ts';
import { isInteger } from '../type-groups.ts';
import { BIGINT, STRING } from '../types.ts';
import { oneOf, takes } from './arguments.ts';
import type { CallSite, ScalarFunction } from './definition.ts';
import { rowHash } from './math.ts';

function fact(name: string, summary: string, value: (site: CallSite) => string | undefined): ScalarFunction {
  const lower = (site: CallSite): Sql => {
    const text = value(site);
    return text === undefined ? 'NULL' : literal(text);
  };
  return { name, signature: `${name}()`, summary, resolve: takes([], STRING), lower };
}

const INTEGER = oneOf('an integer', isInteger);

export const SESSION: readonly ScalarFunction[] = [
  fact('current_database', 'The database in use.', ({ scope }) => scope.currentDatabase ?? 'default'),
  fact('current_user', "The user's name, which here is always hive.", () => 'hive'),
  fact('logged_in_user', 'The name given to HiveServer2, and so NULL here.', () => undefined),
  fact('version', 'The release of Hive that is simulated.', () => '2.3.9 glasshive'),
  {
    name: 'uuid',
    signature: 'uuid()',
    summary: 'A random identifier of 36 characters.',
    resolve: takes([], STRING),
    lower: (site) =>
      `regexp_replace(md5(${rowHash(site)}::VARCHAR), '(.{8})(.{4}).(.{3}).(.{3})', '\\1-\\2-4\\3-8\\4-')`,
    isRandom: true,
  },
  {
    name: 'sq_count_check',
    signature: 'sq_count_check(rows)',
    summary: 'Stops the statement if a subquery that stands for one value has more rows. The planner adds it.',
    resolve: takes([INTEGER], BIGINT),
    lower: (_, rows) => choose(`${rows} > 1`, failure('Scalar subquery expression returns more than one row.'), rows),
  },
  {
    name: 'grouping',
    signature: 'grouping(column)',
    summary: '1 in a row of ROLLUP, CUBE or GROUPING SETS that totals over the column, and otherwise 0.',
    resolve: takes([INTEGER, INTEGER], { kind: 'tinyint' }),
    lower: (_, id, bit) => `(${id}::BIGINT >> ${bit}) & 1`,
  },
];
