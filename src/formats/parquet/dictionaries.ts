import { ByteWriter } from '../bytes/byte-writer.ts';
import { Dictionary } from '../vectors/dictionary.ts';
import { repeatsTooLittle, TRIAL_VALUES, type Vector, widthOf } from '../vectors/vector.ts';
import { bitWidth } from './levels.ts';

/** Hive's writer gives up a dictionary of more. */
const MOST_BYTES = 1 << 20;

/** A column's distinct values, as a vector would hold them, and each row's number among those. */
export interface PageDictionary {
  readonly size: number;
  readonly values: Buffer;
  readonly ids: Int32Array;
}

export function stringDictionary({ dictionary, data }: Vector): PageDictionary | undefined {
  return dictionary && { size: dictionary.size, values: dictionary.entries.contents(), ids: data.words() };
}

/** Hive has one for numbers and times too, where it saves room, but never for decimals or booleans. */
export function numberDictionary({ type, data, valueCount }: Vector): PageDictionary | undefined {
  const width = widthOf(type);
  if (width === undefined || type.kind === 'decimal' || type.kind === 'boolean') return undefined;
  const [seen, values, ids] = [new Dictionary(), new ByteWriter(), new Int32Array(valueCount)];
  for (let row = 0, at = 0; row < valueCount; row++, at += width) {
    const id = seen.idOf(data.view, at, at + width);
    ids[row] = id;
    if (id * width === values.length) values.copy(data.view, at, at + width);
    if (values.length > MOST_BYTES || (row === TRIAL_VALUES && repeatsTooLittle(seen, row))) return undefined;
  }
  const savesRoom = values.length + (valueCount * bitWidth(seen.size - 1)) / 8 < data.length;
  return savesRoom ? { size: seen.size, values: values.contents(), ids } : undefined;
}
