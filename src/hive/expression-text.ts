import type { AggregateCall, Column, Expression, TableFunctionCall } from './expression.ts';
import { isNumeric } from './type-groups.ts';
import { type HiveType, typeName } from './types.ts';

export type NameOf = (column: Column) => string;

const INFIX = new Set('+ - * / % div & | ^ = <> <=> < <= > >= and or like rlike'.split(' '));
const PREFIX = new Map([
  ['not', 'not'],
  ['negative', '-'],
  ['~', '~'],
]);

/** The functions that EXPLAIN shows a conversion as. */
const CONVERTERS: Partial<Record<HiveType['kind'], string>> = {
  tinyint: 'UDFToByte',
  smallint: 'UDFToShort',
  int: 'UDFToInteger',
  bigint: 'UDFToLong',
  float: 'UDFToFloat',
  double: 'UDFToDouble',
  boolean: 'UDFToBoolean',
  string: 'UDFToString',
};

/** An expression as EXPLAIN prints it, such as `((kg > 10) and port is not null)`. */
export function expressionText(expression: Expression, nameOf: NameOf = ({ name }) => name): string {
  return written(expression, nameOf, (operand, type) => {
    const converter = CONVERTERS[type.kind];
    return converter ? `${converter}(${operand})` : `CAST( ${operand} AS ${typeName(type)})`;
  });
}

/** For captions: without the outer brackets, and with conversions as a learner would type them. */
export function readableText(expression: Expression, nameOf: NameOf = ({ name }) => name): string {
  const text = written(expression, nameOf, (operand, type) => `CAST(${operand} AS ${typeName(type).toUpperCase()})`);
  const isBracketed = expression.kind === 'call' && (INFIX.has(expression.name) || PREFIX.has(expression.name));
  return isBracketed ? text.slice(1, -1) : text;
}

/** A call as a learner would type it, where EXPLAIN prints `count()` and brackets around everything. */
export function callText(call: AggregateCall | TableFunctionCall): string {
  const args = call.args.map((arg) => readableText(arg)).join(', ') || (call.name === 'count' ? '*' : '');
  return `${call.name}(${'distinct' in call && call.distinct ? 'DISTINCT ' : ''}${args})`;
}

export function aggregateText(call: AggregateCall | TableFunctionCall, nameOf?: NameOf): string {
  const args = call.args.map((arg) => expressionText(arg, nameOf)).join(', ');
  return `${call.name}(${'distinct' in call && call.distinct ? 'DISTINCT ' : ''}${args})`;
}

function written(expression: Expression, nameOf: NameOf, cast: (operand: string, type: HiveType) => string): string {
  const text = (part: Expression): string => written(part, nameOf, cast);
  switch (expression.kind) {
    case 'column':
      return nameOf(expression);
    case 'constant': {
      const isBare = isNumeric(expression.type) || expression.type.kind === 'boolean';
      return expression.value === null || isBare ? String(expression.value) : `'${expression.value}'`;
    }
    case 'cast':
      return cast(text(expression.operand), expression.type);
    case 'field': {
      const { type } = expression.struct;
      const struct = type.kind === 'array' ? type.element : type;
      return `${text(expression.struct)}.${struct.kind === 'struct' ? struct.fields[expression.position]?.name : ''}`;
    }
    case 'call':
      return operationText(expression.name, expression.args.map(text));
  }
}

function operationText(name: string, args: readonly string[]): string {
  const [first, ...rest] = args;
  if (INFIX.has(name)) return `(${args.join(` ${name} `)})`;
  if (PREFIX.has(name)) return `(${PREFIX.get(name)} ${first})`;
  switch (name) {
    case 'isnull':
      return `${first} is null`;
    case 'isnotnull':
      return `${first} is not null`;
    case 'in':
      return `(${first}) IN (${rest.join(', ')})`;
    case 'between':
      return `${first} BETWEEN ${rest.join(' AND ')}`;
    case 'in_file':
      return `${name}(${first}, ${rest[0]})`;
    case 'index':
      return `${first}[${rest[0]}]`;
    case 'when':
      return `CASE ${branchesText(args)} END`;
    case 'case':
      return `CASE (${first}) ${branchesText(rest)} END`;
    default:
      return `${name}(${args.join(', ')})`;
  }
}

function branchesText(branches: readonly string[]): string {
  const keyword = (at: number): string => (at % 2 === 1 ? 'THEN' : at === branches.length - 1 ? 'ELSE' : 'WHEN');
  return branches.map((branch, at) => `${keyword(at)} (${branch})`).join(' ');
}
