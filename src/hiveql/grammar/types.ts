import { HiveError } from '../../hive/errors.ts';
import {
  type HiveType,
  isSameType,
  type PlainKind,
  type StructField,
  typeName,
  withInnerTypes,
} from '../../hive/types.ts';
import { AnyWord, Colon, Comma, Greater, LeftParen, Less, RightParen } from '../lexer.ts';
import type { ColumnDefinition } from '../syntax/storage.ts';
import type { Rule } from './base.ts';
import { NameGrammar } from './names.ts';

const MAX_LENGTH = { char: 255, varchar: 65535 };
const MAX_PRECISION = 38;

export abstract class TypeGrammar extends NameGrammar {
  protected readonly primitiveType: Rule<HiveType> = this.rule('primitiveType', () => {
    const start = this.here();
    const plain = (kind: PlainKind) => (): HiveType => ({ kind });
    const sized = (kind: 'char' | 'varchar') => (): HiveType => ({
      kind,
      length: this.inParens(() => this.wholeNumber()),
    });
    const type = this.choice<HiveType>({
      STRING: plain('string'),
      'INT|INTEGER': plain('int'),
      BIGINT: plain('bigint'),
      SMALLINT: plain('smallint'),
      TINYINT: plain('tinyint'),
      FLOAT: plain('float'),
      DOUBLE: () => {
        this.flag('PRECISION');
        return { kind: 'double' };
      },
      DECIMAL: () => this.decimal(),
      BOOLEAN: plain('boolean'),
      DATE: plain('date'),
      TIMESTAMP: plain('timestamp'),
      BINARY: plain('binary'),
      CHAR: sized('char'),
      VARCHAR: sized('varchar'),
    });
    this.ACTION(() => {
      const fault = rangeFault(type);
      if (fault) throw new HiveError(fault, { span: this.since(start) });
    });
    return type;
  });

  protected readonly type: Rule<HiveType> = this.rule('type', () => {
    const complex = (): HiveType =>
      this.choice<HiveType>({
        ARRAY: () => this.inAngles(() => ({ kind: 'array', element: this.run(this.type) })),
        MAP: () =>
          this.inAngles(() => {
            const key = this.run(this.primitiveType);
            this.take(Comma);
            return { kind: 'map', key, value: this.run(this.type) };
          }),
        STRUCT: () => this.inAngles(() => ({ kind: 'struct', fields: this.list(() => this.structField()) })),
        UNIONTYPE: () => this.inAngles(() => ({ kind: 'uniontype', members: this.run(this.types) })),
      });
    return this.OR({
      ERR_MSG: 'a type',
      DEF: [{ ALT: () => this.run(this.primitiveType) }, { ALT: () => this.nested(complex) }],
    });
  });

  private readonly types: Rule<HiveType[]> = this.rule('types', () => this.list(() => this.run(this.type)));

  protected readonly columnDefinition: Rule<ColumnDefinition> = this.rule('columnDefinition', () => {
    const name = this.columnName(AnyWord);
    const declared = this.run(this.type);
    const comment = this.comment();
    return this.ACTION(() => {
      const type = withLowerCaseFields(declared);
      return { ...name, type, comment, ...(!isSameType(type, declared) && { declaredType: typeName(declared) }) };
    });
  });

  protected readonly columnDefinitions: Rule<ColumnDefinition[]> = this.rule('columnDefinitions', () =>
    this.inParens(() => this.list(() => this.run(this.columnDefinition))),
  );

  private decimal(): HiveType {
    const bounds = this.OPTION(() => {
      this.take(LeftParen);
      const precision = this.wholeNumber();
      const scale = this.OPTION2(() => {
        this.take(Comma);
        return this.wholeNumber();
      });
      this.take(RightParen);
      return { precision, scale: scale ?? 0 };
    });
    return { kind: 'decimal', precision: 10, scale: 0, ...bounds };
  }

  private structField(): StructField {
    const name = this.LA(1).image.replaceAll('`', '');
    this.columnName(AnyWord);
    this.take(Colon);
    const type = this.run(this.type);
    this.comment();
    return { name, type };
  }

  private inAngles(inside: () => HiveType): HiveType {
    this.take(Less);
    const type = inside();
    this.take(Greater);
    return type;
  }
}

function withLowerCaseFields(declared: HiveType): HiveType {
  const type = withInnerTypes(declared, withLowerCaseFields);
  if (type.kind !== 'struct') return type;
  return { ...type, fields: type.fields.map((field) => ({ ...field, name: field.name.toLowerCase() })) };
}

function rangeFault(type: HiveType): string | undefined {
  if ((type.kind === 'char' || type.kind === 'varchar') && (type.length < 1 || type.length > MAX_LENGTH[type.kind]))
    return `The length of a ${type.kind} must be from 1 to ${MAX_LENGTH[type.kind]}`;
  if (type.kind !== 'decimal') return undefined;
  if (type.precision < 1 || type.precision > MAX_PRECISION)
    return `Decimal precision out of allowed range [1,${MAX_PRECISION}]`;
  return type.scale > type.precision ? 'Decimal scale must be less than or equal to precision' : undefined;
}
