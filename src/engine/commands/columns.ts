import { refuseUnions } from '../../formats/parquet/schema.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { javaRegex } from '../../hive/java/regex.ts';
import type { Span } from '../../hive/span.ts';
import { didYouMean } from '../../hive/suggest.ts';
import { type HiveType, innerTypes, isPrimitive, STRING, typeName } from '../../hive/types.ts';
import type { Name } from '../../hiveql/syntax/names.ts';
import type { BucketingSyntax } from '../../hiveql/syntax/storage.ts';
import type { Bucketing, Properties, Storage, TableColumn } from '../../warehouse/state.ts';
import { ddlError } from './results.ts';

/** More would make that many files with every INSERT. */
const MAX_BUCKETS = 100_000;
export const FROM_DESERIALIZER = 'from deserializer';

/** A column from a statement, which has a span, or from a query, which has none. */
export type PlacedColumn = TableColumn & { readonly span?: Span };

export function plainColumn({ name, type, declaredType, comment }: TableColumn): TableColumn {
  return { name, type, ...(declaredType && { declaredType }), ...(comment !== undefined && { comment }) };
}

export function checkDistinct(columns: readonly Pick<PlacedColumn, 'name' | 'span'>[]): void {
  const seen = new Set<string>();
  for (const { name, span } of columns) {
    if (seen.has(name))
      throw new HiveError(`Duplicate column name: ${name}`, { code: ERROR_CODES.duplicateColumnNames, span });
    seen.add(name);
  }
}

export function columnPosition(columns: readonly TableColumn[], { name, span }: Name): number {
  const names = columns.map((column) => column.name);
  if (names.includes(name)) return names.indexOf(name);
  throw new HiveError(`Invalid column reference '${name}'`, {
    code: ERROR_CODES.invalidColumn,
    span,
    hint: didYouMean(name, names) ?? `The columns to choose from are ${names.join(', ')}.`,
  });
}

export function checkSkewed(skewed: readonly Name[], columns: readonly TableColumn[]): void {
  const stranger = skewed.find(({ name }) => !columns.some((column) => column.name === name));
  if (!stranger) return;
  const { name, span } = stranger;
  throw new HiveError(`Invalid skewed column name: ${name}`, { code: ERROR_CODES.invalidSkewedColumn, span });
}

/** Backticks allow nearly any name, but not those that the metastore's text for a type could not hold. */
export function checkNames(columns: readonly PlacedColumn[]): void {
  const hint = 'Use an underscore in its place.';
  for (const { name, type, span } of columns) {
    if (/[.:]/.test(name))
      throw new HiveError('[., :] can not be used in column name', { errorClass: 'ParseException', span, hint });
    const field = fieldNames(type).find((each) => /[^\p{L}\p{N}_. $]/u.test(each));
    if (field)
      throw ddlError(`The name of the field '${field}' has a character that a type cannot hold`, { span, hint });
  }
}

function fieldNames(type: HiveType): string[] {
  if (type.kind === 'struct') return type.fields.flatMap((field) => [field.name, ...fieldNames(field.type)]);
  return innerTypes(type).flatMap(fieldNames);
}

/** The columns as the SerDe reports them, which is what Hive goes by. To OpenCSVSerde all are strings. */
export function columnsUnder({ serde }: Storage, columns: readonly TableColumn[]): TableColumn[] {
  if (serde === 'open-csv') return columns.map(({ name }) => ({ name, type: STRING, comment: FROM_DESERIALIZER }));
  return columns.map((column) => plainColumn(serde === 'json' ? { ...column, comment: FROM_DESERIALIZER } : column));
}

/** What a SerDe refuses as soon as it is started. */
export function checkSerde(storage: Storage, columns: readonly PlacedColumn[], properties: Properties): void {
  if (storage.serde === 'parquet') refuseUnions(columns);
  if (storage.serde !== 'regex') return;
  const pattern = properties.get('input.regex') ?? storage.serdeProperties.get('input.regex');
  if (pattern === undefined) {
    throw ddlError('This table does not have serde property "input.regex"!', {
      hint: "Add WITH SERDEPROPERTIES ('input.regex' = '…'), with one group for each column.",
    });
  }
  javaRegex(pattern);
  const odd = columns.find(({ type }) => !isPrimitive(type));
  if (odd)
    throw ddlError(`RegexSerDe doesn't allow column ${odd.name} with type ${typeName(odd.type)}`, { span: odd.span });
}

export function bucketingFrom(syntax: BucketingSyntax, columns: readonly TableColumn[]): Bucketing | undefined {
  for (const name of [...syntax.columns, ...syntax.sortedBy]) columnPosition(columns, name);
  return withBucketCount(
    {
      columns: syntax.columns.map(({ name }) => name),
      sortedBy: syntax.sortedBy.map(({ name, descending }) => ({ column: name, descending })),
    },
    syntax.count,
  );
}

/** Hive accepts INTO 0 BUCKETS, and treats the table as having none. */
export function withBucketCount(bucketing: Omit<Bucketing, 'count'>, count: number): Bucketing | undefined {
  if (count > MAX_BUCKETS) throw new HiveError(`A table can have at most ${MAX_BUCKETS} buckets in glasshive`);
  return count > 0 ? { ...bucketing, count } : undefined;
}
