import { AGGREGATES } from './aggregates.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BITMAP_AGGREGATE, BITMAP_OPERATIONS } from './bitmaps.ts';
import { COLLECTIONS } from './collections.ts';
import { CONDITIONAL } from './conditional.ts';
import { DATE_PATTERNS } from './date-patterns.ts';
import { DATES } from './dates.ts';
import type { AggregateFunction, Described, ScalarFunction, TableFunction, WindowFunction } from './definition.ts';
import { DISTRIBUTIONS } from './distributions.ts';
import { DOCUMENT_TUPLES, DOCUMENTS } from './documents.ts';
import { ENCODINGS } from './encodings.ts';
import { FORMATTING } from './formatting.ts';
import { GENERATORS } from './generators.ts';
import { MATH } from './math.ts';
import { PATTERNS } from './patterns.ts';
import { PREDICATES } from './predicates.ts';
import { RESIZING } from './resizing.ts';
import { SEARCHING } from './searching.ts';
import { SESSION } from './session.ts';
import { STATISTICS } from './statistics.ts';
import { STRINGS } from './strings.ts';
import { UNIONS } from './unions.ts';
import { WINDOW_FUNCTIONS } from './windows.ts';

interface Definitions {
  scalar: ScalarFunction;
  aggregate: AggregateFunction;
  window: WindowFunction;
  table: TableFunction;
}

export type FunctionKind = keyof Definitions;

export interface Family<Kind extends FunctionKind = FunctionKind> {
  readonly title: string;
  readonly kind: Kind;
  readonly functions: readonly Definitions[Kind][];
}

export const FAMILIES: readonly { [Kind in FunctionKind]: Family<Kind> }[FunctionKind][] = [
  { title: 'Arithmetic', kind: 'scalar', functions: ARITHMETIC },
  { title: 'Comparison and logic', kind: 'scalar', functions: PREDICATES },
  { title: 'Conditions', kind: 'scalar', functions: CONDITIONAL },
  { title: 'Mathematics', kind: 'scalar', functions: MATH },
  { title: 'Strings', kind: 'scalar', functions: [...STRINGS, ...RESIZING, ...SEARCHING] },
  { title: 'Patterns', kind: 'scalar', functions: PATTERNS },
  { title: 'Formatting and masking', kind: 'scalar', functions: FORMATTING },
  { title: 'Hashes and encodings', kind: 'scalar', functions: ENCODINGS },
  { title: 'Dates and times', kind: 'scalar', functions: [...DATES, ...DATE_PATTERNS] },
  { title: 'JSON and URLs', kind: 'scalar', functions: DOCUMENTS },
  { title: 'Arrays, maps, structs and unions', kind: 'scalar', functions: [...COLLECTIONS, ...UNIONS] },
  { title: 'Bitmaps', kind: 'scalar', functions: BITMAP_OPERATIONS },
  { title: 'The session and the statement', kind: 'scalar', functions: SESSION },
  { title: 'Aggregates', kind: 'aggregate', functions: [...AGGREGATES, BITMAP_AGGREGATE] },
  { title: 'Statistics', kind: 'aggregate', functions: [...STATISTICS, ...DISTRIBUTIONS] },
  { title: 'Window functions', kind: 'window', functions: WINDOW_FUNCTIONS },
  { title: 'Table functions', kind: 'table', functions: [...GENERATORS, ...DOCUMENT_TUPLES] },
];

export const FUNCTIONS: readonly Described[] = FAMILIES.flatMap(({ functions }): readonly Described[] => functions);

const BY_NAME = new Map<string, { readonly kind: FunctionKind; readonly definition: Described }>(
  FAMILIES.flatMap(({ kind, functions }) =>
    functions.flatMap((definition) =>
      [definition.name, ...(definition.aliases ?? [])].map((name) => [name, { kind, definition }] as const),
    ),
  ),
);

/** Every name and alias, as SHOW FUNCTIONS lists them. */
export function functionNames(): string[] {
  return [...BY_NAME.keys()].sort();
}

export function describeFunction(name: string): Described | undefined {
  return BY_NAME.get(name.toLowerCase())?.definition;
}

export function functionKind(name: string): FunctionKind | undefined {
  return BY_NAME.get(name.toLowerCase())?.kind;
}

export function findFunction<Kind extends FunctionKind>(kind: Kind, name: string): Definitions[Kind] | undefined {
  return functionKind(name) === kind ? (describeFunction(name) as Definitions[Kind]) : undefined;
}
