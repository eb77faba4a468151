import {
  both,
  character,
  joined,
  LINE_ENDS,
  propertyMembers,
  type Spelling,
  shorthandMembers,
  wrappedIn,
} from './regex-classes.ts';

export interface Fragment extends Spelling {
  readonly canBeEmpty: boolean;
  /** The text that it matches, if it matches just one. */
  readonly text?: string;
}

type Member = Spelling & { readonly isClass?: true };

const CONTROLS: Readonly<Record<string, number>> = { t: 9, n: 10, r: 13, f: 12, a: 7, e: 27 };
const END_OF_TEXT = `(?=(?:\\r\\n|[${LINE_ENDS.js}])?$)`;
/** Java's `\b` knows the letters of every alphabet, though its `\w` does not. RE2's is right only for ASCII text. */
const IN_WORD = '[\\p{L}\\p{Nd}\\p{Mn}_]';
const WORD_EDGE = `(?:(?<=${IN_WORD})(?!${IN_WORD})|(?<!${IN_WORD})(?=${IN_WORD}))`;
/** `\G`, where the last match ended. Before the first that is the start. */
export const LAST_END = '(?<=^[\\s\\S]{0})';
const MAX_DEPTH = 200;
/** RE2 refuses to repeat anything more than 1000 times, and nested counts multiply. */
const MAX_NATIVE_REPEATS = 1000;

/** Reads a `java.util.regex` pattern and respells it. It throws a `SyntaxError` where Java would refuse the pattern. */
export class RegexParser {
  /** Each group's name in the pattern, if it has one. In JavaScript's spelling, group n is always named `g<n>`. */
  readonly groups: (string | undefined)[] = [];
  private flags = '';
  private depth = 0;
  private atomics = 0;
  private repeats = 1;

  constructor(
    private rest: string,
    flags: string,
  ) {
    this.flags = flags;
    this.rest = rest.replace(
      /\\Q(.*?)(?:\\E|$)|\\./gs,
      (all, quoted?: string) => quoted?.replace(/\W/gu, '\\$&') ?? all,
    );
  }

  parse(): Fragment {
    const whole = this.alternatives();
    if (this.rest !== '') throw new SyntaxError("Unmatched closing ')'");
    return whole;
  }

  private take(token: RegExp): RegExpExecArray | undefined {
    if (this.flags.includes('x')) this.rest = this.rest.replace(/^(?:\s|#.*)+/, '');
    const match = token.exec(this.rest) ?? undefined;
    if (match) this.rest = this.rest.slice(match[0].length);
    return match;
  }

  private alternatives(): Fragment {
    const options = [this.sequence()];
    while (this.take(/^\|/)) options.push(this.sequence());
    const text = options.length === 1 ? options[0]?.text : undefined;
    return { ...joined(options, '|'), canBeEmpty: options.some(({ canBeEmpty }) => canBeEmpty), text };
  }

  private sequence(): Fragment {
    const parts: Fragment[] = [];
    while (!this.take(/^(?=[|)]|$)/)) parts.push(this.repeated(this.atom()));
    const text = parts.every((part) => part.text !== undefined) ? parts.map((part) => part.text).join('') : undefined;
    return { ...joined(parts), canBeEmpty: parts.every(({ canBeEmpty }) => canBeEmpty), text };
  }

  private repeated(atom: Fragment): Fragment {
    const [, count, least, most, manner] = this.take(/^([*+?]|\{(\d+)(?:,(\d*))?\})([?+]?)/) ?? [];
    if (count === undefined) return atom;
    this.repeats *= Math.max(1, Number(most || least || 1));
    const spelling = wrappedIn('(?:', atom, `)${count}${manner === '?' ? '?' : ''}`);
    const canBeEmpty = atom.canBeEmpty || count === '*' || count === '?' || Number(least) === 0;
    if (manner === '+') return { ...this.atomic(spelling), canBeEmpty };
    return { js: spelling.js, re2: this.repeats > MAX_NATIVE_REPEATS ? undefined : spelling.re2, canBeEmpty };
  }

  /** A lookahead never backtracks, so capturing in one and then matching the capture gives an atomic group. */
  private atomic({ js }: Spelling): Spelling {
    const name = `atomic${this.atomics++}`;
    return { js: `(?:(?=(?<${name}>${js}))\\k<${name}>)`, re2: undefined };
  }

  private atom(): Fragment {
    if (this.take(/^\(/)) return this.group();
    if (this.take(/^\[/)) return { ...this.characterClass(), canBeEmpty: false };
    if (this.take(/^\./)) {
      return { ...(this.flags.includes('s') ? both('[\\s\\S]') : wrappedIn('[^', LINE_ENDS, ']')), canBeEmpty: false };
    }
    const anchor = this.take(/^(?:[$^]|\\[AzZbBG])/)?.[0];
    if (anchor) return { ...this.anchor(anchor), canBeEmpty: true };
    if (this.take(/^\\R/)) return { ...wrappedIn('(?:\\r\\n|[\\x0b\\f', LINE_ENDS, '])'), canBeEmpty: false };
    const [reference, number, name] = this.take(/^\\(?:([1-9])|k<(\w+)>)/) ?? [];
    if (reference) return { js: `\\k<g${number ?? this.groups.indexOf(name) + 1}>`, re2: undefined, canBeEmpty: true };
    if (/^[*+?{]/.test(this.rest)) throw new SyntaxError(`Dangling meta character '${this.rest[0]}'`);
    const members = this.namedMembers();
    if (members) return { ...wrappedIn('[', members, ']'), canBeEmpty: false };
    const code = this.codePoint();
    if (this.flags.includes('i')) return { ...wrappedIn('[', this.range(code, code), ']'), canBeEmpty: false };
    return { ...character(code), canBeEmpty: false, text: String.fromCodePoint(code) };
  }

  private anchor(token: string): Spelling {
    if (token === '\\b') return { js: WORD_EDGE, re2: token };
    if (token === '\\B') return { js: `(?!${WORD_EDGE})`, re2: token };
    if (token === '\\G') return { js: LAST_END, re2: undefined };
    if (token === '\\z') return both('$');
    const isMultiline = this.flags.includes('m') && token.length === 1;
    if (token !== '$' && token !== '\\Z')
      return isMultiline ? { js: `(?<![^${LINE_ENDS.js}])`, re2: undefined } : both('^');
    return isMultiline ? { js: `(?![^${LINE_ENDS.js}])`, re2: undefined } : { js: END_OF_TEXT, re2: '$' };
  }

  private group(): Fragment {
    const outerFlags = this.flags;
    const [switches, on = '', off = '', end] = this.take(/^\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)])/) ?? [];
    if (switches) this.flags = [...(this.flags + on)].filter((flag) => !off.includes(flag)).join('');
    if (end === ')') return { ...both(''), canBeEmpty: true, text: '' };
    const special = switches ? '?:' : this.take(/^\?(?:<?[=!]|>)/)?.[0];
    const number = special ? 0 : this.groups.push(this.take(/^\?<([a-zA-Z][a-zA-Z0-9]*)>/)?.[1]);
    if (++this.depth > MAX_DEPTH) throw new SyntaxError('Groups are nested too deeply');
    const inner = this.alternatives();
    if (!this.take(/^\)/)) throw new SyntaxError('Unclosed group');
    this.depth--;
    this.flags = outerFlags;
    const { canBeEmpty } = inner;
    if (!special) return { js: `(?<g${number}>${inner.js})`, re2: wrappedIn('(', inner, ')').re2, canBeEmpty };
    if (special === '?:') return { ...wrappedIn('(?:', inner, ')'), canBeEmpty };
    if (special === '?>') return { ...this.atomic(inner), canBeEmpty };
    return { js: `(${special}${inner.js})`, re2: undefined, canBeEmpty: true };
  }

  private characterClass(): Spelling {
    if (++this.depth > MAX_DEPTH) throw new SyntaxError('Classes are nested too deeply');
    const open = this.take(/^\^/) ? '[^' : '[';
    const operands = [this.classMembers()];
    while (this.take(/^&&/)) operands.push(this.classMembers());
    if (!this.take(/^\]/)) throw new SyntaxError('Unclosed character class');
    this.depth--;
    const members = operands.flat();
    if (operands.length > 1)
      return { js: `${open}${operands.map((operand) => `[${joined(operand).js}]`).join('&&')}]`, re2: undefined };
    if (open === '[' || !members.some(({ isClass }) => isClass)) return wrappedIn(open, joined(members), ']');
    // In Java 8, on which Hive 2.3 runs, ^ does not reach a class inside the class.
    const js = members.reduce(
      (sofar, { js, isClass }) => (isClass ? `[${sofar}${js}]` : sofar ? `[${sofar}--[${js}]]` : `[^${js}]`),
      '',
    );
    return { js, re2: undefined };
  }

  private classMembers(): Member[] {
    const members: Member[] = [];
    do {
      if (this.take(/^\[/)) members.push({ js: this.characterClass().js, re2: undefined, isClass: true });
      else members.push(this.namedMembers() ?? this.classRange());
    } while (!this.take(/^(?=\]|&&|$)/));
    return members;
  }

  private classRange(): Spelling {
    const first = this.codePoint();
    const last = this.take(/^-(?![[\]]|$)/) ? this.codePoint() : first;
    if (last < first) throw new SyntaxError('Illegal character range');
    return this.range(first, last);
  }

  /** Java ignores case only in ASCII, unless the flag `u` is on too. */
  private range(first: number, last: number): Spelling {
    const spans: [number, number][] = [[first, last]];
    if (this.flags.includes('i')) {
      spans.push(
        [Math.max(first, 65) + 32, Math.min(last, 90) + 32],
        [Math.max(first, 97) - 32, Math.min(last, 122) - 32],
      );
      const letter = first === last && /[uU]/.test(this.flags) ? String.fromCodePoint(first) : '';
      for (const other of letter.toLowerCase() + letter.toUpperCase())
        spans.push([other.codePointAt(0) ?? 0, other.codePointAt(0) ?? 0]);
    }
    const spelt = spans
      .filter(([from, to]) => from <= to)
      .map(([from, to]) => joined([...new Set([from, to])].map(character), '-'));
    return joined(spelt);
  }

  private namedMembers(): Spelling | undefined {
    const [, sign, long, short] = this.take(/^\\([pP])(?:\{([\w=]+)\}|(\w))/) ?? [];
    if (sign) return propertyMembers(long ?? short ?? '', sign === 'P');
    const letter = this.take(/^\\([dswhvDSWHV])/)?.[1];
    return letter === undefined ? undefined : shorthandMembers(letter);
  }

  private codePoint(): number {
    const hex = this.take(/^\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|x\{[\da-fA-F]{1,5}\})/)?.[0];
    if (hex) return Number.parseInt(hex.slice(2).replace('{', ''), 16);
    const octal = this.take(/^\\0([0-3]?[0-7]{1,2})/)?.[1];
    if (octal) return Number.parseInt(octal, 8);
    const [, control, named] = this.take(/^\\(?:c(.)|([tnrfae]))/) ?? [];
    if (control ?? named) return control ? control.charCodeAt(0) ^ 64 : (CONTROLS[named ?? ''] ?? 0);
    const plain = this.take(/^(?:\\[^a-zA-Z0-9]|[^\\])/u)?.[0];
    if (plain === undefined)
      throw new SyntaxError(this.rest === '' ? 'Unclosed character class' : 'Illegal escape sequence');
    return plain.codePointAt(plain.startsWith('\\') ? 1 : 0) ?? 0;
  }
}
