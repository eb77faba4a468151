import { randomUUID } from 'node:crypto';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { isPrimitive, typeName } from '../../hive/types.ts';
import type { CreateMaterializedView, CreateTable } from '../../hiveql/syntax/definitions.ts';
import type { QualifiedName } from '../../hiveql/syntax/names.ts';
import { storageFrom, usualStorage } from '../../planner/analysis/storage.ts';
import { DEFAULT_DATABASE, withEntry, withoutKeys } from '../../warehouse/metastore.ts';
import { childPath } from '../../warehouse/paths.ts';
import type { Storage, StoredTable, TableColumn } from '../../warehouse/state.ts';
import type { CommandContext } from '../session/session.ts';
import { TEMPORARY_DIRECTORY } from '../session/temporary.ts';
import {
  bucketingFrom,
  checkDistinct,
  checkSerde,
  checkSkewed,
  columnPosition,
  columnsUnder,
  type PlacedColumn,
  plainColumn,
} from './columns.ts';
import { absoluteLocation, checkName, databaseOf, isTaken, warehouseDirectory } from './lookup.ts';
import { LAST_DDL_TIME, newProperties } from './properties.ts';
import { ddlError } from './results.ts';

type Creation = CreateTable | CreateMaterializedView;

const nameIn = (syntax: Creation): QualifiedName => (syntax.kind === 'create-table' ? syntax.table : syntax.view);

/** True where IF NOT EXISTS leaves nothing to do. Without it, a name that is taken is refused. */
export function isAlreadyThere(syntax: Creation, context: CommandContext): boolean {
  const name = nameIn(syntax);
  const existing = databaseOf(name, context).tables.get(name.name);
  if (!existing || syntax.ifNotExists) return existing !== undefined;
  const wantsTemporary = syntax.kind === 'create-table' && syntax.temporary;
  if (!isTaken(existing, wantsTemporary, context)) return false;
  throw ddlError(`Table ${name.name} already exists`, {
    span: name.span,
    hint: 'Drop it first, or choose another name.',
  });
}

/** The table that a statement defines, with no statistics yet. It is not put in the warehouse. */
export function newTable(
  syntax: Creation,
  columns: readonly PlacedColumn[],
  context: CommandContext,
  baseStorage: Storage = usualStorage(context.session.settings, syntax.kind === 'create-table' && syntax.external),
): StoredTable {
  const name = nameIn(syntax);
  checkName(name, 'table');
  checkDistinct(columns);
  const database = databaseOf(name, context);
  const home = database.name === DEFAULT_DATABASE ? warehouseDirectory(context) : database.location;
  const storage = storageFrom(syntax, baseStorage);
  checkSerde(storage, columns, syntax.properties);
  const table: StoredTable = {
    kind: 'materialized-view',
    database: database.name,
    name: name.name,
    columns: columnsUnder(storage, columns),
    partitionColumns: [],
    partitions: new Map(),
    indexes: [],
    location: syntax.location ? absoluteLocation(syntax.location) : childPath(home, name.name),
    storage,
    properties: newProperties(syntax.properties, syntax.comment, context.clock),
    created: context.clock,
  };
  return syntax.kind === 'create-table' ? withTableClauses(table, syntax) : table;
}

function withTableClauses(table: StoredTable, syntax: CreateTable): StoredTable {
  const partitionColumns = partitionColumnsOf(syntax, table.columns);
  checkSkewed(syntax.skewedBy ?? [], table.columns);
  for (const name of syntax.constrained) columnPosition([...table.columns, ...partitionColumns], name);
  const isExternal = syntax.external || table.properties.get('EXTERNAL') === 'TRUE';
  const defined: StoredTable = {
    ...table,
    kind: isExternal ? 'external' : 'managed',
    properties: isExternal ? withEntry(table.properties, 'EXTERNAL', 'TRUE') : table.properties,
    partitionColumns,
    bucketing: syntax.bucketing && bucketingFrom(syntax.bucketing, table.columns),
  };
  if (!syntax.temporary) return defined;
  const location = syntax.location ? table.location : childPath(TEMPORARY_DIRECTORY, randomUUID());
  return { ...defined, temporary: true, location, properties: withoutKeys(defined.properties, LAST_DDL_TIME) };
}

function partitionColumnsOf(
  { partitionColumns, temporary }: CreateTable,
  columns: readonly TableColumn[],
): TableColumn[] {
  checkDistinct(partitionColumns);
  for (const { name, type, span } of partitionColumns) {
    if (temporary) throw new HiveError('Partition columns are not supported on temporary tables', { span });
    if (!isPrimitive(type)) {
      const message = `Partition column must be of primitive type. Found ${name} of type: ${typeName(type)}`;
      throw new HiveError(message, { code: ERROR_CODES.partitionColumnNotPrimitive, span });
    }
    if (columns.some((column) => column.name === name)) {
      throw new HiveError('Column repeated in partitioning columns', {
        code: ERROR_CODES.columnRepeatedInPartitioning,
        span,
        hint: `A partition column lives in directory names, not in the files. Take ${name} out of the column list.`,
      });
    }
  }
  return partitionColumns.map(plainColumn);
}
