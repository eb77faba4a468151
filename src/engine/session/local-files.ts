import { constants, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { chmod, copyFile, mkdir, rename, rm, stat } from 'node:fs/promises';
import { isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { isDiskFull, systemReason } from '../../common/system-errors.ts';
import { HiveError } from '../../hive/errors.ts';
import { expandGlob, type Tree } from '../../warehouse/glob.ts';
import type { Blob } from '../../warehouse/state.ts';
import type { LocalAccess } from './options.ts';
import type { CommandContext } from './session.ts';

type Context = Pick<CommandContext, 'localFiles' | 'blobs' | 'signal'>;

/** The names that a job gives its files, with their checksums. */
const JOB_OUTPUT = /^\.?\d{6}_\d+(_copy_\d+)?(\.\w+)*$/;

const NO_WRITING = "Statements cannot write to this machine's files here";
const OUTSIDE = 'is outside the folders that statements may read here';

const isDirectory = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

const DISK: Tree = {
  child: join,
  exists: existsSync,
  namesIn: (path) => (isDirectory(path) ? naming(path, () => readdirSync(path)) : []),
};

export interface LocalEntry {
  readonly path: string;
  readonly name: string;
  readonly isDirectory: boolean;
}

/** The files and folders of this machine that a path or a glob names. */
export function localMatches(access: LocalAccess, typed: string): LocalEntry[] {
  for (const folder of startingFolders(access)) {
    const pattern = resolve(folder, withoutScheme(typed));
    if (access.kind === 'read-only' && !access.folders.some((allowed) => isInside(pattern, allowed)))
      throw outside(typed);
    const { root } = parse(pattern);
    const paths = expandGlob(DISK, root, pattern.slice(root.length).split(sep));
    if (paths.length > 0) return paths.map((path) => localEntry(access, path));
  }
  return [];
}

export function localChildren(access: LocalAccess, folder: LocalEntry): LocalEntry[] {
  return DISK.namesIn(folder.path)
    .toSorted()
    .map((name) => localEntry(access, join(folder.path, name)));
}

/** Says where a relative path was looked for. */
export function localHint(access: LocalAccess, typed: string): string | undefined {
  if (typed.startsWith('~')) return 'Hive does not expand ~. Write the path in full.';
  const isRelative = !isAbsolute(withoutScheme(typed));
  return access.kind === 'anywhere' && isRelative ? `A relative path starts from ${access.workingFolder}.` : undefined;
}

/** Copies a file in, so that a later change to it changes no table. Where the disk can, the copy is a clone. */
export async function stageLocalFile({ blobs, signal }: Context, file: LocalEntry): Promise<Blob> {
  signal.throwIfAborted();
  const { blob, path } = blobs.stage();
  await copyFile(file.path, path, constants.COPYFILE_FICLONE).catch((error) => rethrow(error, file.path));
  await chmod(path, 0o644);
  return { blob, size: (await stat(path)).size };
}

/** Where on this machine a statement may write what it calls `typed`. */
export function writablePath(access: LocalAccess, typed: string): string {
  if (access.kind === 'anywhere') return resolve(access.workingFolder, withoutScheme(typed));
  throw localError(NO_WRITING, 'Use glasshive shell, or glasshive -e.');
}

/** Joins a warehouse name to a local folder. On Windows a name may hold what is a separator there. */
export function localChild(folder: string, name: string): string {
  if (name.includes(sep)) throw localError(`'${name}' cannot be the name of a file on this machine`);
  return join(folder, name);
}

export async function makeLocalFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error) => rethrow(error, path));
}

/** Has `write` make a file under another name, so that a failure leaves neither half a file nor a damaged old one. */
export async function writeLocalFile(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path}._COPYING_`;
  try {
    await write(draft);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    rethrow(error, path);
  }
}

export function exportBlob({ blobs, signal }: Context, { blob }: Pick<Blob, 'blob'>, path: string): Promise<void> {
  signal.throwIfAborted();
  return writeLocalFile(path, (draft) => copyFile(blobs.pathOf(blob), draft, constants.COPYFILE_FICLONE));
}

/** INSERT OVERWRITE LOCAL DIRECTORY. Real Hive deletes whatever the folder holds; this replaces only a job's files. */
export async function replaceLocalDirectory(
  context: Context,
  typed: string,
  files: readonly { readonly name: string; readonly blob: string }[],
): Promise<void> {
  const folder = writablePath(context.localFiles, typed);
  const old = DISK.namesIn(folder);
  const foreign = old.find((name) => !JOB_OUTPUT.test(name) || isDirectory(join(folder, name)));
  if (foreign !== undefined) {
    throw localError(
      `${folder} holds '${foreign}', which no job wrote`,
      'Real Hive would delete everything in that folder. Name a new or empty one.',
    );
  }
  await makeLocalFolder(folder);
  for (const file of files) await exportBlob(context, file, localChild(folder, file.name));
  const written = new Set(files.map(({ name }) => name));
  for (const name of old.filter((each) => !written.has(each))) await rm(join(folder, name));
}

function startingFolders(access: LocalAccess): readonly string[] {
  if (access.kind === 'none') throw localError("Statements cannot read this machine's files here");
  return access.kind === 'anywhere' ? [access.workingFolder] : access.folders;
}

function localEntry(access: LocalAccess, path: string): LocalEntry {
  const real = naming(path, () => realpathSync(path));
  const holds = (folder: string): boolean => existsSync(folder) && isInside(real, realpathSync(folder));
  if (access.kind === 'read-only' && !access.folders.some(holds)) throw outside(path);
  const stats = naming(path, () => statSync(real));
  if (!stats.isFile() && !stats.isDirectory()) throw localError(`${path} is neither a file nor a folder`);
  return { path, name: parse(path).base, isDirectory: stats.isDirectory() };
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** `file:///C:/data` and `file:/data` are plain paths to Hive, with no percent escapes. */
function withoutScheme(typed: string): string {
  return typed.replace(/^file:\/+(?=[a-z]:)/i, '').replace(/^file:\/+/i, '/');
}

export function naming<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return rethrow(error, path);
  }
}

/** Gives the system's reason, such as "permission denied", with the user's path in place of ours. */
function rethrow(error: unknown, path: string): never {
  const reason = systemReason(error);
  throw reason && !isDiskFull(error) ? localError(`${path}: ${reason}`) : error;
}

/** Whether a statement failed for reaching beyond the access that it was given. */
export const isBarred = ({ message }: { readonly message: string }): boolean =>
  message.includes(NO_WRITING) || message.includes(OUTSIDE);

function outside(path: string): HiveError {
  return localError(`${path} ${OUTSIDE}`, 'Name a data file of the course.');
}

function localError(message: string, hint?: string): HiveError {
  return new HiveError(message, { errorClass: 'IOException', hint });
}
