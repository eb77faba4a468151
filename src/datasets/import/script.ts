import { type HiveType, typeName } from '../../hive/types.ts';
import { typedName } from '../../hiveql/keywords.ts';
import type { TableColumn } from '../../warehouse/state.ts';
import { stringLiteral } from '../string-literal.ts';
import type { Prepared } from './prepare.ts';

const COMMENT_WIDTH = 70;

export interface Target {
  /** As HiveQL names it. */
  readonly table: string;
  readonly replaces: boolean;
  readonly copyName: string;
  readonly fileName: string;
}

/** The statements that make the table, each with its comments. */
export function statementsFor(
  { columns, storage, changes }: Prepared,
  { table, replaces, copyName, fileName }: Target,
): string[] {
  const widest = Math.max(...columns.map(({ name }) => typedName(name).length));
  const create = [
    `CREATE TABLE ${table} (`,
    columns.map((column) => `  ${definition(column, widest)}`).join(',\n'),
    ')',
    ...storage,
  ];
  const origin =
    changes.length > 0
      ? [
          ...comment(`LOAD only copies bytes, so this is a cleaned copy of ${fileName}:`),
          ...changes.flatMap((change) => comment(change, '* ')),
        ]
      : comment(`This is an exact copy of ${fileName}.`);
  const load = [...origin, `LOAD DATA LOCAL INPATH '${copyName}' INTO TABLE ${table}`];
  return [...(replaces ? [`DROP TABLE ${table}`] : []), create.join('\n'), load.join('\n')].map((text) => `${text};`);
}

function definition({ name, type, comment: header }: TableColumn, width: number): string {
  return `${typedName(name).padEnd(width)} ${declared(type)}${header ? ` COMMENT ${stringLiteral(header)}` : ''}`;
}

function declared(type: HiveType): string {
  switch (type.kind) {
    case 'array':
      return `ARRAY<${declared(type.element)}>`;
    case 'map':
      return `MAP<${declared(type.key)}, ${declared(type.value)}>`;
    case 'struct':
      return `STRUCT<${type.fields.map((field) => `${typedName(field.name)}: ${declared(field.type)}`).join(', ')}>`;
    case 'uniontype':
      return `UNIONTYPE<${type.members.map(declared).join(', ')}>`;
    default:
      return typeName(type).toUpperCase();
  }
}

/** Hive pastes variables into comments too, so the file's text must not be able to name one, or to end the line. */
function comment(text: string, bullet = ''): string[] {
  const harmless = text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').replaceAll('${', '$ {');
  const lines = harmless.match(new RegExp(`\\S.{0,${COMMENT_WIDTH - bullet.length - 1}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line, at) => `-- ${at === 0 ? bullet : ' '.repeat(bullet.length)}${line}`);
}
