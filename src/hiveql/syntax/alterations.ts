import type { Name, PartitionSpec, PartitionValue, PropertyList, QualifiedName, Spanned, Text } from './names.ts';
import type { QuerySyntax } from './queries.ts';
import type { BucketingSyntax, ColumnDefinition, FileFormatSyntax } from './storage.ts';

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** `PARTITION (yr < 2020, bay = 'east')`, as DROP PARTITION takes it. */
export interface PartitionFilter extends Spanned {
  readonly values: readonly (Required<PartitionValue> & { readonly comparison: Comparison })[];
}

export type TableChange =
  | { readonly kind: 'rename'; readonly to: QualifiedName }
  | { readonly kind: 'set-properties'; readonly properties: PropertyList }
  | { readonly kind: 'unset-properties'; readonly keys: readonly string[]; readonly ifExists: boolean }
  | {
      readonly kind: 'add-columns' | 'replace-columns';
      readonly columns: readonly ColumnDefinition[];
      readonly cascade: boolean;
    }
  | {
      readonly kind: 'change-column';
      readonly column: Name;
      readonly to: ColumnDefinition;
      readonly position?: 'first' | { readonly after: Name };
      readonly cascade: boolean;
    }
  | {
      readonly kind: 'add-partitions';
      readonly partitions: readonly (PartitionSpec & { readonly location?: Text })[];
      readonly ifNotExists: boolean;
    }
  | { readonly kind: 'drop-partitions'; readonly partitions: readonly PartitionFilter[]; readonly ifExists: boolean }
  | { readonly kind: 'rename-partition'; readonly to: PartitionSpec }
  | { readonly kind: 'exchange-partition'; readonly partition: PartitionSpec; readonly source: QualifiedName }
  | { readonly kind: 'set-location'; readonly location: Text }
  | { readonly kind: 'set-file-format'; readonly fileFormat: FileFormatSyntax }
  /** SET SERDEPROPERTIES has no class. */
  | { readonly kind: 'set-serde'; readonly className?: Text; readonly properties: PropertyList }
  | { readonly kind: 'set-bucketing'; readonly bucketing: BucketingSyntax }
  | { readonly kind: 'set-bucket-count'; readonly count: number }
  | { readonly kind: 'not-clustered' | 'not-sorted' | 'concatenate' }
  | { readonly kind: 'touch'; readonly partition?: PartitionSpec }
  | { readonly kind: 'retype-partition-column'; readonly column: ColumnDefinition }
  /** Adding keys or skewed columns names some. Dropping them names none. */
  | { readonly kind: 'set-keys' | 'set-skew'; readonly columns: readonly Name[] }
  /** ALTER VIEW … AS. */
  | { readonly kind: 'set-query'; readonly query: QuerySyntax };

export interface AlterTable extends Spanned {
  readonly kind: 'alter-table';
  /** The word after ALTER. */
  readonly what: 'table' | 'view';
  readonly table: QualifiedName;
  /** The partition that the change applies to, where one is named before it. */
  readonly partition?: PartitionSpec;
  readonly change: TableChange;
}

export interface AlterDatabase extends Spanned {
  readonly kind: 'alter-database';
  readonly database: Name;
  readonly change:
    | { readonly kind: 'set-properties'; readonly properties: PropertyList }
    | { readonly kind: 'set-owner'; readonly type: 'USER' | 'ROLE'; readonly owner: Name };
}

export interface RebuildIndex extends Spanned {
  readonly kind: 'rebuild-index';
  readonly index: Name;
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
}

/** ALTER INDEX … SET IDXPROPERTIES. */
export interface AlterIndex extends Spanned {
  readonly kind: 'alter-index';
  readonly index: Name;
  readonly table: QualifiedName;
  readonly properties: PropertyList;
}

export interface RebuildMaterializedView extends Spanned {
  readonly kind: 'rebuild-materialized-view';
  readonly view: QualifiedName;
}

/** ENABLE REWRITE or DISABLE REWRITE. */
export interface AlterMaterializedView extends Spanned {
  readonly kind: 'alter-materialized-view';
  readonly view: QualifiedName;
  readonly rewriteEnabled: boolean;
}

export type Alteration =
  AlterTable | AlterDatabase | RebuildIndex | AlterIndex | RebuildMaterializedView | AlterMaterializedView;
