import { groupedBy, total } from '../../common/lists.ts';
import { type Settings, settingNumber } from '../../hive/settings.ts';
import { operatorsUnder } from '../operators.ts';
import type { JobStage, SettledJob } from '../plan.ts';
import { bytes, counted } from '../wording.ts';
import { type Surroundings, stageMappers } from './mappers.ts';

interface Written {
  readonly partition: readonly string[];
  readonly size: number;
}

/** Files are merged where one directory has several, and they are small on average. The others are left alone. */
export function filesToMerge<File extends Written>(written: readonly File[], settings: Settings): File[] {
  const limit = settingNumber(settings, 'hive.merge.smallfiles.avgsize');
  const directories = [...groupedBy(written, ({ partition }) => JSON.stringify(partition)).values()];
  return directories.filter((files) => files.length > 1 && averageSize(files) < limit).flat();
}

function averageSize(files: readonly Written[]): number {
  return total(files.map(({ size }) => size)) / files.length;
}

/** With nothing to merge there are no mappers. */
export function mergeMappers(
  job: JobStage,
  { settings, results }: Surroundings,
): Pick<SettledJob, 'mappers' | 'decisions'> {
  const scan = operatorsUnder(job.sinks).find((operator) => operator.kind === 'stage-scan');
  const small = filesToMerge(results.staged.get(scan?.sink ?? -1)?.files ?? [], settings);
  const limit = settingNumber(settings, 'hive.merge.smallfiles.avgsize');
  if (!scan || small.length === 0) return { mappers: [], decisions: [] };
  const reason = `the job wrote ${counted(small.length, 'file')} of ${bytes(averageSize(small))} on average, under hive.merge.smallfiles.avgsize (${bytes(limit)})`;
  return {
    mappers: stageMappers(scan, Math.max(limit, settingNumber(settings, 'hive.merge.size.per.task')), results),
    decisions: [
      {
        topic: 'merge',
        choice: 'small files merged',
        reason,
        wouldChange: 'SET hive.merge.mapfiles=false and hive.merge.mapredfiles=false',
      },
    ],
  };
}
