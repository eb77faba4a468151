import { distance } from 'fastest-levenshtein';
import { commaList, listOf, literal, type Sql } from '../../duckdb/sql.ts';
import { constantText, readsNoColumn } from '../constants.ts';
import { foldedHash, inSlotOrder } from '../java/hash-map.ts';
import { firstMatch, javaRegex, splitBy } from '../java/regex.ts';
import { allPresent, choose, filterList, mapList, using, when } from '../sql/binding.ts';
import { entryOf } from '../sql/casts.ts';
import { javascriptRoutine } from '../sql/javascript.ts';
import { paddedText } from '../sql/text.ts';
import { arrayOf } from '../type-groups.ts';
import { BOOLEAN, INT, isSameType, STRING } from '../types.ts';
import {
  AS_TEXT,
  castTo,
  counted,
  MANY,
  overloads,
  PRIMITIVE,
  requiredConstant,
  TEXT,
  taken,
  takes,
  typeAt,
  typedOnly,
} from './arguments.ts';
import type { ScalarFunction } from './definition.ts';

const editDistance = javascriptRoutine('hive_levenshtein', ['VARCHAR', 'VARCHAR'], 'INTEGER', distance);

const SOUND_GROUPS = ['AEIOUY', 'BFPV', 'CGJKQSXZ', 'DT', 'L', 'MN', 'R'];

const soundex = javascriptRoutine('hive_soundex', ['VARCHAR'], 'VARCHAR', (text) => {
  const letters = text.toUpperCase().replace(/\P{L}/gu, '');
  if (!/^[A-Z]+$/.test(letters)) return letters === '' ? '' : undefined;
  const sounds = [...(letters[0] + letters.slice(1).replace(/[HW]/g, ''))].map((letter) =>
    SOUND_GROUPS.findIndex((group) => group.includes(letter)),
  );
  const digits = sounds.filter((sound, at) => at > 0 && sound > 0 && sound !== sounds[at - 1]);
  return `${letters[0]}${digits.join('')}000`.slice(0, 4);
});

const SENTENCE_END = /(?<=[!?]["')\]]*)(?![!?"')\]]|\s*$)|(?<=\.["')\]]*\s+)(?=[^\s\p{Ll}\d])/u;
const WORD = /(?:\p{L}+(?:[-_'".]\p{L}+)*|[$#£¥]?\d+(?:['",.]\d+)*[%&]?)+/gu;

/** Each sentence as its words with a space between. */
const sentences = javascriptRoutine('hive_sentences', ['VARCHAR'], 'VARCHAR[]', (text) =>
  text === ''
    ? []
    : text.split(SENTENCE_END).map(
        (sentence) =>
          sentence
            .match(WORD)
            ?.filter((word) => /^[\p{L}\d]/u.test(word))
            .join(' ') ?? '',
      ),
);

/** Keys and values by turns. A constant map passes through a Java HashMap, and comes out in the order of its slots. */
const keysAndValues = javascriptRoutine(
  'hive_str_to_map',
  ['VARCHAR', 'VARCHAR', 'VARCHAR', 'BOOLEAN'],
  'VARCHAR[]',
  (text, outer, inner, isConstant) => {
    const pairs = splitBy(text, javaRegex(outer));
    while (text !== '' && pairs.at(-1) === '') pairs.pop();
    const entries = [...new Map(pairs.map((pair) => keyAndValue(pair, inner)))];
    return (
      isConstant ? inSlotOrder(entries, ([key]) => foldedHash(new Int8Array(Buffer.from(key)), 1)) : entries
    ).flat();
  },
);

function keyAndValue(pair: string, separator: string): [string, string | null] {
  const { index, 0: found = '' } = firstMatch(pair, javaRegex(separator)) ?? { index: undefined, 0: '' };
  return index === undefined ? [pair, null] : [pair.slice(0, index), pair.slice(index + found.length)];
}

function mapOfTurns(turns: Sql): Sql {
  return using([turns], (list) => {
    const keys = filterList(list, (_, at) => `${at} % 2 = 1`);
    return mapList(keys, (key, at) => entryOf(key, `${list}[${at} * 2]`));
  });
}

export const SEARCHING: readonly ScalarFunction[] = [
  {
    name: 'instr',
    signature: 'instr(text, part)',
    summary: 'Where the part first occurs, from 1, or 0 if it does not.',
    resolve: takes([AS_TEXT, AS_TEXT], INT),
    lower: (_, text, part) => `instr(${text}, ${part})`,
  },
  {
    name: 'locate',
    signature: 'locate(part, text [, start])',
    summary: 'Where the part first occurs at or after start, or 0 if it does not.',
    resolve: takes([AS_TEXT, AS_TEXT, castTo(INT)], INT, 2),
    lower(_, part, text, start) {
      if (start === undefined) return `instr(${text}, ${part})`;
      const found = when(`${start} >= 1`, `nullif(instr(substr(${text}, ${start}), ${part}), 0) + ${start} - 1`);
      return when(allPresent([part, text]), `coalesce(${found}, 0)`);
    },
  },
  {
    name: 'find_in_set',
    signature: 'find_in_set(text, list)',
    summary: 'Its place in a comma-separated list, or 0.',
    resolve: overloads([[STRING, STRING], INT]),
    lower: (_, text, list) =>
      when(allPresent([text, list]), `coalesce(list_position(string_split(${list}, ','), ${text}), 0)`),
  },
  {
    name: 'in_file',
    signature: 'in_file(text, path)',
    summary: 'Whether the text is a whole line of a file on this machine, which may be up to 100 kB.',
    resolve(args) {
      const [text, path] = counted(args, 2);
      requiredConstant(taken(path, typedOnly(TEXT)), 'the path');
      return { type: BOOLEAN, args: [taken(text, { ...typedOnly(TEXT), as: text.type }), path] };
    },
    // The analysis reads the file, and adds its text as a third argument.
    lower(site, text) {
      const lines = constantText(site.args[2])?.match(/[^\n]*\n|[^\n]+/g) ?? [];
      const listed = commaList(lines.map((line) => literal(line.replace('\n', ''))));
      return lines.length > 0
        ? `${paddedText(text, typeAt(site, 0))} IN (${listed})`
        : when(allPresent([text]), 'false');
    },
  },
  {
    name: 'field',
    signature: 'field(a, b, c, …)',
    summary: 'The place of a among the other values, or 0. Only a value of the same type counts.',
    resolve: (args) => ({ type: INT, args: counted(args, 2, MANY, 'arguments').map((arg) => taken(arg, PRIMITIVE)) }),
    lower({ args: [first, ...others] }, subject, ...values) {
      const isAlike = others.map(({ type }) => first && isSameType(first.type, type));
      const tests = values.map((value, at) => `WHEN ${isAlike[at] ? `${subject} = ${value}` : 'false'} THEN ${at + 1}`);
      return `CASE ${tests.join(' ')} ELSE 0 END`;
    },
  },
  {
    name: 'elt',
    signature: 'elt(n, a, b, …)',
    summary: 'The n-th of the texts, or NULL.',
    resolve: (args) => ({
      type: STRING,
      args: counted(args, 2, MANY).map((arg, at) => taken(arg, at === 0 ? castTo(INT) : AS_TEXT)),
    }),
    lower: (_, n, ...texts) => when(`${n} > 0`, `${listOf(texts)}[${n}]`),
  },
  {
    name: 'levenshtein',
    signature: 'levenshtein(a, b)',
    summary: 'How many characters must be added, dropped or changed to turn one text into the other.',
    resolve: takes([TEXT, TEXT], INT),
    // DuckDB counts bytes.
    lower: (_, a, b) =>
      choose(`strlen(${a} || ${b}) = length(${a} || ${b})`, `levenshtein(${a}, ${b})`, editDistance(a, b)),
  },
  {
    name: 'soundex',
    signature: 'soundex(text)',
    summary: 'A letter and three digits, the same for English names that sound alike.',
    resolve: takes([TEXT], STRING),
    lower: (_, text) => soundex(text),
  },
  {
    name: 'sentences',
    signature: 'sentences(text [, language, country])',
    summary: 'An array of sentences, each an array of its words.',
    resolve: takes([AS_TEXT, AS_TEXT, AS_TEXT], arrayOf(arrayOf(STRING)), 1),
    lower: (_, text) =>
      mapList(sentences(text), (words) => choose(`${words} = ''`, '[]', `string_split(${words}, ' ')`)),
  },
  {
    name: 'str_to_map',
    signature: 'str_to_map(text [, between_pairs, within_pair])',
    summary: "A map from text such as 'a:1,b:2'. The separators are regular expressions.",
    resolve: takes(Array(3).fill(typedOnly(TEXT, 'arguments')), { kind: 'map', key: STRING, value: STRING }, 1),
    lower: ({ args }, text, outer = `','`, inner = `':'`) =>
      mapOfTurns(`coalesce(${keysAndValues(text, outer, inner, `${args.every(readsNoColumn)}`)}, [])`),
  },
];
