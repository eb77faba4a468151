import { AnyWord, Arithmetic, Bang, Comparison, Dollar, Dot, Identifier, Sign } from '../lexer.ts';
import type { DescribeTable, Inspection, Listing } from '../syntax/inspections.ts';
import type { Name, QualifiedName } from '../syntax/names.ts';
import { AlterationGrammar } from './alterations.ts';
import type { Rule, Unspanned } from './base.ts';

/** SHOW and DESCRIBE. */
export abstract class InspectionGrammar extends AlterationGrammar {
  protected readonly listing: Rule<Listing> = this.rule('listing', () => {
    const table = (): QualifiedName => this.run(this.qualifiedName);
    const inDatabase = (kind: 'tables' | 'views' | 'materialized-views'): Listing => ({
      kind,
      database: this.run(this.inDatabase),
      pattern: this.run(this.optionalPattern),
    });
    return this.choice<Listing>({
      TABLES: () => inDatabase('tables'),
      'DATABASES|SCHEMAS': () => ({ kind: 'databases', pattern: this.run(this.likePattern) }),
      VIEWS: () => inDatabase('views'),
      MATERIALIZED: () => this.after('VIEWS', () => inDatabase('materialized-views')),
      PARTITIONS: () => ({ kind: 'partitions', table: table(), partition: this.optionalPartition() }),
      COLUMNS: () => ({ kind: 'columns', table: this.run(this.tableInDatabase) }),
      FUNCTIONS: () => ({ kind: 'functions', like: this.ahead('LIKE'), pattern: this.run(this.optionalPattern) }),
      'INDEX|INDEXES': () => ({ kind: 'indexes', formatted: false, table: this.run(this.indexedTable) }),
      FORMATTED: () => {
        this.oneOf('INDEX', 'INDEXES');
        return { kind: 'indexes', formatted: true, table: this.run(this.indexedTable) };
      },
      CREATE: () =>
        this.choice<Listing>({
          TABLE: () => ({ kind: 'create-table', table: table() }),
          'DATABASE|SCHEMA': () => ({ kind: 'create-database', database: this.name() }),
        }),
      TBLPROPERTIES: () => ({
        kind: 'properties',
        table: table(),
        key: this.OPTION(() => this.inParens(() => this.text().value)),
      }),
      TABLE: () => this.run(this.tableExtended),
      CONF: () => ({ kind: 'conf', setting: this.text().value }),
    });
  });

  protected readonly describe: Rule<Unspanned<Inspection>> = this.rule('describe', () =>
    this.OR<Unspanned<Inspection>>([
      {
        GATE: () => this.ahead('DATABASE') || this.ahead(undefined, AnyWord),
        ALT: () => {
          this.oneOf('DATABASE', 'SCHEMA');
          return { kind: 'describe-database', extended: this.run(this.extended), database: this.name() };
        },
      },
      {
        ALT: () =>
          this.after('FUNCTION', () => ({
            kind: 'describe-function',
            extended: this.run(this.extended),
            function: this.functionName(),
          })),
      },
      { ALT: () => this.run(this.describeTable) },
    ]),
  );

  private readonly extended: Rule<boolean> = this.rule('extended', () => this.flag('EXTENDED'));

  private readonly describeTable: Rule<Unspanned<DescribeTable>> = this.rule('describeTable', () => {
    const detail = this.OPTION({
      GATE: () => this.ahead(undefined, AnyWord),
      DEF: () => this.choice<DescribeTable['detail']>({ EXTENDED: () => 'extended', FORMATTED: () => 'formatted' }),
    });
    const table = this.run(this.qualifiedName);
    const partition = this.optionalPartition();
    const columnPath: Name[] = [];
    this.MANY_SEP({
      SEP: Dot,
      DEF: () => columnPath.push(this.OR([{ ALT: () => this.columnName() }, { ALT: () => this.collectionPart() }])),
    });
    return { kind: 'describe-table', detail: detail ?? 'plain', table, partition, columnPath };
  });

  private readonly tableExtended: Rule<Listing> = this.rule('tableExtended', () => ({
    kind: 'table-extended',
    database: this.after('EXTENDED', () => this.run(this.inDatabase)),
    pattern: this.after('LIKE', () => this.OR([{ ALT: () => this.text().value }, { ALT: () => this.name().name }])),
    partition: this.optionalPartition(),
  }));

  private readonly inDatabase: Rule<Name | undefined> = this.rule('inDatabase', () =>
    this.OPTION(() => this.choice({ 'FROM|IN': () => this.name() })),
  );

  private readonly tableInDatabase: Rule<QualifiedName> = this.rule('tableInDatabase', () => {
    this.oneOf('FROM', 'IN');
    return this.tableThenDatabase();
  });

  private readonly indexedTable: Rule<QualifiedName> = this.rule('indexedTable', () =>
    this.after('ON', () => this.tableThenDatabase()),
  );

  private readonly likePattern: Rule<string | undefined> = this.rule('likePattern', () =>
    this.clause('LIKE', () => this.pattern()),
  );

  private readonly optionalPattern: Rule<string | undefined> = this.rule('optionalPattern', () =>
    this.OPTION(() => {
      this.flag('LIKE');
      return this.pattern();
    }),
  );

  private tableThenDatabase(): QualifiedName {
    const table = this.run(this.qualifiedName);
    const database = this.run(this.inDatabase);
    return database ? { ...table, database: database.name } : table;
  }

  /** Hive keeps only what is between quotes, so a bare word is the empty pattern. */
  private pattern(): string {
    const bare = (): string => {
      this.name();
      return '';
    };
    return this.OR8([{ ALT: () => this.text().value }, { ALT: bare }]);
  }

  /** `$elem$`, `$key$` or `$value$`. */
  private collectionPart(): Name {
    const start = this.take(Dollar).startOffset;
    const { image } = this.take(Identifier);
    this.take(Dollar);
    return { name: `$${image.toLowerCase()}$`, span: this.since(start) };
  }

  private functionName(): Name {
    const bare = [AnyWord, Arithmetic, Sign, Comparison, Bang].map((type) => ({
      IGNORE_AMBIGUITIES: true,
      ALT: (): Name => this.nameFrom(this.take(type)),
    }));
    const quoted = (): Name => {
      const { value, span } = this.text();
      return { name: value.toLowerCase(), span };
    };
    return this.OR2([...bare, { ALT: quoted }]);
  }
}
