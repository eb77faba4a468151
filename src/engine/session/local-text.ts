import { readFileSync, statSync } from 'node:fs';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { localHint, localMatches, naming } from './local-files.ts';
import type { LocalAccess } from './options.ts';
import { linesText } from './script-file.ts';

/** The whole file goes into a query's SQL. */
const LARGEST_BYTES = 100_000;

/** The file that `in_file` names. */
export function localText(access: LocalAccess, typed: string): string {
  const [file] = localMatches(access, typed);
  if (!file || file.isDirectory) {
    const hint = localHint(access, typed);
    throw new HiveError(`Wrong arguments: the file ${typed} does not exist`, {
      code: ERROR_CODES.invalidArgument,
      hint,
    });
  }
  if (statSync(file.path).size > LARGEST_BYTES)
    throw new HiveError(`${typed} is over 100 kB, too large for in_file`, {
      hint: 'LOAD it into a table, and join that.',
    });
  return linesText(naming(typed, () => readFileSync(file.path)));
}
