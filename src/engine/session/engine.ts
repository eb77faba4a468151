import { isDeepStrictEqual } from 'node:util';
import { HiveError } from '../../hive/errors.ts';
import type { Note } from '../../hive/notes.ts';
import { settingFlag } from '../../hive/settings.ts';
import { parse } from '../../hiveql/parse.ts';
import type { Statement } from '../../hiveql/syntax/statement.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import type { Snapshot } from '../../warehouse/store/state-file.ts';
import type { Store } from '../../warehouse/store/store.ts';
import { dispatch, isCliCommand } from '../commands/dispatch.ts';
import type { Outcome, RunOptions } from '../driver.ts';
import type { RowRef, Trace } from '../trace.ts';
import { CANCELLED, outOfTime, statementError } from './failures.ts';
import { LazyDatabase } from './lazy-database.ts';
import { Memory } from './memory.ts';
import type { DriverOptions } from './options.ts';
import { prepare } from './prepare.ts';
import type { CommandContext, CommandResult } from './session.ts';
import { splitTemporary, withTemporary } from './temporary.ts';
import { Transcript } from './transcript.ts';

const RUNS_KEPT_FOR_FOLLOWING = 8;

type Attempt = Omit<CommandContext, 'warehouse' | 'lasting' | 'session'>;

/** Takes one statement at a time from its text to its commit. */
export class Engine {
  readonly memory: Memory;
  private readonly database: LazyDatabase;
  private readonly replays: { readonly traceId: number; readonly replay: (row: RowRef) => Promise<Trace> }[] = [];
  private runsKept = 0;
  // Starting from the clock keeps ids apart across the restart that follows a kill.
  private nextTraceId = Date.now();

  private constructor(
    readonly store: Store,
    private readonly options: DriverOptions,
  ) {
    this.memory = new Memory(store);
    this.database = new LazyDatabase(store);
  }

  static async open(store: Store, options: DriverOptions): Promise<Engine> {
    const engine = new Engine(store, options);
    // It is ready by the time that the first statement has built the parser.
    await engine.database.start();
    return engine;
  }

  /** The warehouse as the session sees it. */
  warehouse(): Warehouse {
    return withTemporary(this.store.read().warehouse, this.memory.session.temporary);
  }

  async run(typed: string, options: RunOptions): Promise<Outcome> {
    const started = performance.now();
    const elapsed = (): number => Math.round((performance.now() - started) * 10) / 10;
    const transcript = new Transcript(options);
    const signal = this.signalFor(options);
    const localFiles = options.localFiles ?? this.options.localFiles;
    let text = typed;
    const notes: Note[] = [];
    try {
      const prepared = prepare(typed, this.memory.session, localFiles);
      text = prepared.text;
      notes.push(...prepared.notes);
      const { statement, notes: parseNotes } = parse(text);
      notes.push(...parseNotes);
      if (!isCliCommand(statement)) {
        transcript.expectDriverOutput(settingFlag(this.memory.session.settings, 'hive.cli.print.header'));
      }
      const attempt: Attempt = {
        text,
        localFiles,
        signal,
        blobs: this.store.blobs,
        openDatabase: () => this.database.open(),
        traceId: this.nextTraceId++,
        seed: this.options.seed ?? Math.floor(Math.random() * 2 ** 31),
        clock: Date.now(),
        onRows: (rows, columns) => transcript.take(rows, columns),
        onProgress: (progress) => transcript.report(progress),
      };
      const result = await this.runAndCommit(statement, attempt);
      const { columns = [], trace, explanation, quit } = result;
      for (const line of result.log ?? []) transcript.say(line);
      await transcript.take(result.rows ?? [], columns);
      const rowCount = result.rowCount ?? transcript.rowCount;
      await transcript.finish(columns, rowCount, elapsed);
      notes.push(...(result.notes ?? []));
      const { rows, log } = transcript;
      return {
        ok: true,
        statement: text,
        columns,
        rows,
        rowCount,
        notes,
        log,
        trace,
        explanation,
        quit,
        ms: elapsed(),
      };
    } catch (thrown) {
      const stopped = options.signal?.aborted ? CANCELLED : outOfTime(this.options.limits);
      const error = signal.aborted ? stopped : statementError(thrown, text);
      return { ok: false, statement: text, error, notes, log: transcript.log, ms: elapsed() };
    }
  }

  async follow(traceId: number, row: RowRef): Promise<Trace> {
    const kept = this.replays.find((run) => run.traceId === traceId);
    if (!kept) throw new HiveError('That run is too long ago to follow. Run the statement again.');
    return this.staging(undefined, () => kept.replay(row));
  }

  close(): void {
    this.database.close();
  }

  private signalFor({ signal }: RunOptions): AbortSignal {
    const seconds = this.options.limits?.statementSeconds;
    const signals = [signal, seconds === undefined ? undefined : AbortSignal.timeout(Math.ceil(seconds * 1000))];
    return AbortSignal.any(signals.filter((each) => each !== undefined));
  }

  private async runAndCommit(statement: Statement, attempt: Attempt): Promise<CommandResult> {
    for (;;) {
      attempt.signal.throwIfAborted();
      const base = this.store.read();
      const { session } = this.memory;
      const lasting = base.warehouse;
      const context = { ...attempt, session, lasting, warehouse: withTemporary(lasting, session.temporary) };
      const committed = await this.staging(attempt.signal, async () => {
        const result = await dispatch(statement, context);
        this.keepReplay(result, context);
        return (await this.commit(base, result, context)) ? result : undefined;
      });
      if (committed) return committed;
      attempt.onProgress({ kind: 'log', line: 'Another process changed the warehouse, so the statement runs again.' });
    }
  }

  private async commit(base: Snapshot, result: CommandResult, context: CommandContext): Promise<boolean> {
    const { session = context.session, warehouse: changed = context.warehouse } = result;
    if (changed === context.warehouse) {
      this.memory.remember(session);
      return true;
    }
    const { warehouse, temporary } = splitTemporary(changed, base.warehouse, session.temporary);
    if (!isDeepStrictEqual(warehouse, base.warehouse)) {
      const onWait = (): void =>
        context.onProgress({ kind: 'log', line: 'Waiting for another process to finish with the warehouse.' });
      if (!(await this.store.commit(base, warehouse, context.text, { signal: context.signal, onWait }))) return false;
    }
    this.memory.remember(temporary || session.temporary ? { ...session, temporary } : session);
    return true;
  }

  private keepReplay({ replay }: CommandResult, { traceId, warehouse }: CommandContext): void {
    if (!replay) return;
    const slot = this.runsKept++ % RUNS_KEPT_FOR_FOLLOWING;
    this.store.hold(`run-${slot}`, warehouse.root);
    this.replays[slot] = { traceId, replay };
  }

  /** Whatever `work` stages and does not commit is gone afterwards. */
  private async staging<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
    try {
      return await this.database.during(signal, work);
    } finally {
      this.store.blobs.discardStaged();
    }
  }
}
