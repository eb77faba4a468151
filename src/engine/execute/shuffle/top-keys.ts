import { inSlotOrder } from '../../../hive/java/hash-map.ts';

/** A row on its way into a reduce sink that sends only its first keys. */
export interface Candidate {
  /** Its place among the keys that count, which ties share. */
  readonly key: number;
  /** Tells a window's partitions apart, each of which has its own first keys. */
  readonly partition: number;
  /** The hash of that partition. */
  readonly hash: number;
  /** With several DISTINCT aggregates a row comes once for each, and only copy 0 is tested. */
  readonly copy: number;
}

/**
 * The rows that a mapper sends for its first keys, in the order that it sends them. It holds back one row for each of
 * its first keys so far, and sends a row that ties with one of those straight on. So it also sends ties of a key that
 * better ones later push out.
 */
export function topKeys<Row extends Candidate>(arriving: readonly Row[], count: number): Row[] {
  const sent: Row[] = [];
  const partitions = new Map<number, Row[]>();
  let isWanted = false;
  for (const row of arriving) {
    if (row.copy > 0) {
      if (isWanted) sent.push(row);
      continue;
    }
    const held = partitions.get(row.partition) ?? [];
    partitions.set(row.partition, held);
    const place = held.findLastIndex(({ key }) => key < row.key) + 1;
    isWanted = place < count;
    if (held[place]?.key === row.key) sent.push(row);
    else held.splice(place, 0, row);
    held.length = Math.min(held.length, count);
  }
  return [...sent, ...inSlotOrder([...partitions.values()], ([row]) => row?.hash ?? 0).flat()];
}
