import type { Note } from '../../hive/notes.ts';

/** The names that a SHOW pattern matches, sorted. `*` is any characters, `.` is any one, and `|` parts choices. */
export function matching(names: Iterable<string>, pattern = '*'): string[] {
  const choices = pattern.split('|').map((choice) =>
    choice
      .trim()
      .replace(/[$()+?[\\\]^{}]/g, '\\$&')
      .replace(/\.?\*+/g, '.*'),
  );
  const matcher = new RegExp(`^(?:${choices.join('|')})$`, 'i');
  return [...names].filter((name) => matcher.test(name)).sort();
}

export function patternNotes(pattern = '*'): Note[] {
  if (pattern === '') return [{ topic: 'show-pattern', text: "A pattern goes in quotes, as in LIKE 'emp*'." }];
  if (!pattern.includes('%')) return [];
  return [
    {
      topic: 'show-pattern',
      text: `In SHOW, Hive 2.3's wildcard is * and not %. Try '${pattern.replaceAll('%', '*')}'.`,
    },
  ];
}
