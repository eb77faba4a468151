import { AnyWord } from '../lexer.ts';
import type {
  CreateDatabase,
  CreateIndex,
  CreateMacro,
  CreateMaterializedView,
  CreateTable,
  CreateView,
  Definition,
  DropTable,
} from '../syntax/definitions.ts';
import type { Name } from '../syntax/names.ts';
import type { QuerySyntax } from '../syntax/queries.ts';
import type { ColumnDefinition } from '../syntax/storage.ts';
import type { Rule, Unspanned } from './base.ts';
import { QueryGrammar } from './queries.ts';

/** CREATE and DROP. */
export abstract class DefinitionGrammar extends QueryGrammar {
  protected readonly create: Rule<Unspanned<Definition>> = this.rule('create', () =>
    this.OR<Unspanned<Definition>>({
      ERR_MSG: 'TABLE, VIEW, MATERIALIZED VIEW, INDEX, DATABASE or TEMPORARY MACRO',
      DEF: [
        { GATE: () => this.ahead('TEMPORARY', 'MACRO'), ALT: () => this.run(this.createMacro) },
        { ALT: () => this.run(this.createTable) },
        { ALT: () => this.run(this.createView) },
        { ALT: () => this.run(this.createMaterializedView) },
        { ALT: () => this.run(this.createIndex) },
        { ALT: () => this.run(this.createDatabase) },
      ],
    }),
  );

  protected readonly drop: Rule<Unspanned<Definition>> = this.rule('drop', () => {
    const ifExists = (): boolean => this.run(this.ifExists);
    const table = (what: DropTable['what']): Unspanned<DropTable> => ({
      kind: 'drop-table',
      what,
      ifExists: ifExists(),
      table: this.run(this.qualifiedName),
      purge: what === 'table' && this.flag('PURGE'),
    });
    return this.choice<Unspanned<Definition>>({
      TABLE: () => table('table'),
      VIEW: () => table('view'),
      MATERIALIZED: () => this.after('VIEW', () => table('materialized-view')),
      INDEX: () => ({
        kind: 'drop-index',
        ifExists: ifExists(),
        index: this.name(),
        table: this.after('ON', () => this.run(this.qualifiedName)),
      }),
      'DATABASE|SCHEMA': () => ({
        kind: 'drop-database',
        ifExists: ifExists(),
        database: this.name(),
        cascade: this.run(this.cascade),
      }),
      TEMPORARY: () => this.after('MACRO', () => ({ kind: 'drop-macro', ifExists: ifExists(), macro: this.name() })),
    });
  });

  protected readonly ifExists: Rule<boolean> = this.rule('ifExists', () => this.flag('IF', 'EXISTS'));

  protected readonly cascade: Rule<boolean> = this.rule(
    'cascade',
    () => this.OPTION(() => this.choice({ CASCADE: () => true, RESTRICT: () => false })) === true,
  );

  protected ifNotExists(): boolean {
    return this.flag('IF', 'NOT', 'EXISTS');
  }

  private readonly createDatabase: Rule<Unspanned<CreateDatabase>> = this.rule('createDatabase', () => {
    this.oneOf('DATABASE', 'SCHEMA');
    return {
      kind: 'create-database',
      ifNotExists: this.ifNotExists(),
      database: this.name(),
      comment: this.comment(),
      location: this.location(),
      properties: this.clause(['WITH', 'DBPROPERTIES'], () => this.run(this.properties)) ?? new Map(),
    };
  });

  private readonly createTable: Rule<Unspanned<CreateTable>> = this.rule('createTable', () => {
    const head = {
      temporary: this.flag('TEMPORARY'),
      external: this.flag('EXTERNAL'),
      ifNotExists: this.after('TABLE', () => this.ifNotExists()),
      table: this.run(this.qualifiedName),
      like: this.clause('LIKE', () => this.run(this.qualifiedName)),
    };
    const unlessLike = <Part>(number: number, part: () => Part): Part | undefined =>
      this.option(number, { GATE: () => !head.like, DEF: part });
    return {
      kind: 'create-table',
      ...head,
      ...(unlessLike(1, () => this.run(this.tableElements)) ?? { columns: [], constrained: [] }),
      comment: unlessLike(2, () => this.after('COMMENT', () => this.text().value)),
      partitionColumns: unlessLike(3, () => this.partitionColumns()) ?? [],
      bucketing: unlessLike(4, () => this.run(this.bucketing)),
      skewedBy: unlessLike(5, () => this.run(this.skew)),
      ...this.run(this.placement),
      query: unlessLike(6, () => this.asQuery()),
    };
  });

  private readonly tableElements: Rule<Pick<CreateTable, 'columns' | 'constrained'>> = this.rule(
    'tableElements',
    () => {
      const columns: ColumnDefinition[] = [];
      const keys: Name[][] = [];
      const atConstraint = (): boolean =>
        this.ahead(undefined, 'KEY') || this.ahead('CONSTRAINT', undefined, undefined, 'KEY');
      const element = (): number =>
        this.OR([
          { GATE: atConstraint, ALT: () => keys.push(this.run(this.constraint)) },
          { ALT: () => columns.push(this.run(this.columnDefinition)) },
        ]);
      this.inParens(() => this.list(element));
      return { columns, constrained: keys.flat() };
    },
  );

  protected readonly constraint: Rule<Name[]> = this.rule('constraint', () => {
    const key = (): Name[] => this.after('KEY', () => this.run(this.columnNames));
    this.clause('CONSTRAINT', () => this.name());
    const columns = this.choice({
      PRIMARY: key,
      FOREIGN: () => {
        const own = key();
        this.after('REFERENCES', () => [this.run(this.qualifiedName), this.run(this.columnNames)]);
        return own;
      },
    });
    this.words('DISABLE', 'NOVALIDATE');
    this.OPTION(() => this.oneOf('RELY', 'NORELY'));
    return columns;
  });

  protected readonly skew: Rule<Name[]> = this.rule('skew', () => {
    this.words('SKEWED', 'BY');
    const columns = this.run(this.columnNames);
    this.after('ON', () => this.run(this.skewedValues));
    this.OPTION({
      GATE: () => this.ahead('STORED', 'AS', 'DIRECTORIES'),
      DEF: () => this.words('STORED', 'AS', 'DIRECTORIES'),
    });
    return columns;
  });

  private readonly skewedValues: Rule<unknown> = this.rule('skewedValues', () => {
    const value = (): unknown =>
      this.OR([{ ALT: () => this.run(this.constant) }, { ALT: () => this.nested(() => this.run(this.skewedValues)) }]);
    return this.inParens(() => this.list(value));
  });

  private readonly createView: Rule<Unspanned<CreateView>> = this.rule('createView', () => {
    const column = (): Name & { comment?: string } => ({
      ...this.columnName(AnyWord),
      comment: this.run(this.columnComment),
    });
    return {
      kind: 'create-view',
      orReplace: this.flag('OR', 'REPLACE'),
      ifNotExists: this.after('VIEW', () => this.ifNotExists()),
      view: this.run(this.qualifiedName),
      columns: this.OPTION(() => this.inParens(() => this.list(column))),
      comment: this.comment(),
      properties: this.optionalProperties('TBLPROPERTIES'),
      query: this.asQuery(),
    };
  });

  private readonly columnComment: Rule<string | undefined> = this.rule('columnComment', () => this.comment());

  private readonly createMaterializedView: Rule<Unspanned<CreateMaterializedView>> = this.rule(
    'createMaterializedView',
    () => {
      this.words('MATERIALIZED', 'VIEW');
      return {
        kind: 'create-materialized-view',
        ifNotExists: this.ifNotExists(),
        view: this.run(this.qualifiedName),
        rewriteEnabled: this.OPTION(() => this.rewriteSwitch()) ?? true,
        comment: this.comment(),
        ...this.run(this.placement),
        query: this.asQuery(),
      };
    },
  );

  private readonly createIndex: Rule<Unspanned<CreateIndex>> = this.rule('createIndex', () => ({
    kind: 'create-index',
    index: this.after('INDEX', () => this.name()),
    table: this.after('ON', () => this.after('TABLE', () => this.run(this.qualifiedName))),
    columns: this.run(this.columnNames),
    handler: this.after('AS', () => this.text()),
    deferredRebuild: this.flag('WITH', 'DEFERRED', 'REBUILD'),
    indexProperties: this.optionalProperties('IDXPROPERTIES'),
    inTable: this.clause(['IN', 'TABLE'], () => this.run(this.qualifiedName)),
    ...this.run(this.placement),
    comment: this.comment(),
  }));

  private readonly createMacro: Rule<Unspanned<CreateMacro>> = this.rule('createMacro', () => {
    this.words('TEMPORARY', 'MACRO');
    return {
      kind: 'create-macro',
      macro: this.name(),
      parameters: this.inParens(() => this.OPTION(() => this.list(() => this.run(this.columnDefinition)))) ?? [],
      body: this.run(this.expression),
    };
  });

  protected rewriteSwitch(): boolean {
    const enabled = this.choice({ ENABLE: () => true, DISABLE: () => false });
    this.take('REWRITE');
    return enabled;
  }

  private partitionColumns(): ColumnDefinition[] {
    this.words('PARTITIONED', 'BY');
    return this.run(this.columnDefinitions);
  }

  private asQuery(): QuerySyntax {
    return this.after('AS', () => this.run(this.query));
  }
}
