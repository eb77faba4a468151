import type { Database } from '../duckdb/database.ts';
import type { Column } from '../hive/expression.ts';
import type { Note } from '../hive/notes.ts';
import { type SettingName, type Settings, settingFlag, settingNumber } from '../hive/settings.ts';
import type { HiveType } from '../hive/types.ts';
import type { Warehouse } from '../warehouse/state.ts';
import type { AnalysisContext } from './analysis/context.ts';
import type { Operator } from './operators.ts';
import type { Decision } from './plan.ts';

export interface PlanContext {
  readonly warehouse: Warehouse;
  readonly settings: Settings;
  /** Evaluates conditions on partition values. */
  readonly database: Database;
  readonly analysis: AnalysisContext;
  readonly seed: number;
  readonly clock: number;
}

/** What the passes share while one statement is planned: the settings, fresh ids, and the record of decisions. */
export class Planning {
  /** A decision names an operator until stages exist, and then takes the name of that operator's stage. */
  decisions: (Decision & { readonly operator?: number })[] = [];
  readonly notes: Note[] = [];
  /** The FROM clause of a multi-insert, which every branch reads. */
  sharedSource: Operator | undefined;
  private nextOperatorId = 0;
  private nextStageNumber = 0;

  constructor(
    readonly context: PlanContext,
    private nextColumnId: number,
  ) {}

  isOn(name: SettingName): boolean {
    return settingFlag(this.context.settings, name);
  }

  number(name: SettingName): number {
    return settingNumber(this.context.settings, name);
  }

  newId(): number {
    return this.nextOperatorId++;
  }

  newStageName(): string {
    return `Stage-${this.nextStageNumber++}`;
  }

  newColumn(name: string, type: HiveType): Column {
    return { id: this.nextColumnId++, name, type };
  }

  decide(decision: Decision, about?: { readonly id: number; readonly span?: Decision['span'] }): void {
    this.decisions.push({ span: about?.span, ...decision, operator: about?.id });
  }

  /** Takes back what was said about an operator that a later pass has done away with. */
  withdraw({ id }: Operator, topic?: Decision['topic']): void {
    this.decisions = this.decisions.filter((each) => each.operator !== id || (topic && each.topic !== topic));
  }
}
