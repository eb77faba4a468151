import { AnyWord, Comparison as ComparisonToken } from '../lexer.ts';
import type {
  Alteration,
  AlterDatabase,
  AlterTable,
  Comparison,
  PartitionFilter,
  TableChange,
} from '../syntax/alterations.ts';
import type { PartitionSpec, Text } from '../syntax/names.ts';
import type { Rule, Unspanned } from './base.ts';
import { DefinitionGrammar } from './definitions.ts';

const COMPARISONS: Readonly<Record<string, Comparison>> = { '==': '=', '<=>': '=', '!=': '<>' };

/** ALTER. */
export abstract class AlterationGrammar extends DefinitionGrammar {
  protected readonly alter: Rule<Unspanned<Alteration>> = this.rule('alter', () =>
    this.choice<Unspanned<Alteration>>({
      TABLE: () => ({
        kind: 'alter-table',
        what: 'table',
        table: this.run(this.qualifiedName),
        partition: this.OPTION({
          GATE: () => !this.ahead('PARTITION', 'COLUMN'),
          DEF: () => this.run(this.partitionSpec),
        }),
        change: this.run(this.tableChange),
      }),
      VIEW: () => this.run(this.alterView),
      INDEX: () => this.run(this.alterIndex),
      MATERIALIZED: () => this.run(this.alterMaterializedView),
      'DATABASE|SCHEMA': () => this.run(this.alterDatabase),
    }),
  );

  private readonly alterView: Rule<Unspanned<AlterTable>> = this.rule('alterView', () => ({
    kind: 'alter-table',
    what: 'view',
    table: this.run(this.qualifiedName),
    change: this.OR([{ ALT: () => this.run(this.viewChange) }, { ALT: () => this.run(this.newQuery) }]),
  }));

  private readonly newQuery: Rule<TableChange> = this.rule('newQuery', () => {
    this.flag('AS');
    return { kind: 'set-query', query: this.run(this.query) };
  });

  private readonly viewChange: Rule<TableChange> = this.rule('viewChange', () =>
    this.choice<TableChange>({
      RENAME: () => this.after('TO', () => ({ kind: 'rename', to: this.run(this.qualifiedName) })),
      SET: () => this.after('TBLPROPERTIES', () => ({ kind: 'set-properties', properties: this.run(this.properties) })),
      UNSET: () => this.run(this.unsetProperties),
    }),
  );

  private readonly alterIndex: Rule<Unspanned<Alteration>> = this.rule('alterIndex', () => {
    const named = { index: this.name(), table: this.after('ON', () => this.run(this.qualifiedName)) };
    const partition = this.optionalPartition();
    return this.choice<Unspanned<Alteration>>({
      REBUILD: () => ({ kind: 'rebuild-index', ...named, partition }),
      SET: () =>
        this.after('IDXPROPERTIES', () => ({ kind: 'alter-index', ...named, properties: this.run(this.properties) })),
    });
  });

  private readonly alterMaterializedView: Rule<Unspanned<Alteration>> = this.rule('alterMaterializedView', () => {
    const view = this.after('VIEW', () => this.run(this.qualifiedName));
    return this.OR<Unspanned<Alteration>>([
      { ALT: () => this.after('REBUILD', () => ({ kind: 'rebuild-materialized-view', view })) },
      { ALT: () => ({ kind: 'alter-materialized-view', view, rewriteEnabled: this.rewriteSwitch() }) },
    ]);
  });

  private readonly alterDatabase: Rule<Unspanned<AlterDatabase>> = this.rule('alterDatabase', () => ({
    kind: 'alter-database',
    database: this.name(),
    change: this.after('SET', () =>
      this.choice<AlterDatabase['change']>({
        DBPROPERTIES: () => ({ kind: 'set-properties', properties: this.run(this.properties) }),
        OWNER: () => this.run(this.owner),
      }),
    ),
  }));

  private readonly owner: Rule<AlterDatabase['change']> = this.rule('owner', () => ({
    kind: 'set-owner',
    type: this.choice<'USER' | 'ROLE'>({ USER: () => 'USER', ROLE: () => 'ROLE' }),
    owner: this.name(),
  }));

  private readonly tableChange: Rule<TableChange> = this.rule('tableChange', () => {
    const worded = (): TableChange =>
      this.choice<TableChange>({
        ADD: () => this.run(this.addition),
        DROP: () => this.run(this.removal),
        PARTITION: () => ({
          kind: 'retype-partition-column',
          column: this.after('COLUMN', () => this.inParens(() => this.run(this.columnDefinition))),
        }),
        RENAME: () => this.after('TO', () => this.renaming()),
        CHANGE: () => this.run(this.changeColumn),
        REPLACE: () => this.columns('replace-columns'),
        SET: () => this.run(this.setting),
        UNSET: () => this.run(this.unsetProperties),
        EXCHANGE: () => ({
          kind: 'exchange-partition',
          partition: this.run(this.partitionSpec),
          source: this.after('WITH', () => this.after('TABLE', () => this.run(this.qualifiedName))),
        }),
        NOT: () =>
          this.choice<TableChange>({
            CLUSTERED: () => ({ kind: 'not-clustered' }),
            SORTED: () => ({ kind: 'not-sorted' }),
            SKEWED: () => ({ kind: 'set-skew', columns: [] }),
            STORED: () => this.after('AS', () => this.after('DIRECTORIES', () => ({ kind: 'set-skew', columns: [] }))),
          }),
        TOUCH: () => ({ kind: 'touch', partition: this.optionalPartition() }),
        UPDATE: () => {
          this.words('STATISTICS', 'SET');
          return { kind: 'set-properties', properties: this.run(this.properties) };
        },
        CONCATENATE: () => ({ kind: 'concatenate' }),
      });
    return this.OR<TableChange>({
      ERR_MSG: 'a change such as ADD, DROP, RENAME TO, CHANGE, REPLACE COLUMNS or SET',
      DEF: [
        { ALT: worded },
        { ALT: () => ({ kind: 'set-skew', columns: this.run(this.skew) }) },
        { ALT: () => ({ kind: 'set-bucketing', bucketing: this.run(this.bucketing) }) },
        { ALT: () => ({ kind: 'set-bucket-count', count: this.bucketCount() }) },
      ],
    });
  });

  private readonly addition: Rule<TableChange> = this.rule('addition', () =>
    this.OR<TableChange>({
      ERR_MSG: 'COLUMNS, PARTITION or CONSTRAINT',
      DEF: [
        { ALT: () => this.columns('add-columns') },
        { ALT: () => this.run(this.addPartitions) },
        { ALT: () => ({ kind: 'set-keys', columns: this.run(this.constraint) }) },
      ],
    }),
  );

  private readonly removal: Rule<TableChange> = this.rule('removal', () => {
    const dropKeys = (): TableChange => {
      this.after('CONSTRAINT', () => this.name());
      return { kind: 'set-keys', columns: [] };
    };
    return this.OR<TableChange>({
      ERR_MSG: 'PARTITION or CONSTRAINT',
      DEF: [{ ALT: () => this.run(this.dropPartitions) }, { ALT: dropKeys }],
    });
  });

  private readonly setting: Rule<TableChange> = this.rule('setting', () =>
    this.choice<TableChange>({
      TBLPROPERTIES: () => ({ kind: 'set-properties', properties: this.run(this.properties) }),
      SERDEPROPERTIES: () => ({ kind: 'set-serde', properties: this.run(this.properties) }),
      SERDE: () => ({ kind: 'set-serde', ...this.serde() }),
      FILEFORMAT: () => ({ kind: 'set-file-format', fileFormat: this.run(this.fileFormat) }),
      LOCATION: () => ({ kind: 'set-location', location: this.text() }),
    }),
  );

  private readonly unsetProperties: Rule<TableChange> = this.rule('unsetProperties', () => ({
    kind: 'unset-properties',
    ifExists: this.after('TBLPROPERTIES', () => this.run(this.ifExists)),
    keys: this.inParens(() => this.list(() => this.text().value)),
  }));

  private readonly changeColumn: Rule<TableChange> = this.rule('changeColumn', () => {
    this.flag('COLUMN');
    return {
      kind: 'change-column',
      column: this.columnName(),
      to: this.run(this.columnDefinition),
      position: this.OPTION(() =>
        this.choice<(TableChange & { kind: 'change-column' })['position']>({
          FIRST: () => 'first',
          AFTER: () => ({ after: this.columnName() }),
        }),
      ),
      cascade: this.run(this.cascade),
    };
  });

  /** The partitions of ADD have no commas between them, while those of DROP do. */
  private readonly addPartitions: Rule<TableChange> = this.rule('addPartitions', () => {
    const ifNotExists = this.ifNotExists();
    const partitions: (PartitionSpec & { location?: Text })[] = [];
    this.AT_LEAST_ONE(() => partitions.push({ ...this.run(this.partitionSpec), location: this.location() }));
    return { kind: 'add-partitions', partitions, ifNotExists };
  });

  private readonly dropPartitions: Rule<TableChange> = this.rule('dropPartitions', () => {
    const ifExists = this.run(this.ifExists);
    const partitions = this.list(() => this.run(this.partitionFilter));
    this.flag('PURGE');
    return { kind: 'drop-partitions', partitions, ifExists };
  });

  private readonly partitionFilter: Rule<PartitionFilter> = this.rule('partitionFilter', () => {
    const part = (): PartitionFilter['values'][number] => {
      const column = this.columnName(AnyWord);
      const { image } = this.take(ComparisonToken);
      return { ...column, comparison: COMPARISONS[image] ?? (image as Comparison), value: this.run(this.constant) };
    };
    return this.spanned(() => ({ values: this.after('PARTITION', () => this.inParens(() => this.list(part))) }));
  });

  private columns(kind: 'add-columns' | 'replace-columns'): TableChange {
    this.take('COLUMNS');
    return { kind, columns: this.run(this.columnDefinitions), cascade: this.run(this.cascade) };
  }

  private renaming(): TableChange {
    return this.OR3<TableChange>([
      { ALT: () => ({ kind: 'rename-partition', to: this.run(this.partitionSpec) }) },
      { ALT: () => ({ kind: 'rename', to: this.run(this.qualifiedName) }) },
    ]);
  }
}
