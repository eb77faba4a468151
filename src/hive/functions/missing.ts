import { ERROR_CODES } from '../error-codes.ts';
import { HiveError } from '../errors.ts';
import { didYouMean } from '../suggest.ts';
import { functionNames } from './catalog.ts';

/** Functions that Hive has and glasshive refuses by name, under the reason. */
export const LEFT_OUT: Readonly<Record<string, readonly string[]>> = {
  'it calls Java': ['java_method', 'reflect', 'reflect2'],
  'it reads XML': ['', '_boolean', '_double', '_float', '_int', '_long', '_number', '_short', '_string'].map(
    (ending) => `xpath${ending}`,
  ),
  "it is internal to Hive's planner": [
    'bloom_filter',
    'cardinality_violation',
    'compute_stats',
    'get_splits',
    'in_bloom_filter',
    'matchpath',
    'noop',
    'replicate_rows',
  ],
};

/** What Hive 2.3 has in place of names that learners bring from other databases. */
const ELSEWHERE = new Map([
  ['ifnull', 'nvl(a, b) or coalesce(a, b)'],
  ['iif', 'if(test, a, b)'],
  ['len', 'length(text)'],
  ['charindex', 'instr(text, part)'],
  ['now', 'current_timestamp'],
  ['getdate', 'current_timestamp'],
  ['sysdate', 'current_timestamp'],
  ['curdate', 'current_date'],
  ['dateadd', 'date_add(date, days)'],
  ['to_char', 'date_format(date, pattern)'],
  ['to_timestamp', 'CAST(text AS TIMESTAMP)'],
  ['str_to_date', 'from_unixtime(unix_timestamp(text, pattern))'],
  ['median', 'percentile(integer, 0.5) or percentile_approx(number, 0.5)'],
  ['group_concat', "concat_ws(',', collect_list(text))"],
  ['string_agg', "concat_ws(',', collect_list(text))"],
  ['array_agg', 'collect_list(a)'],
  ['random', 'rand()'],
]);

export function unknownFunction(name: string): HiveError {
  const word = name.toLowerCase();
  const reason = Object.keys(LEFT_OUT).find((why) => LEFT_OUT[why]?.includes(word));
  if (reason) return new HiveError(`The function ${word} is not supported: ${reason}.`);
  const hint = ELSEWHERE.has(word) ? `In Hive, use ${ELSEWHERE.get(word)}.` : didYouMean(word, functionNames());
  return new HiveError(`Invalid function ${name}`, { code: ERROR_CODES.invalidFunction, hint });
}
