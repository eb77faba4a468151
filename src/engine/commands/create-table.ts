import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { Note } from '../../hive/notes.ts';
import { settingFlag } from '../../hive/settings.ts';
import type { CreateTable } from '../../hiveql/syntax/definitions.ts';
import type { QualifiedName } from '../../hiveql/syntax/names.ts';
import { entryAt, withDirectory } from '../../warehouse/files.ts';
import { isPartitioned, withTable } from '../../warehouse/metastore.ts';
import type { Segment, StoredTable } from '../../warehouse/state.ts';
import { emptyStatistics, withFileStatistics } from '../../warehouse/statistics.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { checkNames } from './columns.ts';
import { databaseOf, existingTable } from './lookup.ts';
import { isAlreadyThere, newTable } from './new-table.ts';

const SERDE_PROPERTY =
  /^(serialization\..*|\w+\.delim|(separator|quote|escape)Char|input\.regex.*|orc\.compress|parquet\.compression)$/;

export const NO_EFFECT: Readonly<Record<'set-skew' | 'set-keys', Note>> = {
  'set-skew': { topic: 'no-effect', text: 'SKEWED BY has no effect in glasshive.' },
  'set-keys': { topic: 'no-effect', text: 'Hive never enforces keys, and glasshive does not keep them.' },
};

export function createTable(syntax: CreateTable, context: CommandContext): CommandResult {
  checkNames([...syntax.columns, ...syntax.partitionColumns]);
  if (syntax.ifNotExists && isAlreadyThere(syntax, context)) return {};
  if (!syntax.like && syntax.columns.length === 0) {
    throw new HiveError('Either list of columns or a custom serializer should be specified', {
      code: ERROR_CODES.columnsOrSerdeNeeded,
      span: syntax.table.span,
    });
  }
  const defined = syntax.like ? tableLike(syntax.like, syntax, context) : newTable(syntax, syntax.columns, context);
  // Hive finds fault with a definition before it finds that the name is taken.
  if (isAlreadyThere(syntax, context)) return {};
  const isLocationGiven = syntax.location !== undefined || syntax.temporary;
  const table = isPartitioned(defined) ? defined : withFirstStatistics(defined, isLocationGiven, context);
  const warehouse = withTable(withDirectory(context.warehouse, table.location, context.clock), table);
  return { warehouse, notes: notesOn(syntax, table) };
}

/** Hive takes a directory of its own choosing to be empty, without looking. In a given one it only counts files. */
export function withFirstStatistics<Kind extends Segment>(
  segment: Kind,
  isLocationGiven: boolean,
  { warehouse, session }: CommandContext,
): Kind {
  if (!settingFlag(session.settings, 'hive.stats.autogather')) return segment;
  if (!isLocationGiven) return { ...segment, properties: new Map([...segment.properties, ...emptyStatistics()]) };
  return entryAt(warehouse, segment.location) ? withFileStatistics(segment, warehouse) : segment;
}

/** LIKE copies columns, storage, partitioning and buckets, but no rows, and only the properties that a SerDe names. */
function tableLike(name: QualifiedName, syntax: CreateTable, context: CommandContext): StoredTable {
  // A database that is missing is reported before a model that is.
  databaseOf(syntax.table, context);
  const model = existingTable(name, context);
  if (model.kind === 'view') return newTable(syntax, model.columns, context);
  const partitionColumns = model.partitionColumns.map((column) => ({ ...column, span: name.span }));
  const properties = new Map([
    ...[...model.properties].filter(([key]) => SERDE_PROPERTY.test(key)),
    ...syntax.properties,
  ]);
  const table = newTable({ ...syntax, partitionColumns, properties }, model.columns, context, model.storage);
  return { ...table, bucketing: model.bucketing };
}

function notesOn(syntax: CreateTable, table: StoredTable): Note[] {
  const notes: Note[] = [];
  const typed = syntax.columns.filter(({ type }) => type.kind !== 'string').map(({ name }) => name);
  if (table.storage.serde === 'open-csv' && typed.length > 0) {
    const text = `OpenCSVSerde reads every column as STRING, whatever is declared. CAST ${typed.join(', ')} before sorting or comparing.`;
    notes.push({ topic: 'csv-strings', text });
  }
  if (syntax.skewedBy) notes.push(NO_EFFECT['set-skew']);
  if (syntax.constrained.length > 0) notes.push(NO_EFFECT['set-keys']);
  return notes;
}
