import type * as Bindings from '@duckdb/node-bindings';
import { itemAt } from '../../common/lists.ts';
import { type DuckDbBindings, isValid, RawStrings, validityOf } from '../../duckdb/raw-vectors.ts';
import { type HiveType, isRecord } from '../../hive/types.ts';
import { viewOf } from '../bytes/byte-writer.ts';
import type { StringList } from '../vectors/string-list.ts';
import { childTypes, type Vector, widthOf } from '../vectors/vector.ts';

/** A column of one chunk of a DuckDB result, read as raw memory. Asking for its values one by one is far slower. */
export interface ResultColumn {
  appendTo(vector: Vector, rows: readonly number[]): void;
}

/** The C API's `duckdb_list_entry`: where a list starts among the children, and its length. */
const LIST_WIDTH = 16;

/** `rows` are those that may be asked for. Other entries can hold anything, stale pointers included. */
export function resultColumn(
  duckdb: DuckDbBindings,
  source: Bindings.Vector,
  type: HiveType,
  rows: readonly number[],
): ResultColumn {
  let size = 0;
  for (let at = 0; at < rows.length; at++) size = Math.max(size, (rows[at] ?? 0) + 1);
  if (size === 0) return { appendTo: () => undefined };
  const validity = validityOf(duckdb, source, size);
  return withNulls(validity, valuesOf(duckdb, source, type, withValues(validity, rows), size));
}

/** Strings that come as their numbers in a list. */
export function enumColumn(
  duckdb: DuckDbBindings,
  source: Bindings.Vector,
  list: StringList,
  size: number,
): ResultColumn {
  const numbers = viewOf(duckdb.vector_get_data(source, size * 4));
  return withNulls(validityOf(duckdb, source, size), {
    appendTo(vector, wanted) {
      for (let at = 0; at < wanted.length; at++) list.putInto(vector, numbers.getInt32((wanted[at] ?? 0) * 4, true));
    },
  });
}

function withNulls(validity: Uint8Array | null, values: ResultColumn): ResultColumn {
  return {
    appendTo(vector, wanted) {
      const valued = withValues(validity, wanted);
      if (validity) for (const row of wanted) vector.present.byte(isValid(validity, row) ? 1 : 0);
      else vector.present.repeat(1, wanted.length);
      vector.nulls += wanted.length - valued.length;
      values.appendTo(vector, valued);
    },
  };
}

function withValues(validity: Uint8Array | null, rows: readonly number[]): readonly number[] {
  return validity ? rows.filter((row) => isValid(validity, row)) : rows;
}

/** The part of a column that concerns only rows that are not NULL. */
function valuesOf(
  duckdb: DuckDbBindings,
  source: Bindings.Vector,
  type: HiveType,
  rows: readonly number[],
  size: number,
): ResultColumn {
  if (isRecord(type)) {
    const fields = childTypes(type).map((child, at) =>
      resultColumn(duckdb, duckdb.struct_vector_get_child(source, at), child, rows),
    );
    return {
      appendTo(vector, wanted) {
        for (const [at, field] of fields.entries()) field.appendTo(vector.child(at), wanted);
      },
    };
  }
  if (type.kind === 'array' || type.kind === 'map') {
    const lists = viewOf(duckdb.vector_get_data(source, size * LIST_WIDTH));
    const child = duckdb.list_vector_get_child(source);
    const items = resultColumn(duckdb, child, itemAt(childTypes(type), 0), itemRows(lists, rows));
    return {
      appendTo(vector, wanted) {
        for (const row of wanted) vector.data.int32(lists.getInt32(row * LIST_WIDTH + 8, true));
        items.appendTo(vector.child(), itemRows(lists, wanted));
      },
    };
  }
  const width = widthOf(type);
  if (width === undefined) return strings(new RawStrings(duckdb, source, size, rows));
  const view = viewOf(duckdb.vector_get_data(source, size * width));
  return {
    appendTo({ data }, wanted) {
      for (const row of wanted) data.copy(view, row * width, (row + 1) * width);
    },
  };
}

function itemRows(lists: DataView, rows: readonly number[]): number[] {
  const items: number[] = [];
  for (const row of rows) {
    const first = lists.getInt32(row * LIST_WIDTH, true);
    const end = first + lists.getInt32(row * LIST_WIDTH + 8, true);
    for (let item = first; item < end; item++) items.push(item);
  }
  return items;
}

function strings(source: RawStrings): ResultColumn {
  return {
    appendTo(vector, wanted) {
      for (let at = 0; at < wanted.length; at++) {
        const row = wanted[at] ?? 0;
        const start = source.startOf(row);
        vector.putBytes(source.viewOf(row), start, start + source.lengthOf(row));
      }
    },
  };
}
