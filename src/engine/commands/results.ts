import { type ErrorDetails, HiveError } from '../../hive/errors.ts';
import { settingFlag } from '../../hive/settings.ts';
import type { TableChange } from '../../hiveql/syntax/alterations.ts';
import type { Row } from '../driver.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';

/** Rows of text under the headers that Hive gives them. A short row is filled out with empty cells. */
export function textRows(headers: readonly string[], rows: readonly Row[], width?: number): CommandResult {
  return {
    columns: headers.map((name) => ({ name, header: name, type: 'string', ...(width && { width }) })),
    rows: rows.map((row) => headers.map((_, at) => row[at] ?? '')),
  };
}

export function textLines(header: string, lines: readonly string[]): CommandResult {
  return textRows(
    [header],
    lines.map((line) => [line]),
  );
}

/** A statement that gives no rows still prints its query's headers while `hive.cli.print.header` is set. */
export function headersAlone(headers: readonly string[], { session }: CommandContext): CommandResult {
  return settingFlag(session.settings, 'hive.cli.print.header') ? textRows(headers, []) : {};
}

/** The width that Hive pads the cells of DESCRIBE and the like to. */
export const PADDED = 20;

/** A refusal that Hive makes as it runs a statement, where the others come as it compiles one. */
export function ddlError(message: string, details: ErrorDetails = {}): HiveError {
  return new HiveError(message, { errorClass: 'Execution Error', ...details });
}

export function unsupportedChange({ kind }: TableChange, target: string): HiveError {
  return new HiveError(`${kind.replaceAll('-', ' ').toUpperCase()} is not supported on ${target}`);
}
