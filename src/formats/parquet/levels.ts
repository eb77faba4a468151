import type { HiveType } from '../../hive/types.ts';
import { ByteReader } from '../bytes/byte-reader.ts';
import { ByteWriter } from '../bytes/byte-writer.ts';
import type { Vector } from '../vectors/vector.ts';
import { LIST_PATH, MAP_GROUP } from './schema.ts';

/** Dremel's account of nesting: for each slot, how deep its path is defined, and at which list it repeats. */
interface Levels {
  readonly definition: Uint8Array;
  readonly repetition: Uint8Array;
  readonly maxDefinition: number;
  readonly maxRepetition: number;
}

/** A shorter run of equal values would save little more than its headers cost. */
const SHORTEST_RUN_BITS = 64;

export interface Leaf extends Levels {
  readonly path: readonly string[];
  readonly type: HiveType;
  readonly vector: Vector;
}

/** Takes a column apart into its primitive leaves. */
export function leavesOf(name: string, type: HiveType, vector: Vector): Leaf[] {
  const definition = vector.present.contents();
  return shred([name], type, vector, { definition, repetition: new Uint8Array(), maxDefinition: 1, maxRepetition: 0 });
}

/** `levels` already tell which of the vector's entries are NULL. */
function shred(path: readonly string[], type: HiveType, vector: Vector, levels: Levels): Leaf[] {
  const optional = (steps: readonly string[], childType: HiveType, child: Vector, around: Levels): Leaf[] =>
    shred([...path, ...steps], childType, child, withNulls(around, child));
  switch (type.kind) {
    case 'struct':
      return type.fields.flatMap((field, at) => optional([field.name], field.type, vector.child(at), levels));
    case 'array':
      return optional(LIST_PATH, type.element, vector.child(), withItems(levels, vector));
    case 'map': {
      const entries = withItems(levels, vector);
      return [
        ...shred([...path, MAP_GROUP, 'key'], type.key, vector.child().child(0), entries),
        ...optional([MAP_GROUP, 'value'], type.value, vector.child().child(1), entries),
      ];
    }
    default:
      return [{ ...levels, path, type, vector }];
  }
}

function withNulls(levels: Levels, { present }: Vector): Levels {
  const { maxDefinition } = levels;
  const definition = Uint8Array.from(levels.definition);
  for (let slot = 0, entry = 0; slot < definition.length; slot++) {
    if (definition[slot] === maxDefinition) definition[slot] = maxDefinition + present.view.getUint8(entry++);
  }
  return { ...levels, definition, maxDefinition: maxDefinition + 1 };
}

function withItems(levels: Levels, lists: Vector): Levels {
  const [maxDefinition, maxRepetition] = [levels.maxDefinition + 1, levels.maxRepetition + 1];
  const [definition, repetition] = [new ByteWriter(), new ByteWriter()];
  const sizes = new ByteReader(lists.data.contents());
  levels.definition.forEach((defined, slot) => {
    const size = defined === levels.maxDefinition ? sizes.int32() : 0;
    definition.byte(size > 0 ? maxDefinition : defined);
    repetition.byte(levels.repetition[slot] ?? 0);
    for (let item = 1; item < size; item++) {
      definition.byte(maxDefinition);
      repetition.byte(maxRepetition);
    }
  });
  return { definition: definition.contents(), repetition: repetition.contents(), maxDefinition, maxRepetition };
}

export function bitWidth(maximum: number): number {
  return 32 - Math.clz32(maximum);
}

/** The levels that open a data page, each kind after its length. */
export function writeLevels(out: ByteWriter, leaf: Leaf): void {
  const write = (levels: Uint8Array, maximum: number, isConstant: boolean): void => {
    const lengthAt = out.claim(4);
    if (isConstant) {
      out.varint(levels.length * 2);
      out.byte(maximum);
    } else {
      writeRuns(out, levels, bitWidth(maximum));
    }
    out.view.setInt32(lengthAt, out.length - lengthAt - 4, true);
  };
  if (leaf.maxRepetition > 0) write(leaf.repetition, leaf.maxRepetition, false);
  write(leaf.definition, leaf.maxDefinition, leaf.definition.length === leaf.vector.valueCount);
}

/** The hybrid encoding: groups of eight packed values, until a group starts a run of equal ones. */
export function writeRuns(out: ByteWriter, values: Uint8Array | Int32Array, width: number): void {
  let packedFrom = 0;
  for (let at = 0; at < values.length; ) {
    const value = values[at] ?? 0;
    let end = at + 1;
    while (end < values.length && values[end] === value) end++;
    if ((end - at) * width < SHORTEST_RUN_BITS) {
      at += 8;
      continue;
    }
    if (packedFrom < at) writePackedRun(out, values.subarray(packedFrom, at), width);
    out.varint((end - at) * 2);
    for (let shift = 0; shift < width; shift += 8) out.byte(value >> shift);
    at = packedFrom = end;
  }
  if (packedFrom < values.length) writePackedRun(out, values.subarray(packedFrom), width);
}

/** One bit-packed run of the hybrid encoding, padded to whole groups of eight values. */
export function writePackedRun(out: ByteWriter, values: Uint8Array | Int32Array, width: number): void {
  const groups = Math.ceil(values.length / 8);
  out.varint(groups * 2 + 1);
  const end = out.length + groups * width;
  packBits(out, values, width);
  out.repeat(0, end - out.length);
}

/** Lowest bit first. The width is at most 24. */
export function packBits(out: ByteWriter, values: Uint8Array | Int32Array, width: number): void {
  if (width === 8 || width === 16) {
    out.append(new Uint8Array((width === 8 ? new Uint8Array(values) : new Uint16Array(values)).buffer));
    return;
  }
  const size = Math.ceil((values.length * width) / 8);
  // Each step writes a whole word, of which the next steps overwrite the unfinished part.
  let to = out.claim(size + 4);
  const { view } = out;
  let held = 0;
  let heldBits = 0;
  for (let at = 0; at < values.length; at++) {
    held |= (values[at] ?? 0) << heldBits;
    view.setInt32(to, held, true);
    heldBits += width;
    to += heldBits >> 3;
    held >>>= heldBits & 24;
    heldBits &= 7;
  }
  out.length -= 4;
}
