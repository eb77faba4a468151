import { firstRepeat } from '../../common/lists.ts';
import { convert, isCastable } from '../../hive/conversion.ts';
import { ERROR_CODES } from '../../hive/error-codes.ts';
import { HiveError } from '../../hive/errors.ts';
import { type Expression, operandsOf } from '../../hive/expression.ts';
import { typeName } from '../../hive/types.ts';
import type { CreateMacro } from '../../hiveql/syntax/definitions.ts';
import type { Reference } from '../../hiveql/syntax/expressions.ts';
import { withValues } from '../expressions.ts';
import type { AnalysisContext, Macro } from './context.ts';
import { environmentFor } from './environment.ts';
import { compile, findParts } from './expressions.ts';
import { isTypedInLowerCase } from './names.ts';
import { bindingsFor } from './scope.ts';

/** Macros that call macros can double in size at each step. */
const MAX_EXPANSION = 5000;

export function defineMacro(syntax: CreateMacro, context: AnalysisContext): Macro {
  const environment = environmentFor(context);
  const declared = syntax.parameters.map(({ name }) => name);
  const repeated = firstRepeat(syntax.parameters, ({ name }) => name);
  if (repeated) {
    const message = `At least one parameter name was used more than once [${declared.join(', ')}]`;
    throw new HiveError(message, { span: repeated.span });
  }
  const references = findParts(syntax.body, (part): part is Reference => part.kind === 'reference');
  const used = [...new Set(references.map(({ name }) => name))];
  if (used.length !== declared.length || used.some((name) => !declared.includes(name))) {
    throw new HiveError(`Expected columns [${declared.join(', ')}] but found [${used.join(', ')}]`, {
      span: syntax.body.span,
      hint: 'A macro must use each of its parameters, and no other column.',
    });
  }
  const capital = references.find((reference) => !isTypedInLowerCase(reference, context.text));
  if (capital) {
    throw new HiveError(`Expected columns [${declared.join(', ')}] but found others`, {
      span: capital.span,
      hint: `In its body, a macro knows its parameters only in lower case. Write ${capital.name}.`,
    });
  }
  const parameters = syntax.parameters.map(({ name, type }) => environment.ledger.column(name, type));
  const body = compile(syntax.body, { bindings: bindingsFor(parameters, undefined) }, environment);
  return { name: syntax.macro.name, parameters, body };
}

export function expandMacro({ name, parameters, body }: Macro, args: readonly Expression[]): Expression {
  if (args.length !== parameters.length) {
    throw new HiveError(
      `Arguments length mismatch: The macro ${name} accepts exactly ${parameters.length} arguments.`,
      {
        code: ERROR_CODES.invalidArgumentLength,
      },
    );
  }
  const values = new Map<number, Expression>();
  for (const [at, parameter] of parameters.entries()) {
    const arg = args[at];
    if (!arg || !isCastable(arg.type, parameter.type)) {
      const message = `Argument type mismatch: ${parameter.name} of the macro ${name} is ${typeName(parameter.type)}`;
      throw new HiveError(message, { code: ERROR_CODES.invalidArgumentType });
    }
    values.set(parameter.id, convert(arg, parameter.type));
  }
  const expanded = withValues(body, values);
  if (isLargerThan(expanded, MAX_EXPANSION))
    throw new HiveError(`The macro ${name} expands to more than ${MAX_EXPANSION} terms`);
  return expanded;
}

function isLargerThan(expression: Expression, limit: number): boolean {
  const parts = [expression];
  for (const part of parts) if (parts.push(...operandsOf(part)) > limit) return true;
  return false;
}
