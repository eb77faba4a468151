/** A setting that changes what glasshive does. */
export interface Setting {
  readonly type: 'flag' | 'number' | 'text';
  /** The Java type of a number. */
  readonly width?: 'INT' | 'LONG' | 'FLOAT';
  readonly default: string;
  readonly summary: string;
  /** The only values that Hive accepts, in any letter case. */
  readonly choices?: readonly string[];
  /** Older names for the same setting. */
  readonly aliases?: readonly string[];
}

function flag(value: boolean, summary: string, ...aliases: string[]): Setting {
  return { type: 'flag', default: String(value), summary, aliases };
}

function number(value: number, summary: string, ...aliases: string[]): Setting {
  return { type: 'number', width: Number.isInteger(value) ? 'INT' : 'FLOAT', default: String(value), summary, aliases };
}

function bytes(value: number, summary: string, ...aliases: string[]): Setting {
  return { ...number(value, summary, ...aliases), width: 'LONG' };
}

function text(value: string, summary: string, ...aliases: string[]): Setting {
  return { type: 'text', default: value, summary, aliases };
}

function choice(value: string, choices: readonly string[], summary: string): Setting {
  return { type: 'text', default: value, summary, choices };
}

const FORMATS = ['textfile', 'sequencefile', 'rcfile', 'orc', 'parquet'];
const DEFAULT_CODEC = 'org.apache.hadoop.io.compress.DefaultCodec';

/** By topic. The defaults are those of a stock Hive 2.3. */
// biome-ignore format: a table reads best with one entry on each line
export const SETTINGS_BY_TOPIC = {
  'Mappers and reducers': {
    'dfs.blocksize': bytes(134_217_728, 'The size of an HDFS block, which splits are made of.', 'dfs.block.size'),
    'mapreduce.input.fileinputformat.split.maxsize': bytes(256_000_000, 'A mapper is given blocks until it has this many bytes.', 'mapred.max.split.size'),
    'mapreduce.input.fileinputformat.split.minsize': bytes(1, 'The least size of a split, where files are not combined.', 'mapred.min.split.size'),
    'hive.input.format': text('org.apache.hadoop.hive.ql.io.CombineHiveInputFormat', 'How files become splits: CombineHiveInputFormat, HiveInputFormat or BucketizedHiveInputFormat.'),
    'mapreduce.input.fileinputformat.input.dir.recursive': flag(false, "Read the files in subdirectories of a table's location too.", 'mapred.input.dir.recursive'),
    'mapreduce.job.reduces': number(-1, 'The number of reducers, or -1 to estimate it from the input size.', 'mapred.reduce.tasks'),
    'hive.exec.reducers.bytes.per.reducer': bytes(256_000_000, 'The estimate gives one reducer for this many input bytes.'),
    'hive.exec.reducers.max': number(1009, 'The most reducers that the estimate may give.'),
    'hive.sample.seednumber': number(0, 'Which split a sample by percent or by bytes starts from.'),
  },
  'Queries without a job': {
    'hive.fetch.task.conversion': choice('more', ['none', 'minimal', 'more'], 'Which simple queries the client answers by reading files itself.'),
    'hive.fetch.task.conversion.threshold': bytes(1_073_741_824, 'The most input bytes that the client will filter by itself.'),
    'hive.compute.query.using.stats': flag(true, 'Answer count, min and max from statistics, where they are accurate.'),
  },
  'Optimizer passes': {
    'hive.optimize.ppd': flag(true, 'Push filters down towards the scans, which partition pruning depends on.'),
    'hive.ppd.recognizetransivity': flag(true, "Copy a filter on a join key to the join's other side."),
    'hive.optimize.null.scan': flag(true, 'Read nothing where a filter is always false, or a limit is 0.'),
    'hive.optimize.correlation': flag(false, 'Let a shuffle join and a GROUP BY on the same keys run as one job, while hive.auto.convert.join is off.'),
    'hive.optimize.reducededuplication': flag(true, 'Let one shuffle serve two operators that need the same keys.'),
    'hive.optimize.reducededuplication.min.reducer': number(4, 'Shuffles stay apart if sharing would fix the reducers at fewer than this.'),
    'hive.limit.pushdown.memory.usage': number(0.1, 'Above 0, each mapper sends only its top rows to an ORDER BY with a LIMIT.'),
    'hive.cbo.enable': flag(true, 'Reorder inner joins by their estimated sizes, once column statistics exist.'),
    'hive.materializedview.rewriting': flag(true, 'Answer queries from fresh materialized views. The default is that of Hive 3.'),
  },
  'GROUP BY': {
    'hive.map.aggr': flag(true, 'Aggregate in each mapper before the shuffle.'),
    'hive.groupby.skewindata': flag(false, 'Use two jobs, the first of which spreads rows at random.'),
    'hive.map.groupby.sorted': flag(true, 'Finish in the mappers when the table is bucketed and sorted by the keys.'),
    'hive.multigroupby.singlereducer': flag(true, 'Let the branches of a multi-insert share a shuffle when they group by the same keys.'),
    'hive.new.job.grouping.set.cardinality': number(30, 'With more grouping sets than this, a second job expands them.'),
    'hive.groupby.position.alias': flag(false, 'Read a number in GROUP BY as a position in the select list.'),
    'hive.orderby.position.alias': flag(true, 'Read a number in ORDER BY as a position in the select list.'),
    'hive.groupby.orderby.position.alias': flag(false, 'Turn on both kinds of position at once.'),
  },
  Joins: {
    'hive.auto.convert.join': flag(true, 'Turn a shuffle join into a map join when all sides but one are small.'),
    'hive.auto.convert.join.noconditionaltask': flag(true, 'Decide on a map join while compiling, where the sizes are known.'),
    'hive.auto.convert.join.noconditionaltask.size': bytes(10_000_000, 'The most bytes on the small sides of a map join that is decided while compiling.'),
    'hive.mapjoin.smalltable.filesize': bytes(25_000_000, 'The most bytes on the small sides of a map join that is decided while running.'),
    'hive.ignore.mapjoin.hint': flag(true, 'Ignore MAPJOIN hints.'),
    'hive.optimize.bucketmapjoin': flag(false, 'Let a hinted map join load only the matching buckets.'),
    'hive.optimize.bucketmapjoin.sortedmerge': flag(false, 'Let a hinted map join merge sorted buckets.'),
    'hive.auto.convert.sortmerge.join': flag(false, 'Merge sorted buckets without a hint.'),
    'hive.enforce.bucketmapjoin': flag(false, 'Fail when a requested bucket map join is not possible.'),
    'hive.enforce.sortmergebucketmapjoin': flag(false, 'Fail when a requested sort-merge-bucket join is not possible.'),
    'hive.merge.nway.joins': flag(true, 'Run joins on the same keys in one shuffle.'),
  },
  Indexes: {
    'hive.optimize.index.filter': flag(false, 'Let filters use indexes, and the statistics inside ORC and Parquet files.'),
    'hive.optimize.index.filter.compact.minsize': bytes(5_368_709_120, 'The least input for which a compact index is used.'),
    'hive.optimize.index.filter.compact.maxsize': bytes(-1, 'The most input for which a compact index is used, or -1 for no limit.'),
  },
  'Reading values': {
    'hive.int.timestamp.conversion.in.seconds': flag(false, 'Let CAST to TIMESTAMP read an integer as seconds, and not as milliseconds.'),
    'hive.lazysimple.extended_boolean_literal': flag(false, 'Read t, f, 1 and 0 in delimited text as booleans too.'),
  },
  'Writing tables': {
    'hive.exec.dynamic.partition': flag(true, 'Allow partition values to come from the rows.'),
    'hive.exec.dynamic.partition.mode': text('strict', 'When strict, at least one partition column must have a fixed value.'),
    'hive.exec.max.dynamic.partitions': number(1000, 'The most partitions that one statement may write.'),
    'hive.exec.max.dynamic.partitions.pernode': number(100, 'The most partitions that one task may write.'),
    'hive.optimize.sort.dynamic.partition': flag(false, 'Shuffle rows by their dynamic partition before they are written, so that a task has one file open at a time.'),
    'hive.merge.mapfiles': flag(true, 'Merge the small files that a map-only job writes.'),
    'hive.merge.mapredfiles': flag(false, 'Merge the small files that reducers write.'),
    'hive.merge.smallfiles.avgsize': bytes(16_000_000, 'Files are merged when their average size is under this.'),
    'hive.merge.size.per.task': bytes(256_000_000, 'The size of a merged file.'),
    'hive.default.fileformat': choice('TextFile', FORMATS, 'The format of a table without STORED AS.'),
    'hive.default.fileformat.managed': choice('none', ['none', ...FORMATS], 'The same for managed tables alone, unless it is none.'),
    'hive.metastore.warehouse.dir': text('/user/hive/warehouse', 'Where new databases, and new tables of the default database, keep their files.'),
    'hive.fileformat.check': flag(true, "Refuse to LOAD a file that is not in the table's format."),
    'hive.stats.autogather': flag(true, 'Record the row count and sizes of what an INSERT writes.'),
  },
  'Safety checks': {
    'hive.mapred.mode': text('', 'strict turns all four strict checks on, and nonstrict turns them off.'),
    'hive.strict.checks.cartesian.product': flag(true, 'Refuse a join that has no equality between its sides.'),
    'hive.strict.checks.large.query': flag(false, 'Refuse ORDER BY without LIMIT, and a partitioned table without a partition filter.'),
    'hive.strict.checks.type.safety': flag(true, 'Refuse to compare a BIGINT with a STRING or a DOUBLE.'),
    'hive.strict.checks.bucketing': flag(true, 'Refuse to LOAD into a bucketed table.'),
    'hive.metastore.disallow.incompatible.col.type.changes': flag(true, "Refuse to change a column to a type that its values do not convert to."),
    'hive.insert.into.external.tables': flag(true, 'Allow INSERT into an external table.'),
    'hive.msck.path.validation': choice('throw', ['throw', 'skip', 'ignore'], 'What MSCK does about a directory that is not named like a partition.'),
    'hive.exec.drop.ignorenonexistent': flag(true, 'Let DROP succeed when there is nothing to drop.'),
    'hive.conf.validation': flag(true, 'Refuse to SET an unknown Hive setting or a bad value.'),
  },
  'Running jobs': {
    'hive.exec.parallel': flag(false, 'Run stages that do not depend on each other at the same time.'),
    'hive.exec.mode.local.auto': flag(false, "Run a small job in the client's own process."),
    'hive.exec.mode.local.auto.inputbytes.max': bytes(134_217_728, 'The most input bytes of a local job.'),
    'hive.exec.mode.local.auto.input.files.max': number(4, 'The most input files of a local job.'),
    'hive.vectorized.execution.enabled': flag(false, 'Let mappers over ORC, Parquet or delimited text work on batches of 1,024 rows.'),
  },
  Compression: {
    'hive.exec.compress.output': flag(false, 'Compress the files that a query writes to a table or a directory.'),
    'mapreduce.output.fileoutputformat.compress': flag(false, "Hadoop's own switch, which Hive overrides with hive.exec.compress.output.", 'mapred.output.compress'),
    'mapreduce.output.fileoutputformat.compress.codec': text(DEFAULT_CODEC, 'The codec for those files: DefaultCodec, GzipCodec or SnappyCodec.', 'mapred.output.compression.codec'),
    'mapreduce.map.output.compress': flag(false, 'Compress what mappers send to reducers.', 'mapred.compress.map.output'),
    'mapreduce.map.output.compress.codec': text(DEFAULT_CODEC, 'The codec for what mappers send.', 'mapred.map.output.compression.codec'),
  },
  'The command line': {
    'hive.cli.print.header': flag(false, 'Print column names above the rows.'),
    'hive.cli.errors.ignore': flag(false, 'Go on with a script after a statement fails.'),
    'hive.resultset.use.unique.column.names': flag(true, 'Put the table alias in front of column names in headers.'),
    'hive.display.partition.cols.separately': flag(true, 'List the partition columns a second time in DESCRIBE.'),
    'hive.variable.substitute': flag(true, 'Replace variables in statements.'),
    'hive.exec.rowoffset': flag(false, 'Offer the virtual column `ROW__OFFSET__INSIDE__BLOCK`.'),
    'hive.support.quoted.identifiers': choice('column', ['none', 'column'], 'With none, a name in backticks in SELECT is a regular expression for columns.'),
  },
} satisfies Record<string, Record<string, Setting>>;

type Topics = typeof SETTINGS_BY_TOPIC;

export type SettingName = { [Topic in keyof Topics]: keyof Topics[Topic] }[keyof Topics];

export const SETTINGS: Readonly<Record<SettingName, Setting>> = Object.assign({}, ...Object.values(SETTINGS_BY_TOPIC));
