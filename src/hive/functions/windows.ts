import { constantText } from '../constants.ts';
import { convert } from '../conversion.ts';

import { DOUBLE, type HiveType, INT } from '../types.ts';
import { ANY, ArgumentFault, counted, requiredConstant, taken, takes, typeAt, WHOLE_NUMBER } from './arguments.ts';
import type { WindowFunction } from './definition.ts';
import { CONDITION } from './predicates.ts';

function ranking(name: string, type: HiveType, summary: string): WindowFunction {
  return {
    name,
    signature: `${name}()`,
    summary,
    resolve: takes([], type),
    lower: ({ over }) => `${name}() ${over.peers}`,
  };
}

function neighbour(name: 'lag' | 'lead', summary: string): WindowFunction {
  return {
    name,
    signature: `${name}(a [, n [, default]])`,
    summary,
    resolve(args) {
      const [value, distance, fallback] = counted(args, 1, 3);
      if (!distance) return { type: value.type, args };
      const rows = taken(distance, WHOLE_NUMBER);
      if (Number(requiredConstant(rows, 'the number of rows')) < 0)
        throw new ArgumentFault('type', 'cannot count backwards');
      return { type: value.type, args: [value, rows, ...(fallback ? [convert(fallback, value.type)] : [])] };
    },
    lower: ({ over }, ...args) => `${name}(${args.join(', ')}) ${over.rows}`,
  };
}

function endOfFrame(name: 'first_value' | 'last_value', summary: string): WindowFunction {
  return {
    name,
    signature: `${name}(a [, skip_nulls])`,
    summary,
    resolve(args) {
      if (args[1]) requiredConstant(args[1], 'skip_nulls');
      return takes([ANY, CONDITION], typeAt({ args }, 0), 1)(args);
    },
    lower({ args, over, frame, arrival }, value) {
      const order = frame.unit === 'range' ? ` ORDER BY ${arrival}` : '';
      return `${name}(${value}${order}${constantText(args[1]) === 'true' ? ' IGNORE NULLS' : ''}) ${over.frame}`;
    },
  };
}

export const WINDOW_FUNCTIONS: readonly WindowFunction[] = [
  {
    name: 'row_number',
    signature: 'row_number()',
    summary: 'Numbers the rows 1, 2, 3, even where they tie.',
    resolve: takes([], INT),
    lower: ({ over }) => `row_number() ${over.rows}`,
  },
  ranking('rank', INT, 'Gives tied rows one rank, and skips those after it: 1, 1, 3.'),
  ranking('dense_rank', INT, 'Gives tied rows one rank, and skips none: 1, 1, 2.'),
  ranking('percent_rank', DOUBLE, 'The rank on a scale from 0 to 1.'),
  ranking('cume_dist', DOUBLE, 'The share of rows that come before this one or tie with it.'),
  {
    name: 'ntile',
    signature: 'ntile(n)',
    summary: 'Deals the rows in order into n groups of nearly equal size.',
    resolve(args) {
      const groups = taken(counted(args, 1)[0], WHOLE_NUMBER);
      if (Number(requiredConstant(groups, 'n')) < 1) throw new ArgumentFault('type', 'needs at least one group');
      return { type: INT, args: [groups] };
    },
    lower: ({ over }, groups) => `ntile(${groups}) ${over.rows}`,
  },
  neighbour('lag', 'The value from n rows earlier, by default one.'),
  neighbour('lead', 'The value from n rows later, by default one.'),
  endOfFrame('first_value', "The value in the frame's first row."),
  endOfFrame('last_value', "The value in the frame's last row. With ORDER BY and no frame, that is this row or a tie."),
];
