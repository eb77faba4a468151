import { HiveError } from '../../hive/errors.ts';
import type { QualifiedName } from '../../hiveql/syntax/names.ts';
import {
  defaultLocation,
  keepsItsFiles,
  qualifiedName,
  withoutTable,
  withPartitions,
  withTable,
} from '../../warehouse/metastore.ts';
import { isWithin } from '../../warehouse/paths.ts';
import type { Segment, StoredTable, Table } from '../../warehouse/state.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { isTemporary } from '../session/temporary.ts';
import { checkName, databaseOf, isTaken } from './lookup.ts';
import { relocated } from './partitions.ts';
import { stamped } from './properties.ts';
import { ddlError } from './results.ts';

export function renameTable(table: Table, to: QualifiedName, context: CommandContext): CommandResult {
  const { warehouse, clock } = context;
  const { span } = to;
  checkName(to, 'table');
  const name = { database: databaseOf(to, context).name, name: to.name };
  if (qualifiedName(name) === qualifiedName(table)) return {};
  if (isTaken(name, isTemporary(table), context)) {
    throw ddlError(`Unable to alter table. new table ${qualifiedName(name)} already exists`, { span });
  }
  const renamed = stamped({ ...table, ...name }, clock);
  const without = withoutTable(warehouse, table);
  if (renamed.kind === 'view') return { warehouse: withTable(without, renamed) };
  if (renamed.kind === 'index' || (renamed.indexes.length > 0 && name.database !== table.database)) {
    throw new HiveError('Parting a table from its index table is not supported by glasshive', {
      span,
      hint: 'Drop the index first.',
    });
  }
  // Only a directory that Hive chose follows the table's name.
  const follows = !keepsItsFiles(renamed) && renamed.location === defaultLocation(warehouse, table);
  const location = follows ? defaultLocation(warehouse, name) : renamed.location;
  return { warehouse: withTable(relocated(without, renamed.location, location, clock), placedAt(renamed, location)) };
}

function placedAt(table: StoredTable, location: string): StoredTable {
  const carried = <Kind extends Segment>(segment: Kind): Kind =>
    isWithin(segment.location, table.location)
      ? { ...segment, location: location + segment.location.slice(table.location.length) }
      : segment;
  return withPartitions(carried(table), [...table.partitions.values()].map(carried));
}
