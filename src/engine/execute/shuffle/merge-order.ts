import { itemAt } from '../../../common/lists.ts';

/**
 * Merges the mappers' sorted outputs as a reducer does. They wait in a binary heap, by their next rows, and the one on
 * top stays there until another has a lesser key. That decides which mapper's rows come first among equal keys.
 */
export function mergeOrder<Row>(outputs: readonly (readonly Row[])[], rank: (row: Row) => number): Row[] {
  const heap: { readonly rows: readonly Row[]; next: number }[] = [];
  const rankAt = (at: number): number => {
    const output = heap[at];
    return output ? rank(itemAt(output.rows, output.next)) : Number.POSITIVE_INFINITY;
  };
  const swap = (a: number, b: number): void => {
    [heap[a], heap[b]] = [itemAt(heap, b), itemAt(heap, a)];
  };
  const parentOf = (at: number): number => (at - 1) >> 1;
  const lesserChildOf = (at: number): number => 2 * at + (rankAt(2 * at + 2) < rankAt(2 * at + 1) ? 2 : 1);

  for (const rows of outputs) {
    for (let at = heap.push({ rows, next: 0 }) - 1; at > 0 && rankAt(at) < rankAt(parentOf(at)); at = parentOf(at))
      swap(at, parentOf(at));
  }
  const merged: Row[] = [];
  for (let [top] = heap; top; [top] = heap) {
    merged.push(itemAt(top.rows, top.next++));
    if (top.next === top.rows.length) {
      swap(0, heap.length - 1);
      heap.pop();
    }
    for (let at = 0, child = lesserChildOf(0); rankAt(child) < rankAt(at); at = child, child = lesserChildOf(at))
      swap(at, child);
  }
  return merged;
}
