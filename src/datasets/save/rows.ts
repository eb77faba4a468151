import { stringify } from 'csv-stringify/sync';
import type { ResultColumn, Row } from '../../engine/driver.ts';
import type { Cell } from '../../engine/trace.ts';

const NUMBER_TYPE = /^(tinyint|smallint|int|bigint|float|double|decimal)\b/;
const NESTED_TYPE = /^(array|map|struct)\b/;
const JSON_SCALAR = /^(-?(0|[1-9]\d*)(\.\d+)?(E-?\d+)?|true|false|null)$/;
/** A spreadsheet runs what begins so, even after spaces, and in full-width letters too. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** Turns rows of Hive's text into the text of a file. */
export interface RowWriter {
  readonly opening: string;
  lines(rows: readonly Row[]): string;
  /** What the user should know about the file. */
  remark?(): string | undefined;
}

/** NULL is an empty field, and empty text is `""`. */
export function csvWriter(columns: readonly ResultColumn[], delimiter: string): RowWriter {
  const isNumber = columns.map(({ type }) => NUMBER_TYPE.test(type));
  let guarded = 0;
  const asText = (cell: Cell): Cell => {
    if (cell === null || !FORMULA.test(cell)) return cell;
    guarded++;
    return `'${cell}`;
  };
  const write = (rows: Cell[][]): string => stringify(rows, { delimiter, quoted_match: /^$|\r/ });
  return {
    opening: write([columns.map(({ name }) => asText(name))]),
    lines: (rows) => write(rows.map((row) => row.map((cell, at) => (isNumber[at] ? cell : asText(cell))))),
    remark: () => (guarded > 0 ? `Text that a spreadsheet would run as a formula has a ' before it.` : undefined),
  };
}

/** Neither JSON nor Parquet has unions, so a value with one in it is saved as its text. */
export function holdsUnion(type: string): boolean {
  return type.includes('uniontype<');
}

/** Numbers keep every digit. With `quotesAll` they are strings, for a reader that would round them. */
export function jsonWriter(columns: readonly ResultColumn[], quotesAll = false): RowWriter {
  const scalar = (text: string): string =>
    text === 'null' || (!quotesAll && JSON_SCALAR.test(text)) ? text : JSON.stringify(text);
  // Hive prints a map's keys, NaN and binaries without quotes.
  const nested = (text: string): string =>
    text.replace(
      /("[^"\\]*(?:\\.[^"\\]*)*")|([^"{}[\],:]+)(:?)/g,
      (_, string, bare, colon) => string ?? (colon ? `${JSON.stringify(bare)}:` : scalar(bare)),
    );
  const members = columns.map(({ name, type }) => {
    const key = JSON.stringify(name);
    const isBare = NUMBER_TYPE.test(type) || type === 'boolean';
    // A cluster does not say what such a type holds, so there are no types to give its scalars back.
    const isNested = !holdsUnion(type) && (quotesAll ? type.includes('<') : NESTED_TYPE.test(type));
    const value = isNested ? nested : isBare ? scalar : JSON.stringify;
    return (cell: Cell = null): string => `${key}:${cell === null ? 'null' : value(cell)}`;
  });
  const line = (row: Row): string => `{${members.map((member, at) => member(row[at])).join(',')}}\n`;
  return { opening: '', lines: (rows) => rows.map(line).join('') };
}
