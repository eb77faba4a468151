import { readFile } from 'node:fs/promises';

export async function readScriptFile(path: string): Promise<string> {
  return linesText(await readFile(path));
}

/** Hive reads such files line by line, so how their lines end never matters, even inside a string. */
export function linesText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}
