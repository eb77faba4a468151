import { constantText } from '../../hive/constants.ts';
import type { Note } from '../../hive/notes.ts';
import { StringLiteral, spanOf, tokenize } from '../../hiveql/lexer.ts';
import { unquoteString } from '../../hiveql/strings.ts';
import { isCallOf } from '../../planner/expressions.ts';
import type { Evidence } from './evidence.ts';

const REGEX_FUNCTIONS = ['split', 'regexp_replace', 'regexp_extract', 'rlike'];
const DATE_FUNCTIONS = ['date_format', 'from_unixtime', 'unix_timestamp', 'to_unix_timestamp'];

const SPECIAL_CHARACTERS: Readonly<Record<string, string>> = {
  '|': 'means "or", which matches between every two characters',
  '||': 'means "or", which matches between every two characters',
  '.': 'matches any character',
  $: 'matches only the end of the text',
  '^': 'matches only the start of the text',
};

/** Each is a slip, the patterns in which it is one, and the correction. */
const DATE_SLIPS: readonly (readonly [isSlip: (letters: string) => boolean, text: string])[] = [
  [
    (letters) => /YY/.test(letters) && !/w/.test(letters),
    'YYYY is the year of the week, which is wrong for a few days around New Year. The year is yyyy',
  ],
  [
    (letters) => /mm/.test(letters) && /[yYdD]/.test(letters) && !/[MHhs]/.test(letters),
    'mm is minutes. The month is MM',
  ],
  [(letters) => /[yY]\Wmm\W[dD]|[dD]\Wmm\W[yY]|mm\W[dD]+\W[yY]/.test(letters), 'mm is minutes. The month is MM'],
  [(letters) => /[Hh]:MM/.test(letters), 'MM is the month. Minutes are mm'],
  [(letters) => /DD/.test(letters) && /[Mm]/.test(letters), 'DD is the day of the year. The day of the month is dd'],
  [(letters) => /hh/.test(letters) && !/a/.test(letters), 'hh runs from 01 to 12. The 24-hour clock is HH'],
];

/** The constant second arguments of these functions, which is where each takes its pattern. */
function patternsOf({ expressions }: Evidence, names: readonly string[]): { name: string; pattern: string }[] {
  return expressions.flatMap((call) => {
    if (!isCallOf(call, ...names)) return [];
    const pattern = constantText(call.args[1]);
    return pattern === undefined ? [] : [{ name: call.name, pattern }];
  });
}

export function specialCharacters(evidence: Evidence): Note[] {
  return patternsOf(evidence, ['split', 'regexp_replace']).flatMap(({ name, pattern }) => {
    const meaning = Object.hasOwn(SPECIAL_CHARACTERS, pattern) && SPECIAL_CHARACTERS[pattern];
    // Replacing every character, or adding text at an end, can be just what was meant.
    if (!meaning || (name !== 'split' && !pattern.startsWith('|'))) return [];
    const escaped = pattern.replace(/./g, '\\\\$&');
    const text = `${name} takes a regular expression, in which ${pattern} ${meaning}. For the character itself, write '${escaped}'.`;
    return [{ topic: 'regex-character', text }];
  });
}

export function posixClasses(evidence: Evidence): Note[] {
  return patternsOf(evidence, REGEX_FUNCTIONS).flatMap(({ pattern }) => {
    const [written, name] = /\[:(alpha|digit|alnum|upper|lower|punct|space|blank|print|cntrl):\]/.exec(pattern) ?? [];
    if (!name) return [];
    const meant = `\\\\p{${name.charAt(0).toUpperCase()}${name.slice(1)}}`;
    const text = `Hive's regular expressions are Java's, in which ${written} is just a colon or one of those letters. Write ${meant} in its place.`;
    return [{ topic: 'posix-class', text }];
  });
}

export function lostBackslashes(evidence: Evidence): Note[] {
  const patterns = new Set(patternsOf(evidence, REGEX_FUNCTIONS).map(({ pattern }) => pattern));
  if (patterns.size === 0) return [];
  return tokenize(evidence.trace.statement).tokens.flatMap(({ tokenType, image }) => {
    if (tokenType !== StringLiteral || !patterns.has(unquoteString(image))) return [];
    const lost = image.match(/\\./gs)?.find((pair) => /[dDsSwW.+*?()[\]$^]/.test(pair));
    if (!lost) return [];
    const text = `The string drops the backslash of ${lost}, so the regular expression sees only ${lost.slice(1)}. Double it: \\${lost}.`;
    return [{ topic: 'single-backslash', text }];
  });
}

export function doubledQuotes({ trace: { statement } }: Evidence): Note[] {
  if (!/\w''\w/.test(statement)) return [];
  const { tokens } = tokenize(statement);
  const isDoubled = tokens.some(
    (token, at) =>
      token.tokenType === StringLiteral &&
      tokens[at + 1]?.tokenType === StringLiteral &&
      tokens[at + 1]?.startOffset === spanOf(token).end,
  );
  const text =
    "In HiveQL two quotes end one string and begin another, so 'it''s' is its. For an apostrophe, write 'it\\'s'.";
  return isDoubled ? [{ topic: 'doubled-quote', text }] : [];
}

export function unquotedDates({ trace: { statement } }: Evidence): Note[] {
  const dates = [...statement.matchAll(/(?<![\w.])(?:19|20)\d\d-[01]\d-[0-3]\d(?![\w.])/g)];
  if (dates.length === 0) return [];
  const starts = new Set(tokenize(statement).tokens.map(({ startOffset }) => startOffset));
  const bare = dates.find(({ index }) => starts.has(index))?.[0];
  if (!bare) return [];
  const difference = bare
    .split('-')
    .map(Number)
    .reduce((left, right) => left - right);
  const text = `Without quotes, ${bare} is a subtraction, which gives ${difference}. For the date, write '${bare}'.`;
  return [{ topic: 'unquoted-date', text }];
}

export function datePatterns(evidence: Evidence): Note[] {
  const slips = patternsOf(evidence, DATE_FUNCTIONS).flatMap(({ pattern }) => {
    const letters = pattern.replace(/'[^']*'/g, ' ');
    return DATE_SLIPS.flatMap(([isSlip, text]) => (isSlip(letters) ? text : []));
  });
  if (slips.length === 0) return [];
  return [
    { topic: 'date-pattern', text: `The case of a date pattern's letters matters. ${[...new Set(slips)].join('. ')}.` },
  ];
}
