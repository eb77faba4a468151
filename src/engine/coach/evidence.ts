import { type Expression, operandsOf } from '../../hive/expression.ts';
import { ownExpressions } from '../../planner/own-expressions.ts';
import { relationsIn } from '../../planner/passes/rewriting.ts';
import type { Query, Relation, Scan, ScanColumn } from '../../planner/relations.ts';
import type { Warehouse } from '../../warehouse/state.ts';
import type { Row } from '../driver.ts';
import type { Cell, Trace } from '../trace.ts';

/** A query that has run. */
export interface Run {
  readonly query: Query;
  readonly trace: Trace;
  /** As it was before the query. */
  readonly warehouse: Warehouse;
  /** The first of the rows that the client got. */
  readonly rows: readonly Row[];
}

/** A run, laid out for the coach's checks. */
export interface Evidence extends Run {
  readonly relations: readonly Relation[];
  readonly scans: readonly Scan[];
  /** Every expression and every part of one. */
  readonly expressions: readonly Expression[];
}

export function evidenceFrom(run: Run): Evidence {
  const relations = [...new Set(run.query.outputs.flatMap(({ relation }) => relationsIn(relation)))];
  const withParts = (expression: Expression): Expression[] => [
    expression,
    ...operandsOf(expression).flatMap(withParts),
  ];
  return {
    ...run,
    relations,
    scans: relations.filter((relation) => relation.kind === 'scan'),
    expressions: relations.flatMap(ownExpressions).flatMap(withParts),
  };
}

/** The id of the column that this one merely renames, however many steps back that is. */
export function originalId(id: number, evidence: Evidence): number {
  const computed = evidence.relations.flatMap((each) =>
    each.kind === 'select' ? each.columns : each.kind === 'aggregate' ? each.keys : [],
  );
  const renamed = computed.find(
    (column) => column.id === id && column.expression.kind === 'column' && column.expression.id !== id,
  );
  return renamed?.expression.kind === 'column' ? originalId(renamed.expression.id, evidence) : id;
}

/** The table's column that an expression is, if it is nothing more. */
export function tableColumn(
  expression: Expression,
  evidence: Evidence,
): { scan: Scan; column: ScanColumn } | undefined {
  if (expression.kind !== 'column') return undefined;
  const id = originalId(expression.id, evidence);
  return evidence.scans.flatMap((scan) =>
    scan.columns.flatMap((column) => (column.id === id ? { scan, column } : [])),
  )[0];
}

/** The values of a table's column in the rows that the trace sampled. */
export function sampledValues(expression: Expression, evidence: Evidence): Cell[] {
  const found = tableColumn(expression, evidence);
  return evidence.trace.jobs.flatMap(({ inputs, operators }) => {
    const input = inputs.find(({ source, alias }) => source === 'table' && alias === found?.scan.alias);
    const scan = operators.find(({ id }) => id === input?.scan);
    const position = scan?.columns.indexOf(found?.column.name ?? '') ?? -1;
    return scan && position >= 0 ? scan.sample.map(({ cells }) => cells[position] ?? null) : [];
  });
}

/** Short enough for a note. */
export function quoted(text: string): string {
  return `'${text.length > 40 ? `${text.slice(0, 39)}…` : text}'`;
}
