import { HiveError } from '../../hive/errors.ts';
import { currentName, settingNames, shownValue, withSetting } from '../../hive/settings.ts';
import { didYouMean } from '../../hive/suggest.ts';
import type { Text } from '../../hiveql/syntax/names.ts';
import type { Reset, SetCommand } from '../../hiveql/syntax/statement.ts';
import { withEntry, withoutKeys } from '../../warehouse/metastore.ts';
import type { CommandContext, CommandResult, Session } from '../session/session.ts';
import { splitNamespace, variableValue } from '../session/variables.ts';
import { textLines } from './results.ts';

export function set({ name, value, verbose }: SetCommand, context: CommandContext): CommandResult {
  if (!name) return textLines('set', listing(context.session, verbose));
  return value === undefined ? show(name, context) : assign(name, value, context.session);
}

function listing({ settings, variables }: Session, verbose: boolean): string[] {
  const names = new Set([...settings.keys(), ...(verbose ? settingNames() : [])]);
  const lines = [...names].map((name) => `${name}=${shownValue(settings, name) ?? ''}`);
  return [...lines, ...[...variables].map(([name, value]) => `${name}=${value}`)].sort();
}

function show({ value: full, span }: Text, { session, localFiles }: CommandContext): CommandResult {
  const value = variableValue(full, session, localFiles) ?? shownValue(session.settings, full);
  if (value !== undefined) return textLines('set', [`${full}=${value}`]);
  if (splitNamespace(full).namespace)
    throw new HiveError(`${full} is undefined`, { errorClass: 'Execution Error', span });
  const suggestion = full.startsWith('hive.') && !settingNames().includes(full) && didYouMean(full, settingNames());
  return {
    ...textLines('set', [`${full} is undefined`]),
    notes: suggestion ? [{ topic: 'setting', text: suggestion }] : [],
  };
}

function assign({ value: full, span }: Text, value: string, session: Session): CommandResult {
  const { namespace = 'hiveconf', name } = splitNamespace(full);
  if (namespace === 'env')
    throw new HiveError('env:* variables can not be set.', { errorClass: 'Execution Error', span });
  if (namespace !== 'hiveconf')
    return { session: { ...session, variables: withEntry(session.variables, full, value) } };
  try {
    const { settings, notes } = withSetting(session.settings, name, value);
    return { session: { ...session, settings }, notes };
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    throw new HiveError(error.message, { errorClass: error.errorClass, hint: error.hint, span });
  }
}

/** RESET gives settings their defaults back, so a name that has no default keeps its value. */
export function reset({ names }: Reset, { session }: CommandContext): CommandResult {
  const hasDefault = (name: string): boolean =>
    shownValue(new Map(), name) !== undefined || (name.startsWith('hive.') && name !== 'hive.mapred.mode');
  const chosen = (names.length > 0 ? names.map(currentName) : [...session.settings.keys()]).filter(hasDefault);
  return { session: { ...session, settings: withoutKeys(session.settings, ...chosen) } };
}
