import { LeftParen } from '../lexer.ts';
import type { ExpressionSyntax, FrameBound, FrameSyntax, OrderItem, WindowSyntax } from '../syntax/expressions.ts';
import type { Rule } from './base.ts';
import { OperatorGrammar } from './operators.ts';

const CURRENT_ROW: FrameBound = { direction: 'current', amount: 0 };

export function ascending(expression: ExpressionSyntax): OrderItem {
  return { expression, descending: false, nullsFirst: true };
}

/** Keys to sort and distribute by, and the windows made of them. */
export abstract class WindowGrammar extends OperatorGrammar {
  private readonly orderItem: Rule<OrderItem> = this.rule('orderItem', () => {
    const expression = this.run(this.expression);
    const descending = this.descending();
    const nullsFirst = this.clause('NULLS', () => this.choice({ FIRST: () => true, LAST: () => false }));
    return { expression, descending, nullsFirst: nullsFirst ?? !descending };
  });

  protected readonly orderItems: Rule<OrderItem[]> = this.rule('orderItems', () =>
    this.list(() => this.run(this.orderItem)),
  );

  protected readonly sortKeys: Rule<OrderItem[]> = this.rule('sortKeys', () =>
    this.perhapsInParens(() => this.run(this.orderItems)),
  );

  private readonly keyList: Rule<ExpressionSyntax[]> = this.rule('keyList', () => this.expressions());

  protected readonly distributionKeys: Rule<ExpressionSyntax[]> = this.rule('distributionKeys', () =>
    this.perhapsInParens(() => this.run(this.keyList)),
  );

  protected readonly window: Rule<WindowSyntax> = this.rule('window', () =>
    this.spanned(() =>
      this.OR<Omit<WindowSyntax, 'span'>>([
        { ALT: () => ({ base: this.name(), partitionBy: [], orderBy: [] }) },
        { ALT: () => this.inParens(() => this.windowBody()) },
      ]),
    ),
  );

  private readonly frame: Rule<FrameSyntax> = this.rule('frame', () =>
    this.spanned(() => {
      const unit = this.choice<FrameSyntax['unit']>({ ROWS: () => 'rows', RANGE: () => 'range' });
      const between = (): Pick<FrameSyntax, 'start' | 'end'> => {
        this.take('BETWEEN');
        const start = this.run(this.frameBound);
        this.take('AND');
        return { start, end: this.run(this.frameBound) };
      };
      const startOnly = (): Pick<FrameSyntax, 'start' | 'end'> => ({
        start: this.run(this.frameBound),
        end: CURRENT_ROW,
      });
      return { unit, ...this.OR([{ ALT: between }, { ALT: startOnly }]) };
    }),
  );

  private readonly frameBound: Rule<FrameBound> = this.rule('frameBound', () => {
    const current = (): FrameBound => {
      this.words('CURRENT', 'ROW');
      return CURRENT_ROW;
    };
    const distant = (): FrameBound => ({
      amount: this.OR2([{ ALT: () => this.wholeNumber() }, { ALT: () => this.choice({ UNBOUNDED: () => null }) }]),
      direction: this.choice<FrameBound['direction']>({ PRECEDING: () => 'preceding', FOLLOWING: () => 'following' }),
    });
    return this.OR([{ ALT: current }, { ALT: distant }]);
  });

  protected descending(): boolean {
    return this.OPTION8(() => this.choice({ ASC: () => false, DESC: () => true })) === true;
  }

  private windowBody(): Omit<WindowSyntax, 'span'> {
    const keys = (): ExpressionSyntax[] => this.run(this.distributionKeys);
    const start = this.here();
    const base = this.OPTION({ GATE: () => !this.ahead(undefined, 'BY'), DEF: () => this.name() });
    const clustered = this.clause(['CLUSTER', 'BY'], keys);
    const partitionBy = this.clause(['PARTITION', 'BY'], keys);
    const distributeBy = this.clause(['DISTRIBUTE', 'BY'], keys);
    const orderBy = this.clause(['ORDER', 'BY'], () => this.run(this.orderItems));
    const sortBy = this.clause(['SORT', 'BY'], () => this.run(this.sortKeys));
    const frame = this.OPTION2(() => this.run(this.frame));
    this.ACTION(() => {
      const openers = [clustered, partitionBy ?? orderBy, distributeBy ?? sortBy].filter(Boolean);
      if (openers.length < 2) return;
      const hint = 'PARTITION BY goes with ORDER BY, DISTRIBUTE BY with SORT BY, and CLUSTER BY stands alone.';
      throw this.refusal('These clauses of a window do not go together', this.since(start), hint);
    });
    return {
      base,
      partitionBy: clustered ?? partitionBy ?? distributeBy ?? [],
      orderBy: this.ACTION(() => orderBy ?? sortBy ?? clustered?.map(ascending) ?? []),
      frame,
    };
  }

  /** Hive takes an opening bracket here for that of a list, so `(a + b) * 2` is refused. */
  private perhapsInParens<Keys>(keys: () => Keys): Keys {
    return this.OR([{ GATE: () => this.ahead(LeftParen), ALT: () => this.inParens(keys) }, { ALT: keys }]);
  }
}
