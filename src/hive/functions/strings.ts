import { totalOf } from '../../common/lists.ts';
import { commaList, listOf, literal, type Sql } from '../../duckdb/sql.ts';
import { constantText } from '../constants.ts';
import type { Expression } from '../expression.ts';
import { allPresent, choose, mapList, when } from '../sql/binding.ts';
import { javascriptRoutine } from '../sql/javascript.ts';
import { BINARY, holdsBytes, isText } from '../type-groups.ts';
import { type HiveType, INT, STRING } from '../types.ts';
import {
  AS_TEXT,
  castTo,
  counted,
  MANY,
  oneOf,
  overloads,
  type Parameter,
  TEXT,
  taken,
  takes,
  typeAt,
  typedOnly,
  WHOLE_NUMBER,
} from './arguments.ts';
import { elementOf } from './collections.ts';
import type { ScalarFunction, Typed } from './definition.ts';

const MAX_LENGTHS = { char: 255, varchar: 65_535 };

const upperCase = javascriptRoutine('hive_upper', ['VARCHAR'], 'VARCHAR', (text) => text.toUpperCase());

const interleaved = javascriptRoutine('hive_interleave', ['VARCHAR', 'VARCHAR'], 'VARCHAR', (text, by) =>
  ['', ...text, ''].join(by),
);

function lengthOf(name: string, summary: string, measure: string, aliases?: readonly string[]): ScalarFunction {
  const measurable: Parameter = {
    wanted: 'a string or binary',
    accepts: holdsBytes,
    fault: 'arguments',
  };
  return {
    name,
    aliases,
    signature: `${name}(text)`,
    summary,
    resolve: takes([measurable], INT),
    lower: (site, text) => `${typeAt(site, 0).kind === 'binary' ? 'octet_length' : measure}(${text})`,
  };
}

/** A CHAR or a VARCHAR stays one. */
function resolveCasing(args: readonly Expression[]): Typed {
  const { type } = counted(args, 1)[0];
  const kept = isText(type) ? type : STRING;
  return takes([{ ...castTo(kept), fault: 'arguments' }], kept)(args);
}

function trimmer(name: string, summary: string): ScalarFunction {
  const resolve = (args: readonly Expression[]): Typed =>
    takes([typedOnly(TEXT, 'arguments')], STRING)(counted(args, 1, 1, 'arguments'));
  return { name, signature: `${name}(text)`, summary, resolve, lower: (_, text) => `${name}(${text}, ' ')` };
}

function concatenatedType(args: readonly Expression[]): HiveType {
  if (args.every(({ type }) => type.kind === 'binary')) return BINARY;
  const length = totalOf(args, ({ type }) => ('length' in type ? type.length : MANY));
  const kind = args.every(({ type }) => type.kind === 'char') ? 'char' : 'varchar';
  return length <= MAX_LENGTHS[kind] ? { kind, length } : STRING;
}

/** Unlike CAST, `concat` writes a boolean in lower case. */
function concatenatedText(arg: Expression): Expression {
  const text = taken(arg, { ...AS_TEXT, fault: 'arguments' });
  return arg.type.kind === 'boolean' ? { kind: 'call', type: STRING, name: 'lower', args: [text] } : text;
}

/** Skips NULLs. `known` is the separator where that is a constant, which DuckDB joins by much faster. */
function joinedBy(list: Sql, separator: Sql, known: string | undefined): Sql {
  if (known !== undefined) return `coalesce(list_aggregate(${list}, 'string_agg', ${literal(known)}), '')`;
  const ledBySeparators = joinedBy(
    mapList(list, (item) => `${separator} || ${item}`),
    `''`,
    '',
  );
  return `substr(${ledBySeparators}, length(${separator}) + 1)`;
}

export const STRINGS: readonly ScalarFunction[] = [
  lengthOf('length', 'How many characters it has.', 'length'),
  lengthOf('character_length', 'The same as length.', 'length', ['char_length']),
  lengthOf('octet_length', 'How many bytes it has in UTF-8.', 'strlen'),
  {
    name: 'lower',
    aliases: ['lcase'],
    signature: 'lower(text)',
    summary: 'In lower case.',
    resolve: resolveCasing,
    lower: (_, text) => `lower(${text})`,
  },
  {
    name: 'upper',
    aliases: ['ucase'],
    signature: 'upper(text)',
    summary: 'In upper case.',
    resolve: resolveCasing,
    // Java makes two letters of ß, and DuckDB one.
    lower: (_, text) => choose(`contains(${text}, 'ß')`, upperCase(text), `upper(${text})`),
  },
  {
    name: 'initcap',
    signature: 'initcap(text)',
    summary: 'With a capital after each space, and the rest in lower case.',
    resolve: takes([typedOnly(TEXT)], STRING),
    lower(_, text) {
      const words = `regexp_extract_all(lower(${text}), '\\s+|\\S+')`;
      return when(
        `${text} IS NOT NULL`,
        joinedBy(
          mapList(words, (word) => `upper(${word}[1]) || ${word}[2:]`),
          `''`,
          '',
        ),
      );
    },
  },
  {
    name: 'concat',
    signature: 'concat(a, b, …)',
    summary: 'Joins texts, as || does. One NULL makes the whole result NULL.',
    resolve(args) {
      const type = concatenatedType(counted(args, 1, MANY));
      return { type, args: type.kind === 'string' ? args.map(concatenatedText) : args };
    },
    lower: (_, ...parts) => parts.join(' || '),
  },
  {
    name: 'concat_ws',
    signature: 'concat_ws(separator, text or array, …)',
    summary: 'Joins strings and arrays of strings with a separator, skipping NULLs.',
    resolve(args) {
      const part = oneOf('string or array<string>', (type) => isText(type) || isText(elementOf(type)));
      return { type: STRING, args: counted(args, 2, MANY).map((arg, at) => taken(arg, at === 0 ? TEXT : part)) };
    },
    lower({ args }, separator, ...parts) {
      if (args.every(({ type }) => type.kind !== 'array')) return `concat_ws(${separator}, ${commaList(parts)})`;
      // A NULL inside an array is not skipped: Java appends it as a word. Nor is an empty array, which counts as ''.
      const items = (array: Sql): Sql =>
        choose(
          `len(${array}) = 0`,
          `['']`,
          mapList(array, (item) => `coalesce(${item}, 'null')`),
        );
      const lists = parts.map((part, at) => (args[at + 1]?.type.kind === 'array' ? items(part) : listOf([part])));
      return when(`${separator} IS NOT NULL`, joinedBy(`flatten(${listOf(lists)})`, separator, constantText(args[0])));
    },
  },
  {
    name: 'substring_index',
    signature: 'substring_index(text, separator, n)',
    summary: 'What comes before the n-th separator, or for a negative n what comes after the n-th from the end.',
    resolve: takes([typedOnly(TEXT), TEXT, WHOLE_NUMBER], STRING),
    lower({ args }, text, separator, n) {
      const parts = `string_split(${text}, ${separator})`;
      const kept = choose(`${n} < 0`, `${parts}[greatest(${n}, -len(${parts})):]`, `${parts}[:${n}]`);
      return when(
        allPresent([text, separator, n]),
        choose(`${separator} = ''`, `''`, joinedBy(kept, separator, constantText(args[1]))),
      );
    },
  },
  trimmer('trim', 'Without spaces at either end. Tabs stay.'),
  trimmer('ltrim', 'Without spaces at the start.'),
  trimmer('rtrim', 'Without spaces at the end.'),
  {
    name: 'reverse',
    signature: 'reverse(text)',
    summary: 'The characters in reverse order.',
    resolve: overloads([[STRING], STRING]),
    lower: (_, text) => `reverse(${text})`,
  },
  {
    name: 'replace',
    signature: 'replace(text, old, new)',
    summary: 'Replaces plain text wherever it occurs.',
    resolve: overloads([[STRING, STRING, STRING], STRING]),
    // Java finds the empty string before and after every character.
    lower: ({ args }, text, old, by) =>
      constantText(args[1])
        ? `replace(${text}, ${old}, ${by})`
        : choose(`${old} = ''`, interleaved(text, by), `replace(${text}, ${old}, ${by})`),
  },
  {
    name: 'translate',
    signature: 'translate(text, from, to)',
    summary: 'Swaps each character of from for the one at its place in to, or drops it if there is none.',
    resolve: takes([TEXT, TEXT, TEXT], STRING),
    lower: (_, text, from, to) => `translate(${text}, ${from}, ${to})`,
  },
];
