import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { ByteLength, Comma, Identifier, LeftParen, NumberLiteral, spanOf } from '../lexer.ts';
import type { Name } from '../syntax/names.ts';
import type { Condition, JoinSource, LateralSource, SampleSyntax, SourceSyntax } from '../syntax/queries.ts';
import { AtomGrammar } from './atoms.ts';
import type { Rule } from './base.ts';

const BYTE_UNITS = 'bkmg';

/** The FROM clause. */
export abstract class SourceGrammar extends AtomGrammar {
  protected readonly source: Rule<SourceSyntax> = this.rule('source', () => {
    let left = this.run(this.joinedSource);
    this.MANY(() => {
      const byComma = this.ahead(Comma);
      left = this.spanned(() => ({
        kind: 'join',
        type: this.run(this.joinType),
        left,
        right: this.rightOfJoin(),
        on: byComma ? undefined : this.condition('ON'),
        using: this.OPTION(() =>
          this.spanned(() => {
            this.take('USING');
            return { items: this.run(this.columnNames) };
          }),
        ),
      }));
    });
    return left;
  });

  protected readonly lateralView: Rule<Omit<LateralSource, 'input'>> = this.rule('lateralView', () =>
    this.spanned(() => {
      this.words('LATERAL', 'VIEW');
      return {
        kind: 'lateral-view',
        outer: this.flag('OUTER'),
        call: this.run(this.call),
        alias: this.name(),
        columns: this.clause('AS', () => this.list(() => this.columnName())) ?? [],
      };
    }),
  );

  protected condition(keyword: 'ON' | 'WHERE' | 'HAVING'): Condition | undefined {
    const start = this.here();
    return this.clause(keyword, () => ({ condition: this.run(this.expression), span: this.since(start) }));
  }

  /** LIMIT, SORT, CLUSTER and DISTRIBUTE are not reserved, so an alias must be told from the clause that they open. */
  protected atAlias(): boolean {
    return this.ahead(Identifier) && !this.ahead(undefined, 'BY') && !this.ahead('LIMIT', NumberLiteral);
  }

  private readonly joinType: Rule<JoinSource['type']> = this.rule('joinType', () => {
    const joined = (type: JoinSource['type']): JoinSource['type'] => {
      this.take('JOIN');
      return type;
    };
    const outer = (type: JoinSource['type'], number: number): JoinSource['type'] => {
      this.option(number, () => this.take('OUTER'));
      return joined(type);
    };
    const worded = (): JoinSource['type'] =>
      this.choice({
        JOIN: () => 'inner',
        'INNER|CROSS': () => joined('inner'),
        LEFT: () =>
          this.OR2([{ ALT: () => this.choice({ SEMI: () => joined('semi') }) }, { ALT: () => outer('left', 1) }]),
        RIGHT: () => outer('right', 2),
        FULL: () => outer('full', 3),
      });
    const comma = (): JoinSource['type'] => {
      this.take(Comma);
      return 'inner';
    };
    return this.OR([{ ALT: worded }, { ALT: comma }]);
  });

  private readonly joinedSource: Rule<SourceSyntax> = this.rule('joinedSource', () => {
    this.ACTION(() => this.refuseValues());
    let input = this.OR<SourceSyntax>({
      ERR_MSG: 'a table or a subquery',
      DEF: [
        { ALT: () => this.table() },
        { GATE: () => this.atBracketedQuery(), ALT: () => this.subquery() },
        { ALT: () => this.inParens(() => this.nested(() => this.run(this.source))) },
      ],
    });
    this.MANY(() => {
      input = { ...this.run(this.lateralView), input };
    });
    return input;
  });

  private readonly alias: Rule<Name> = this.rule('alias', () => {
    this.flag('AS');
    return this.name();
  });

  private readonly sample: Rule<SampleSyntax> = this.rule('sample', () => {
    const start = this.here();
    const buckets = (): Omit<SampleSyntax & { kind: 'bucket' }, 'span'> => {
      this.take('BUCKET');
      const bucket = this.wholeNumber();
      this.words('OUT', 'OF');
      const outOf = this.wholeNumber();
      return { kind: 'bucket', bucket, outOf, on: this.clause('ON', () => this.expressions()) ?? [] };
    };
    const share = (): { amount: number; kind: 'percent' | 'rows' } => ({
      amount: Number.parseFloat(this.take(NumberLiteral).image),
      kind: this.choice<'percent' | 'rows'>({ PERCENT: () => 'percent', ROWS: () => 'rows' }),
    });
    this.take('TABLESAMPLE');
    const sample = this.inParens(() =>
      this.OR({
        ERR_MSG: 'BUCKET x OUT OF y, n PERCENT, n ROWS or a size such as 10M',
        DEF: [{ ALT: buckets }, { ALT: share }, { ALT: () => ({ kind: 'bytes', amount: this.byteLength() }) }],
      }),
    );
    return { ...sample, span: this.since(start) };
  });

  private rightOfJoin(): SourceSyntax {
    const right = this.run(this.joinedSource);
    if (right.kind !== 'join') return right;
    const hint = 'Join the tables one after another, or make this a subquery with an alias.';
    throw this.refusal('Hive 2.3 takes no bracketed join on the right of a join', right.span, hint);
  }

  private refuseValues(): void {
    if (!this.ahead(LeftParen, 'VALUES')) return;
    throw new HiveError('Values clause with table constructor not yet supported', {
      code: ERROR_CODES.valuesAsTable,
      span: spanOf(this.LA(2)),
      hint: 'Hive 2.3 takes VALUES only in INSERT. Use SELECT … UNION ALL SELECT …, or stack().',
    });
  }

  private atBracketedQuery(): boolean {
    let at = 1;
    while (this.LA(at).tokenType === LeftParen) at++;
    return /^(select|from|with)$/i.test(this.LA(at).image);
  }

  private table(): SourceSyntax {
    return this.spanned(() => ({
      kind: 'table',
      table: this.run(this.qualifiedName),
      sample: this.OPTION(() => this.run(this.sample)),
      alias: this.OPTION2({ GATE: () => this.ahead('AS') || this.atAlias(), DEF: () => this.run(this.alias) }),
    }));
  }

  private subquery(): SourceSyntax {
    const start = this.here();
    const query = this.inParens(() => this.run(this.query));
    this.ACTION(() => {
      if (this.ahead('AS') || this.atAlias()) return;
      const hint = 'Hive wants a name after the closing bracket, as in FROM (SELECT …) t.';
      throw this.refusal('A subquery in FROM needs an alias', spanOf(this.LA(0)), hint);
    });
    return { kind: 'subquery', query, alias: this.run(this.alias), span: this.since(start) };
  }

  private byteLength(): number {
    const { image } = this.take(ByteLength);
    return Number.parseInt(image, 10) * 1024 ** BYTE_UNITS.indexOf(image.slice(-1).toLowerCase());
  }
}
