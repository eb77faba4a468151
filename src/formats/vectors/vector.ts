import { itemAt, totalOf } from '../../common/lists.ts';
import { holdsBytes } from '../../hive/type-groups.ts';
import { fieldTypes, type HiveType } from '../../hive/types.ts';
import { ByteWriter, viewOf } from '../bytes/byte-writer.ts';
import { Dictionary } from './dictionary.ts';

/** As in ORC: a dictionary is given up when this share of the values, or of the first so many, are distinct. */
const DISTINCT_SHARE = 0.8;
export const TRIAL_VALUES = 10_000;

export function repeatsTooLittle(dictionary: Dictionary, values: number): boolean {
  return values === 0 || dictionary.size > values * DISTINCT_SHARE;
}

/** How many bytes a vector spends on a primitive. Strings and binaries, which vary, have none. */
export function widthOf(type: HiveType): number | undefined {
  switch (type.kind) {
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'date':
    case 'float':
    case 'interval_year_month':
      return 4;
    case 'bigint':
    case 'double':
      return 8;
    // The unscaled digits of a decimal; the nanoseconds of the others.
    case 'decimal':
    case 'timestamp':
    case 'interval_day_time':
      return 16;
    default:
      return undefined;
  }
}

/** The types of a vector's children. A map is held as an array of entries. */
export function childTypes(type: HiveType): HiveType[] {
  switch (type.kind) {
    case 'array':
      return [type.element];
    case 'map':
      return [entryType(type.key, type.value)];
    default:
      return fieldTypes(type);
  }
}

export function entryType(key: HiveType, value: HiveType): HiveType {
  return {
    kind: 'struct',
    fields: [
      { name: 'key', type: key },
      { name: 'value', type: value },
    ],
  };
}

/**
 * A column of values, which every codec reads into and writes from. A NULL takes a byte in `present` and nothing
 * else, not even in a struct's children.
 */
export class Vector {
  /** A 1 or a 0 for each entry. */
  readonly present = new ByteWriter();
  /** Fixed-width values, the 4-byte sizes of arrays and maps, or strings: each after a 4-byte length, or as a 4-byte id. */
  readonly data = new ByteWriter();
  readonly children: readonly Vector[];
  nulls = 0;
  /** What the ids in `data` stand for, for as long as the strings repeat enough to be worth it. */
  dictionary: Dictionary | undefined;
  /** The length of all the strings that ids stand for. */
  private bytesBehindIds = 0;

  constructor(
    readonly type: HiveType,
    private readonly seeksDictionaries = false,
  ) {
    this.children = childTypes(type).map((child) => new Vector(child, seeksDictionaries));
    this.clear();
  }

  get count(): number {
    return this.present.length;
  }

  get valueCount(): number {
    return this.count - this.nulls;
  }

  /** What `data` would take without a dictionary. */
  get plainDataSize(): number {
    return this.data.length + this.bytesBehindIds;
  }

  /** The size of all its values, each counted in full. */
  get byteSize(): number {
    return this.count + this.plainDataSize + totalOf(this.children, (child) => child.byteSize);
  }

  /** The memory that it really takes. */
  get heldBytes(): number {
    const own = this.count + this.data.length + (this.dictionary?.entries.length ?? 0);
    return own + totalOf(this.children, (child) => child.heldBytes);
  }

  child(position = 0): Vector {
    return itemAt(this.children, position);
  }

  pushNull(): void {
    this.present.byte(0);
    this.nulls++;
  }

  pushNulls(count: number): void {
    this.present.repeat(0, count);
    this.nulls += count;
  }

  /** Adds an entry that is not NULL, whose value the caller then writes: a string by `putBytes`, others to `data`. */
  push(): ByteWriter {
    this.present.byte(1);
    return this.data;
  }

  pushBytes(source: DataView, start: number, end: number): void {
    this.present.byte(1);
    this.putBytes(source, start, end);
  }

  pushBuffer(bytes: Uint8Array): void {
    this.pushBytes(viewOf(bytes), 0, bytes.length);
  }

  pushText(text: string): void {
    textBytes.length = 0;
    textBytes.text(text);
    this.pushBytes(textBytes.view, 0, textBytes.length);
  }

  /** Writes the string of an entry that the caller marks in `present`. */
  putBytes(source: DataView, start: number, end: number): void {
    if (this.dictionary) this.putId(this.dictionary.idOf(source, start, end), end - start);
    else this.data.copyWithLength(source, start, end);
  }

  /** The same, for a string of this length that is in the dictionary already. */
  putId(id: number, length: number): void {
    this.data.int32(id);
    this.bytesBehindIds += length;
    if (this.data.length === TRIAL_VALUES * 4) this.weighDictionaries();
  }

  /** Gives up each dictionary that saves too little. */
  weighDictionaries(): void {
    for (const child of this.children) child.weighDictionaries();
    if (this.dictionary && repeatsTooLittle(this.dictionary, this.data.length / 4)) this.dropDictionary();
  }

  /** Puts the strings in place of their ids. */
  dropDictionary(): void {
    const { dictionary, data } = this;
    if (!dictionary) return;
    const ids = data.words().slice();
    data.length = 0;
    for (const id of ids) dictionary.copyEntry(id, data);
    this.dictionary = undefined;
    this.bytesBehindIds = 0;
  }

  clear(): void {
    this.present.length = 0;
    this.data.length = 0;
    this.nulls = 0;
    this.bytesBehindIds = 0;
    this.dictionary = this.seeksDictionaries && holdsBytes(this.type) ? new Dictionary() : undefined;
    for (const child of this.children) child.clear();
  }
}

const textBytes = new ByteWriter();
