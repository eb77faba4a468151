import {
  defaultStorage,
  FORMATS,
  formatNamed,
  formatOfClass,
  SERDE_CLASSES,
  serdeOfClass,
} from '../../formats/registry.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Settings, settingText } from '../../hive/settings.ts';
import { didYouMean } from '../../hive/suggest.ts';
import type { Text } from '../../hiveql/syntax/names.ts';
import type { Delimiters, FileFormatSyntax, StorageSyntax } from '../../hiveql/syntax/storage.ts';
import { absolutePath } from '../../warehouse/paths.ts';
import type { FileFormat, SerDe, Storage } from '../../warehouse/state.ts';

const FORMATS_HINT = `The formats here are ${Object.keys(FORMATS).join(', ').toUpperCase()}.`;

/** The SerDe properties that each part of ROW FORMAT DELIMITED sets. The misspelling is Hive's. */
const DELIMITER_PROPERTIES: readonly (readonly [keyof Delimiters, string])[] = [
  ['fields', 'field.delim'],
  ['fields', 'serialization.format'],
  ['escape', 'escape.delim'],
  ['collectionItems', 'colelction.delim'],
  ['mapKeys', 'mapkey.delim'],
  ['lines', 'line.delim'],
  ['nullValue', 'serialization.null.format'],
];

/** How a table is stored when its statement does not say. */
export function usualStorage(settings: Settings, isExternal = false): Storage {
  const managed = settingText(settings, 'hive.default.fileformat.managed');
  const isGeneral = isExternal || managed.toLowerCase() === 'none';
  return defaultStorage(formatNamed(isGeneral ? settingText(settings, 'hive.default.fileformat') : managed));
}

/** What ROW FORMAT and STORED AS make of `base`. */
export function storageFrom({ rowFormat, fileFormat }: StorageSyntax, base: Storage = defaultStorage()): Storage {
  const stored = fileFormat ? { ...base, ...formatFrom(fileFormat) } : base;
  if (!rowFormat) return stored;
  const added = rowFormat.kind === 'serde' ? rowFormat.properties : delimiterProperties(rowFormat);
  const serde = rowFormat.kind === 'serde' ? serdeFrom(rowFormat.className) : stored.serde;
  return { ...stored, serde, serdeProperties: new Map([...stored.serdeProperties, ...added]) };
}

function formatFrom(syntax: FileFormatSyntax): { format: FileFormat; serde: SerDe } {
  if (syntax.kind === 'named') return namedFormat(syntax);
  const format = classFormat(syntax.input);
  if (classFormat(syntax.output) !== format) {
    throw new HiveError('An INPUTFORMAT and an OUTPUTFORMAT of different formats are not supported by glasshive', {
      span: syntax.output.span,
    });
  }
  return { format, serde: syntax.serde ? serdeFrom(syntax.serde) : 'lazy-simple' };
}

function namedFormat({ name, span }: FileFormatSyntax & { kind: 'named' }): { format: FileFormat; serde: SerDe } {
  const format = formatNamed(name);
  if (format) return { format, serde: FORMATS[format].serde };
  if (/^avro(file)?$/i.test(name))
    throw new HiveError('Avro is not supported by glasshive', { span, hint: FORMATS_HINT });
  throw new HiveError(`Unrecognized file format in STORED AS clause: '${name.toUpperCase()}'`, {
    span,
    hint:
      didYouMean(
        name,
        Object.keys(FORMATS).map((known) => known.toUpperCase()),
      ) ?? FORMATS_HINT,
  });
}

function classFormat({ value, span }: Text): FileFormat {
  const format = formatOfClass(value);
  if (!format) throw new HiveError(`The class '${value}' is not supported by glasshive`, { span, hint: FORMATS_HINT });
  return format;
}

export function serdeFrom({ value, span }: Text): SerDe {
  const serde = serdeOfClass(value);
  if (serde) return serde;
  const classes = Object.values(SERDE_CLASSES);
  const shortName = (className: string): string => className.slice(className.lastIndexOf('.') + 1).toLowerCase();
  const namesake = classes.find((known) => shortName(known) === shortName(value));
  throw new HiveError(`Cannot validate serde: ${value}`, {
    span,
    hint:
      (namesake ? `Did you mean '${namesake}'?` : didYouMean(value, classes)) ??
      'That SerDe is not supported by glasshive. For text it has LazySimpleSerDe, OpenCSVSerde, RegexSerDe and JsonSerDe.',
  });
}

function delimiterProperties(delimiters: Delimiters): [string, string][] {
  const { lines } = delimiters;
  if (lines && lines.value !== '\n' && lines.value !== '10') {
    throw new HiveError("LINES TERMINATED BY only supports newline '\\n' right now", {
      span: lines.span,
      hint: "Leave the clause out. Lines that end in '\\r\\n' are read correctly without it.",
    });
  }
  return DELIMITER_PROPERTIES.flatMap(([part, property]): [string, string][] => {
    const given = delimiters[part];
    return given ? [[property, given.value]] : [];
  });
}

/** The path in the simulated HDFS that a LOCATION, an INPATH or a `dfs` argument names. */
export function warehousePath({ value, span }: Text, base?: string): string {
  const [, scheme] = /^([a-z][a-z0-9+.-]*):[/\\]/i.exec(value) ?? [];
  if (scheme && scheme.toLowerCase() !== 'hdfs') {
    throw new HiveError(`A ${scheme}: path is not supported here by glasshive, which has only its own HDFS`, {
      span,
      hint: 'Bring local files in with dfs -put or LOAD DATA LOCAL INPATH, and take them out with dfs -get.',
    });
  }
  if (value === '') throw new HiveError('Can not create a Path from an empty string', { span });
  return absolutePath(value, base);
}
