import { itemAt, totalOf } from '../../common/lists.ts';
import { type HiveType, type StructField, typeName, VOID } from '../../hive/types.ts';
import { storageError } from '../failures.ts';
import { childTypes, widthOf } from '../vectors/vector.ts';
import { bytesIn, numberIn, structIn, type ThriftStruct } from './thrift.ts';

export const PHYSICAL = { boolean: 0, int32: 1, int64: 2, int96: 3, float: 4, double: 5, bytes: 6, fixed: 7 } as const;
const REPETITION = { required: 0, optional: 1, repeated: 2 } as const;
const ANNOTATION = { utf8: 0, map: 1, entries: 2, list: 3, decimal: 5, date: 6, int8: 15, int16: 16 } as const;
const TIME_ANNOTATIONS = [7, 8, 9, 10];
const LOGICAL_TIMES = [7, 8];
const DEEPEST = 100;

/** The fields of Thrift's SchemaElement. */
const FIELD = {
  physical: 1,
  length: 2,
  repetition: 3,
  name: 4,
  children: 5,
  annotation: 6,
  scale: 7,
  precision: 8,
  logical: 10,
} as const;

const PRIMITIVES: Partial<Record<HiveType['kind'], readonly [physical: number, annotation?: number]>> = {
  boolean: [PHYSICAL.boolean],
  int: [PHYSICAL.int32],
  tinyint: [PHYSICAL.int32, ANNOTATION.int8],
  smallint: [PHYSICAL.int32, ANNOTATION.int16],
  date: [PHYSICAL.int32, ANNOTATION.date],
  bigint: [PHYSICAL.int64],
  timestamp: [PHYSICAL.int96],
  float: [PHYSICAL.float],
  double: [PHYSICAL.double],
  binary: [PHYSICAL.bytes],
  string: [PHYSICAL.bytes, ANNOTATION.utf8],
  decimal: [PHYSICAL.fixed, ANNOTATION.decimal],
};

/** Only scratch files have this type: 16 plain bytes, which DuckDB turns into an integer far sooner than a decimal. */
export const NANOSECONDS: HiveType = { kind: 'interval_day_time' };

/** Hive's names for the groups that Parquet puts inside a list and a map. */
export const LIST_PATH = ['bag', 'array_element'] as const;
export const MAP_GROUP = 'map';

function storageOf(type: HiveType): readonly [physical: number, annotation?: number] {
  if (type.kind === NANOSECONDS.kind) return [PHYSICAL.fixed];
  return PRIMITIVES[type.kind] ?? [PHYSICAL.bytes, ANNOTATION.utf8];
}

export function physicalType(type: HiveType): number {
  return storageOf(type)[0];
}

/** Of a type that is stored as a big-endian integer. A decimal takes the fewest bytes that hold its digits and its sign. */
export function fixedWidth(type: HiveType): number | undefined {
  if (type.kind === 'decimal') return Math.ceil((type.precision * Math.log2(10) + 1) / 8);
  return type.kind === NANOSECONDS.kind ? widthOf(type) : undefined;
}

export function refuseUnions(columns: readonly StructField[]): void {
  const hasUnion = (type: HiveType): boolean => type.kind === 'uniontype' || childTypes(type).some(hasUnion);
  const column = columns.find(({ type }) => hasUnion(type));
  if (!column) return;
  throw storageError(
    `Unknown field type: ${typeName(column.type)}`,
    'Parquet has no unions. Use ORC, or a STRUCT with a field for each type.',
  );
}

/** The schema as Hive writes it: a tree flattened depth first. */
export function schemaElements(columns: readonly StructField[]): ThriftStruct[] {
  const root = { [FIELD.name]: 'hive_schema', [FIELD.children]: columns.length };
  return [root, ...columns.flatMap(({ name, type }) => elementsOf(name, type))];
}

function elementsOf(name: string, type: HiveType, repetition: number = REPETITION.optional): ThriftStruct[] {
  const group = (groupName: string, repeats: number, children: number, annotation?: number): ThriftStruct => ({
    [FIELD.repetition]: repeats,
    [FIELD.name]: groupName,
    [FIELD.children]: children,
    [FIELD.annotation]: annotation,
  });
  switch (type.kind) {
    case 'struct':
      return [
        group(name, repetition, type.fields.length),
        ...type.fields.flatMap((field) => elementsOf(field.name, field.type)),
      ];
    case 'array':
      return [
        group(name, repetition, 1, ANNOTATION.list),
        group(LIST_PATH[0], REPETITION.repeated, 1),
        ...elementsOf(LIST_PATH[1], type.element),
      ];
    case 'map':
      return [
        group(name, repetition, 1, ANNOTATION.map),
        group(MAP_GROUP, REPETITION.repeated, 2, ANNOTATION.entries),
        ...elementsOf('key', type.key, REPETITION.required),
        ...elementsOf('value', type.value),
      ];
    default: {
      const [physical, annotation] = storageOf(type);
      const decimal = type.kind === 'decimal' ? type : undefined;
      const element = {
        [FIELD.physical]: physical,
        [FIELD.length]: fixedWidth(type),
        [FIELD.repetition]: repetition,
        [FIELD.name]: name,
        [FIELD.annotation]: annotation,
        [FIELD.scale]: decimal?.scale,
        [FIELD.precision]: decimal?.precision,
      };
      return [element];
    }
  }
}

/** A column of a file, and how many of the file's leaf columns hold it. */
export interface ParquetColumn extends StructField {
  readonly leaves: number;
}

interface Node {
  readonly element: ThriftStruct;
  readonly name: string;
  readonly children: readonly Node[];
}

/** The columns of any writer's schema, under the nearest Hive types. One that has none is void. */
export function columnsOfSchema(elements: readonly ThriftStruct[]): ParquetColumn[] {
  let next = 0;
  const readNode = (depth: number): Node => {
    if (depth > DEEPEST) throw new Error('its schema is nested too deeply');
    const element = itemAt(elements, next++);
    const children: Node[] = [];
    while (children.length < (numberIn(element, FIELD.children) ?? 0)) children.push(readNode(depth + 1));
    return { element, name: bytesIn(element, FIELD.name)?.toString() ?? '', children };
  };
  const leavesOf = ({ children }: Node): number => totalOf(children, (child) => leavesOf(child)) || 1;
  return readNode(0).children.map((node) => ({ ...fieldOf(node), leaves: leavesOf(node) }));
}

function fieldOf(node: Node): StructField {
  const isRepeated = numberIn(node.element, FIELD.repetition) === REPETITION.repeated;
  return { name: node.name, type: isRepeated ? { kind: 'array', element: typeOf(node) } : typeOf(node) };
}

function typeOf({ element, name, children }: Node): HiveType {
  const [repeated] = children;
  if (!repeated) return primitiveOf(element);
  const annotation = numberIn(element, FIELD.annotation);
  const inner = repeated.children.map((child) => fieldOf(child).type);
  if (annotation === ANNOTATION.map || annotation === ANNOTATION.entries) {
    return { kind: 'map', key: itemAt(inner, 0), value: itemAt(inner, 1) };
  }
  if (annotation !== ANNOTATION.list) return { kind: 'struct', fields: children.map(fieldOf) };
  // Older writers made the repeated group the element itself.
  const wrapsElement = inner.length === 1 && repeated.name !== 'array' && repeated.name !== `${name}_tuple`;
  return { kind: 'array', element: wrapsElement ? itemAt(inner, 0) : typeOf(repeated) };
}

function primitiveOf(element: ThriftStruct): HiveType {
  const physical = numberIn(element, FIELD.physical);
  const annotation = numberIn(element, FIELD.annotation);
  if (annotation === ANNOTATION.decimal) {
    const [precision = 38, scale = 0] = [numberIn(element, FIELD.precision), numberIn(element, FIELD.scale)];
    return precision > 0 && precision <= 38 && scale >= 0 && scale <= precision
      ? { kind: 'decimal', precision, scale }
      : VOID;
  }
  // Hive 2.3 knows no time of day, and no timestamp but INT96.
  const logical = structIn(element, FIELD.logical);
  if (TIME_ANNOTATIONS.includes(annotation ?? -1) || LOGICAL_TIMES.some((id) => logical[id])) return VOID;
  const candidates = Object.entries(PRIMITIVES).filter(([, storage]) => storage[0] === physical);
  const found = candidates.find(([, storage]) => storage[1] === annotation) ?? candidates[0];
  return found && found[0] !== 'decimal' ? ({ kind: found[0] } as HiveType) : VOID;
}
