import { type IToken, type TokenType, tokenMatcher } from 'chevrotain';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import type { Keyword } from '../keywords.ts';
import { AnyWord, ColumnWord, Dot, Equals, Identifier, NumberLiteral, StringLiteral, spanOf } from '../lexer.ts';
import { unquoteName, unquoteString } from '../strings.ts';
import type { Name, PartitionSpec, PartitionValue, PropertyList, QualifiedName, Text } from '../syntax/names.ts';
import { Grammar, type Rule } from './base.ts';

/** Names, constants and the small lists that many statements share. */
export abstract class NameGrammar extends Grammar {
  protected name(): Name {
    return this.nameFrom(this.take(Identifier));
  }

  /** Where nothing but a column's name can stand, `AnyWord` lets even FROM be one. */
  protected columnName(words: TokenType = ColumnWord): Name {
    const token = this.take(words);
    if (!this.RECORDING_PHASE && !tokenMatcher(token, Identifier)) this.reservedNames.push(token);
    return this.nameFrom(token);
  }

  protected nameFrom(token: IToken): Name {
    return { name: unquoteName(token.image), span: spanOf(token) };
  }

  protected text(): Text {
    const token = this.take(StringLiteral);
    return { value: unquoteString(token.image), span: spanOf(token) };
  }

  protected wholeNumber(): number {
    const token = this.take(NumberLiteral);
    if (this.RECORDING_PHASE || (/^\d+$/.test(token.image) && Number(token.image) < 2 ** 31))
      return Number(token.image);
    throw this.refusal(`Expected a whole number up to 2147483647, but found ${token.image}`, spanOf(token));
  }

  protected comment(): string | undefined {
    return this.clause('COMMENT', () => this.text().value);
  }

  protected optionalProperties(keyword: Keyword): PropertyList {
    return this.clause(keyword, () => this.run(this.properties)) ?? new Map();
  }

  private refuseNull(): void {
    if (!this.ahead('NULL')) return;
    throw new HiveError('Cannot add a partition column of type void', {
      code: ERROR_CODES.partitionTypeMismatch,
      span: spanOf(this.LA(1)),
      hint: 'A partition value cannot be NULL. Only a dynamic insert puts rows in the default partition.',
    });
  }

  protected optionalPartition(): PartitionSpec | undefined {
    return this.option(9, () => this.run(this.partitionSpec));
  }

  protected readonly qualifiedName: Rule<QualifiedName> = this.rule('qualifiedName', () => {
    const first = this.name();
    const second = this.OPTION(() => {
      this.take(Dot);
      return this.name();
    });
    return this.ACTION(() => {
      if (second) return { database: first.name, name: second.name, span: this.since(first.span.start) };
      // SHOW CREATE TABLE puts both parts inside one pair of backticks.
      const [, database, name] = /^([^.]+)\.([^.]+)$/.exec(first.name) ?? [];
      return name ? { database, name, span: first.span } : first;
    });
  });

  protected readonly columnNames: Rule<Name[]> = this.rule('columnNames', () =>
    this.inParens(() => this.list(() => this.columnName())),
  );

  protected readonly properties: Rule<PropertyList> = this.rule('properties', () => {
    const pair = (): [string, string] => {
      const key = this.text().value;
      this.take(Equals);
      return [key, this.text().value];
    };
    return new Map(this.inParens(() => this.list(pair)));
  });

  /** A partition's value, as text. Without quotes, `02` is the number 2, even for a STRING column. */
  protected readonly constant: Rule<string> = this.rule('constant', () =>
    this.OR({
      ERR_MSG: 'a number or a quoted string',
      DEF: [
        { ALT: () => this.text().value },
        { ALT: () => this.take(NumberLiteral).image.replace(/^0+(?=\d)/, '') },
        {
          ALT: () =>
            this.choice({ TRUE: () => 'true', FALSE: () => 'false', 'DATE|TIMESTAMP': () => this.text().value }),
        },
      ],
    }),
  );

  protected readonly partitionSpec: Rule<PartitionSpec> = this.rule('partitionSpec', () => {
    const part = (): PartitionValue => ({
      ...this.columnName(AnyWord),
      value: this.OPTION(() => {
        this.take(Equals);
        this.ACTION(() => this.refuseNull());
        return this.run(this.constant);
      }),
    });
    return this.spanned(() => {
      this.take('PARTITION');
      return { values: this.inParens(() => this.list(part)) };
    });
  });
}
