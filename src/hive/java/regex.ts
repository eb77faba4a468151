import { HiveError } from '../errors.ts';
import { LAST_END, RegexParser } from './regex-parser.ts';

/** A Java regular expression, ready for DuckDB where that can run it and for JavaScript always. */
export interface JavaRegex {
  /** The same pattern for DuckDB's `regexp_…` functions, with the same group numbers. */
  readonly re2: string | undefined;
  /** The one text that it matches, if it has no special characters. */
  readonly text: string | undefined;
  /** DuckDB and Java step differently over a match of nothing. */
  readonly canBeEmpty: boolean;
  readonly groupNames: readonly (string | undefined)[];
  readonly anywhere: RegExp;
  readonly whole: RegExp;
  /** For a pattern with `\G`: finds the next match, in a text that starts one character before the last one's end. */
  readonly resumed: RegExp | undefined;
}

const MAX_KEPT = 200;
const kept = new Map<string, JavaRegex>();

/** `flags` are Java's inline ones, such as `i` and `s`. */
export function javaRegex(pattern: string, flags = ''): JavaRegex {
  const key = `${flags}/${pattern}`;
  const regex = kept.get(key) ?? compile(pattern, flags);
  if (kept.size >= MAX_KEPT) kept.clear();
  kept.set(key, regex);
  return regex;
}

function compile(pattern: string, flags: string): JavaRegex {
  try {
    const parser = new RegexParser(pattern, flags);
    const { js, re2, text, canBeEmpty } = parser.parse();
    const [anywhere, whole] = [new RegExp(js, 'gv'), new RegExp(`^(?:${js})$`, 'v')];
    const resumed = js.includes(LAST_END) ? new RegExp(js.replaceAll(LAST_END, '(?<=^[\\s\\S])'), 'gv') : undefined;
    return { re2, text, canBeEmpty, groupNames: parser.groups, anywhere, whole, resumed };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const hint = "In a string, write a special character such as * or ( as '\\\\*' or '[*]' to mean itself.";
    throw new HiveError(`Bad regular expression '${pattern}': ${error.message.split(': ').at(-1)}`, { hint });
  }
}

/** Group 0 is the whole match. A group that took no part is `undefined`. */
export function groupOf(match: RegExpMatchArray, group: number): string | undefined {
  return group === 0 ? match[0] : match.groups?.[`g${group}`];
}

export function firstMatch(text: string, { anywhere }: JavaRegex): RegExpMatchArray | undefined {
  return text.matchAll(anywhere).next().value;
}

function* matchesIn(text: string, { anywhere, resumed }: JavaRegex): Generator<RegExpExecArray> {
  if (!resumed) return yield* text.matchAll(anywhere);
  for (let [end, from] = [0, 0]; from <= text.length; ) {
    const [pattern, offset] = end === 0 ? [new RegExp(anywhere), 0] : [resumed, end - 1];
    pattern.lastIndex = from - offset;
    const match = pattern.exec(text.slice(offset));
    if (!match) return;
    match.index += offset;
    yield match;
    end = match.index + match[0].length;
    from = match[0] === '' ? end + String.fromCodePoint(text.codePointAt(end) ?? 0).length : end;
  }
}

/** Groups 1 and up, if the pattern matches all of the text. */
export function groupsOfWhole(text: string, { whole, groupNames }: JavaRegex): (string | null)[] | undefined {
  const match = whole.exec(text);
  return match ? groupNames.map((_, at) => groupOf(match, at + 1) ?? null) : undefined;
}

/** `String.split` with a limit of -1: empty parts are kept, but a match of nothing at the start makes none. */
export function splitBy(text: string, regex: JavaRegex): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const { index, 0: separator } of matchesIn(text, regex)) {
    if (index === 0 && separator === '') continue;
    parts.push(text.slice(from, index));
    from = index + separator.length;
  }
  return [...parts, text.slice(from)];
}

/** A replacement as texts and group numbers, or nothing if it names a group that the pattern lacks. */
export function replacementParts(replacement: string, { groupNames }: JavaRegex): (string | number)[] | undefined {
  const parts: (string | number)[] = [];
  for (const [all, escaped, digits, name] of replacement.matchAll(/\\(.)|\$(\d+)|\$\{(\w+)\}|[^\\$]+|./gsu)) {
    if (digits === undefined && name === undefined) {
      if (all === '$' || all === '\\') return undefined;
      parts.push(escaped ?? all);
      continue;
    }
    // Java reads as many digits as still name a group.
    let number = digits ?? String(groupNames.indexOf(name) + 1 || Number.NaN);
    while (number.length > 1 && Number(number) > groupNames.length) number = number.slice(0, -1);
    if (!(Number(number) <= groupNames.length)) return undefined;
    parts.push(Number(number), digits?.slice(number.length) ?? '');
  }
  return parts;
}

export function replaceAll(text: string, regex: JavaRegex, replacement: string): string {
  const parts = replacementParts(replacement, regex);
  let [result, from] = ['', 0];
  for (const match of matchesIn(text, regex)) {
    if (!parts) throw new HiveError(`Illegal group reference in '${replacement}'. Write \\\\$ for a dollar sign.`);
    const filled = parts.map((part) => (typeof part === 'string' ? part : (groupOf(match, part) ?? '')));
    result += text.slice(from, match.index) + filled.join('');
    from = match.index + match[0].length;
  }
  return result + text.slice(from);
}
