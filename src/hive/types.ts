export type IntegerKind = 'tinyint' | 'smallint' | 'int' | 'bigint';

export type PlainKind =
  | IntegerKind
  | 'float'
  | 'double'
  | 'boolean'
  | 'string'
  | 'binary'
  | 'date'
  | 'timestamp'
  | 'interval_year_month'
  | 'interval_day_time'
  | 'void';

export interface StructField {
  readonly name: string;
  readonly type: HiveType;
}

export type HiveType =
  | { readonly kind: PlainKind }
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'char' | 'varchar'; readonly length: number }
  | { readonly kind: 'array'; readonly element: HiveType }
  | { readonly kind: 'map'; readonly key: HiveType; readonly value: HiveType }
  | { readonly kind: 'struct'; readonly fields: readonly StructField[] }
  | { readonly kind: 'uniontype'; readonly members: readonly HiveType[] };

export const VOID: HiveType = { kind: 'void' };
export const BOOLEAN: HiveType = { kind: 'boolean' };
export const INT: HiveType = { kind: 'int' };
export const BIGINT: HiveType = { kind: 'bigint' };
export const DOUBLE: HiveType = { kind: 'double' };
export const STRING: HiveType = { kind: 'string' };

/** The type as Hive prints it, such as `map<string,decimal(6,2)>`. */
export function typeName(type: HiveType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'char':
    case 'varchar':
      return `${type.kind}(${type.length})`;
    case 'array':
      return `array<${typeName(type.element)}>`;
    case 'map':
      return `map<${typeName(type.key)},${typeName(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}:${typeName(field.type)}`).join(',')}>`;
    case 'uniontype':
      return `uniontype<${type.members.map(typeName).join(',')}>`;
    default:
      return type.kind;
  }
}

export function isSameType(a: HiveType, b: HiveType): boolean {
  return typeName(a) === typeName(b);
}

export function isPrimitive(type: HiveType): boolean {
  return type.kind !== 'array' && type.kind !== 'map' && !isRecord(type);
}

/** Whether a value is held as a fixed row of fields. */
export function isRecord(type: HiveType): boolean {
  return type.kind === 'struct' || type.kind === 'uniontype';
}

/** A union is held as its tag and then a field for each member, which is NULL unless the tag names it. */
export function fieldTypes(type: HiveType): HiveType[] {
  if (type.kind === 'uniontype') return [INT, ...type.members];
  return type.kind === 'struct' ? type.fields.map((field) => field.type) : [];
}

/** The types directly inside this one, as it is written. */
export function innerTypes(type: HiveType): readonly HiveType[] {
  if (type.kind === 'array') return [type.element];
  if (type.kind === 'map') return [type.key, type.value];
  return type.kind === 'uniontype' ? type.members : fieldTypes(type);
}

/** The same type, with each type directly inside it replaced. */
export function withInnerTypes(type: HiveType, replace: (inner: HiveType) => HiveType): HiveType {
  switch (type.kind) {
    case 'array':
      return { ...type, element: replace(type.element) };
    case 'map':
      return { ...type, key: replace(type.key), value: replace(type.value) };
    case 'struct':
      return { ...type, fields: type.fields.map((field) => ({ ...field, type: replace(field.type) })) };
    case 'uniontype':
      return { ...type, members: type.members.map(replace) };
    default:
      return type;
  }
}
