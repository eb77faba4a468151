import { totalOf } from '../../common/lists.ts';
import { JavaRandom } from './random.ts';

export type Bin = [centre: number, count: number];

/** The seed with which Hive breaks ties between equally close bins. */
const TIE_SEED = 31_183n;
/** Joining the two closest bins means looking at all of them. Past this many looks, neighbours are joined in bulk. */
const MAX_LOOKS = 20_000_000;

/** Hive's streaming histogram: each value is a bin, and while there are too many the two closest become one. */
export function histogramOf(values: readonly number[], size: number): Bin[] {
  if (values.length * size > MAX_LOOKS && new Set(values).size > size) {
    return evenBins(
      Array.from(Float64Array.from(values).sort(), (value) => [value, 1]),
      size,
    );
  }
  const bins: Bin[] = [];

  const random = new JavaRandom(TIE_SEED);
  for (const value of values) {
    const at = placeOf(value, bins);
    const bin = bins[at];
    if (bin?.[0] === value) bin[1]++;
    else bins.splice(at, 0, [value, 1]);
    trim(bins, size, random);
  }
  return bins;
}

export function mergedHistogram(parts: readonly Bin[], size: number): Bin[] {
  const bins = parts.toSorted(([a], [b]) => a - b);
  if ((bins.length - size) * size > MAX_LOOKS) return evenBins(bins, size);
  trim(bins, size, new JavaRandom(TIE_SEED));
  return bins;
}

export function quantileOf(bins: readonly Bin[], share: number): number | undefined {
  const total = totalOf(bins, ([, count]) => count);
  let before = 0;
  for (const [at, [centre, count]] of bins.entries()) {
    const previous = bins[at - 1]?.[0];
    if ((before + count) / total >= share)
      return previous === undefined ? centre : previous + ((share * total - before) * (centre - previous)) / count;
    before += count;
  }
  return undefined;
}

function placeOf(value: number, bins: readonly Bin[]): number {
  let [low, high] = [0, bins.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((bins[middle]?.[0] ?? value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function trim(bins: Bin[], size: number, random: JavaRandom): void {
  while (bins.length > size) {
    let [closest, least, ties] = [0, Number.POSITIVE_INFINITY, 1];
    for (let at = 0; at < bins.length - 1; at++) {
      const gap = (bins[at + 1]?.[0] ?? 0) - (bins[at]?.[0] ?? 0);
      if (gap < least) [closest, least, ties] = [at, gap, 1];
      else if (gap === least && random.nextDouble() <= 1 / ++ties) closest = at;
    }
    bins.splice(closest, 2, bins.slice(closest, closest + 2).reduce(joined));
  }
}

function evenBins(sorted: readonly Bin[], size: number): Bin[] {
  const edge = (at: number): number => Math.floor((at * sorted.length) / size);
  return Array.from({ length: size }, (_, at) => sorted.slice(edge(at), edge(at + 1)).reduce(joined));
}

function joined([x1, y1]: Bin, [x2, y2]: Bin): Bin {
  return [x1 * (y1 / (y1 + y2)) + (x2 / (y1 + y2)) * y2, y1 + y2];
}
