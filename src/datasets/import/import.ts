import { rename, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { LocalDriver } from '../../engine/driver.ts';
import { HiveError } from '../../hive/errors.ts';
import { isReserved, typedName } from '../../hiveql/keywords.ts';
import { counted, listed } from '../../planner/wording.ts';
import { dataFilesIn } from '../../warehouse/files.ts';
import { defaultLocation, keepsItsFiles, tableNamed } from '../../warehouse/metastore.ts';
import { inTemporaryFolder } from '../../warehouse/store/site.ts';
import { prepareApart } from './apart.ts';
import type { Step } from './job.ts';
import { tableNameFor } from './names.ts';
import type { ImportOptions } from './options.ts';
import { statementsFor } from './script.ts';

export interface Imported {
  /** The HiveQL that ran. */
  readonly statements: readonly string[];
  readonly summary: string;
  readonly notes: readonly string[];
}

export interface Oversight {
  readonly signal?: AbortSignal;
  /** Gets a few words on how far it has come, such as "reading, 40%". */
  readonly onProgress?: (text: string) => void;
  /** Where the copy is made. By default it is in a child process. */
  readonly prepare?: typeof prepareApart;
}

/** Makes a table from a file, whole or not at all. */
export async function importFile(
  driver: LocalDriver,
  file: string,
  options: ImportOptions,
  { signal, onProgress, prepare = prepareApart }: Oversight = {},
): Promise<Imported> {
  const { database, name } = tableNameFor(file, options.table);
  const table = [database ?? [], name].flat().map(typedName).join('.');
  const replaces = await isToReplace(driver, database, name, options);
  let shown = '';
  const onStep = ({ doing, done }: Step): void => {
    const text = `${basename(file)}: ${doing}${done === undefined ? '' : `, ${Math.floor(done * 10) * 10}%`}`;
    if (text !== shown) onProgress?.(text);
    shown = text;
  };

  return inTemporaryFolder(async (folder) => {
    const prepared = await prepare({ file: resolve(file), folder, options }, onStep, signal);
    const copyName = `${name}${prepared.changes.length > 0 ? '-cleaned' : ''}.${prepared.extension}`;
    const statements = statementsFor(prepared, { table, replaces, copyName, fileName: basename(file) });
    await rename(prepared.path, join(folder, copyName));
    await writeFile(join(folder, `import-${name}.hql`), statements.join('\n'));
    onStep({ doing: 'loading' });
    // SOURCE commits its statements together, so that a failure leaves nothing and one undo takes back all.
    const outcome = await driver.run(`SOURCE import-${name}.hql`, {
      signal,
      localFiles: { kind: 'read-only', folders: [folder], staged: true },
    });
    if (!outcome.ok) throw new HiveError(outcome.error.message, { hint: outcome.error.hint });
    const { columns, rows, notes } = prepared;
    return {
      statements,
      summary: `Made the table ${table}, with ${counted(rows, 'row')} and ${counted(columns.length, 'column')}.`,
      notes: [...notes, ...reservedNotes([name, ...columns.map((column) => column.name)])],
    };
  });
}

/** Refuses, before any work is done, a table that would lose or inherit rows unasked. */
async function isToReplace(
  driver: LocalDriver,
  named: string | undefined,
  name: string,
  { replace }: ImportOptions,
): Promise<boolean> {
  const database = named ?? (await driver.catalog()).currentDatabase;
  const warehouse = await driver.warehouse();
  if (!warehouse.databases.has(database))
    throw new HiveError(`There is no database ${database}.`, { hint: `Make it with CREATE DATABASE ${database}.` });
  const old = tableNamed(warehouse, { database, name });
  const another = 'Choose another name with --table NAME';
  if (old?.kind === 'view' || old?.kind === 'materialized-view')
    throw new HiveError(`${name} is a view.`, { hint: `${another}.` });
  if (old && !replace)
    throw new HiveError(`The table ${name} already exists.`, { hint: `${another}, or add --replace to drop it.` });
  const location = defaultLocation(warehouse, { database, name });
  const isCleared = old && !keepsItsFiles(old) && old.location === location;
  if (!isCleared && dataFilesIn(warehouse, location, true).length > 0)
    throw new HiveError(`${location} already holds files, which would become rows of the table.`, {
      hint: `${another}.`,
    });
  return old !== undefined;
}

function reservedNotes(names: readonly string[]): string[] {
  const reserved = names.filter(isReserved);
  if (reserved.length === 0) return [];
  return [
    `Hive reserves the ${reserved.length === 1 ? 'word' : 'words'} ${listed(reserved)}, so write ${listed(reserved.map(typedName))} in backticks.`,
  ];
}
