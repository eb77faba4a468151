import { itemAt } from '../../common/lists.ts';
import { type HiveType, innerTypes, VOID } from '../../hive/types.ts';
import { encode, type Message } from './protobuf.ts';

/** A node of a file's type tree. Columns are numbered depth first, so a node's take the ids up to `endId`. */
export interface OrcColumn {
  readonly id: number;
  readonly endId: number;
  readonly type: HiveType;
  /** A map has two: its keys and its values. */
  readonly children: readonly OrcColumn[];
}

/** By their numbers in a file. */
const KINDS = [
  ...['boolean', 'tinyint', 'smallint', 'int', 'bigint', 'float', 'double', 'string', 'binary', 'timestamp'],
  ...['array', 'map', 'struct', 'uniontype', 'decimal', 'date', 'varchar', 'char'],
] as readonly HiveType['kind'][];

/** The fields of the Type message. */
const FIELD = { kind: 1, children: 2, names: 3, length: 4, precision: 5, scale: 6 } as const;
const DEEPEST = 100;

export function columnTree(type: HiveType, id = 0): OrcColumn {
  const children: OrcColumn[] = [];
  for (const child of innerTypes(type)) {
    children.push(columnTree(child, children.at(-1)?.endId ?? id + 1));
  }
  return { id, endId: children.at(-1)?.endId ?? id + 1, type, children };
}

export function encodeTypes({ type, children }: OrcColumn): Uint8Array[] {
  const own = encode({
    [FIELD.kind]: KINDS.indexOf(type.kind === 'void' ? 'string' : type.kind),
    [FIELD.children]: children.map((child) => child.id),
    [FIELD.names]: type.kind === 'struct' ? type.fields.map((field) => field.name) : undefined,
    [FIELD.length]: 'length' in type ? type.length : undefined,
    [FIELD.precision]: type.kind === 'decimal' ? type.precision : undefined,
    [FIELD.scale]: type.kind === 'decimal' ? type.scale : undefined,
  });
  return [own, ...children.flatMap(encodeTypes)];
}

export function decodeTypes(types: readonly Message[], id = 0, depth = 0): OrcColumn {
  if (depth > DEEPEST) throw new Error('its types are nested too deeply');
  const message = itemAt(types, id);
  const children: OrcColumn[] = [];
  for (const childId of message.numbers(FIELD.children)) {
    if (childId !== (children.at(-1)?.endId ?? id + 1)) throw new Error('its types are out of order');
    children.push(decodeTypes(types, childId, depth + 1));
  }
  return { id, endId: children.at(-1)?.endId ?? id + 1, type: typeOf(message, children), children };
}

function typeOf(message: Message, children: readonly OrcColumn[]): HiveType {
  const kind = KINDS[message.number(FIELD.kind)];
  switch (kind) {
    case undefined:
      return VOID;
    case 'array':
      return { kind, element: itemAt(children, 0).type };
    case 'map':
      return { kind, key: itemAt(children, 0).type, value: itemAt(children, 1).type };
    case 'struct': {
      const names = message.strings(FIELD.names);
      return { kind, fields: children.map(({ type }, at) => ({ name: itemAt(names, at), type })) };
    }
    case 'uniontype':
      return { kind, members: children.map(({ type }) => type) };
    case 'decimal': {
      // Hive 0.11 wrote neither.
      const [precision, scale] = [message.number(FIELD.precision) || 38, message.number(FIELD.scale, 18)];
      if (precision > 38 || scale > precision) throw new Error('it has an impossible decimal type');
      return { kind, precision, scale };
    }
    case 'char':
    case 'varchar':
      return { kind, length: message.number(FIELD.length) };
    default:
      return { kind };
  }
}
