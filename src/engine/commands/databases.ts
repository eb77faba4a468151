import type { AlterDatabase } from '../../hiveql/syntax/alterations.ts';
import type { CreateDatabase, DropDatabase } from '../../hiveql/syntax/definitions.ts';
import type { Use } from '../../hiveql/syntax/statement.ts';
import { withDirectory, without } from '../../warehouse/files.ts';
import { DEFAULT_DATABASE, withDatabase, withoutKeys } from '../../warehouse/metastore.ts';
import { childPath } from '../../warehouse/paths.ts';
import type { CommandContext, CommandResult } from '../session/session.ts';
import { withoutOwnFiles } from './drop.ts';
import { absoluteLocation, asTyped, checkName, existingDatabase, warehouseDirectory } from './lookup.ts';
import { ddlError } from './results.ts';

export function createDatabase(syntax: CreateDatabase, context: CommandContext): CommandResult {
  const { warehouse, clock } = context;
  const { name, span } = syntax.database;
  checkName(syntax.database, 'database');
  if (warehouse.databases.has(name)) {
    if (syntax.ifNotExists) return {};
    throw ddlError(`Database ${name} already exists`, { span });
  }
  const location = syntax.location
    ? absoluteLocation(syntax.location)
    : childPath(warehouseDirectory(context), `${name}.db`);
  const database = { name, comment: syntax.comment, location, properties: syntax.properties, tables: new Map() };
  return { warehouse: withDatabase(withDirectory(warehouse, location, clock), database) };
}

export function dropDatabase(syntax: DropDatabase, context: CommandContext): CommandResult {
  const { warehouse, clock } = context;
  const { name, span } = syntax.database;
  if (syntax.ifExists && !warehouse.databases.has(name)) return {};
  const { tables, location } = existingDatabase(syntax.database, context);
  if (name === DEFAULT_DATABASE) throw ddlError('Can not drop default database', { span });
  if (tables.size > 0 && !syntax.cascade) {
    throw ddlError(`Database ${name} is not empty. One or more tables exist.`, {
      span,
      hint: 'Add CASCADE to drop its tables with it.',
    });
  }
  // The database's directory goes whole, even where an external table kept its files in it.
  const emptied = without(withoutOwnFiles(warehouse, [...tables.values()], clock), location, clock);
  return { warehouse: { ...emptied, databases: withoutKeys(warehouse.databases, name) } };
}

export function alterDatabase({ database: name, change }: AlterDatabase, context: CommandContext): CommandResult {
  const database = existingDatabase(name, context);
  if (change.kind === 'set-owner') {
    const owner = { name: asTyped(change.owner, context), type: change.type };
    return { warehouse: withDatabase(context.warehouse, { ...database, owner }) };
  }
  const properties = new Map([...database.properties, ...change.properties]);
  return { warehouse: withDatabase(context.warehouse, { ...database, properties }) };
}

export function use({ database }: Use, context: CommandContext): CommandResult {
  const currentDatabase = existingDatabase(database, context).name;
  return { session: { ...context.session, currentDatabase, databaseAsTyped: asTyped(database, context) } };
}
