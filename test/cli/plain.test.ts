import { join } from 'node:path';
import { expect, test } from 'vitest';
import { finished, testCli } from '../support/cli.ts';
import { folderWith } from '../support/driver.ts';
import { smallCourse } from '../support/small-course.ts';

/** With no terminal, plain mode is chosen unasked. */
function converse(args, lines) {
  const child = testCli().start(...args);
  child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  return finished(child);
}

const inLesson = (...lines) => converse(['learn', 'fruit', '--course', smallCourse()], lines);

test('Enter alone goes through a lesson and its quiz, in lines with no escape codes', async () => {
  const { code, stdout } = await inLesson(...Array(40).fill(''));
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /1\. .*[\s\S]*reducer[\s\S]*apple +2[\s\S]*Add the kilos up[\s\S]*sum\(kilos\)[\s\S]*You got 0 of 5/,
  );
  expect(stdout).not.toContain('\x1b');
});

test('a lesson takes answers and commands', async () => {
  const query = ['SELECT fruit, sum(kilos)', 'FROM orders GROUP BY fruit;'];
  const { stdout } = await inLesson(
    'glossary shuffle',
    '',
    'a',
    'why',
    'follow 1',
    '',
    ':sandbox',
    'DROP TABLE orders;',
    'quit;',
    ...query,
  );
  expect(stdout).toContain('Carries rows to reducers.');
  expect(stdout).toContain('hive.map.aggr is off');
  expect(stdout).toMatch(/✓ .*\n\nThe sum is taken within each group/);
});

test('the shell runs a piped script, tells how it ran, and fails if a statement did', async () => {
  const { code, stdout } = await converse(
    ['shell'],
    [':load rhyme', 'SELECT count(line)', 'FROM rhyme;', ':watch', ':tables', 'SELECT nope'],
  );
  expect(stdout).toMatch(/ 3\nOK[\s\S]*Mapper 0[\s\S]*rhyme\.txt: 48 B[\s\S]*Error 10004/);
  expect(code).toBe(1);
});

test('the map searches for what is no id, and a number opens a match', async () => {
  const { stdout } = await converse(['--course', smallCourse()], ['zebra', 'ripen', '1']);
  expect(stdout).toMatch(/No lesson has that\.[\s\S]*1: All about pears, step 1: Ripeness[\s\S]*Step 1 of 1: Ripeness/);
});

test('a step runs on a text of your own, and goes on after one that is missing', async () => {
  const file = join(folderWith({ 'My Poem.txt': 'Wasp wasp hornet\n' }), 'My Poem.txt');
  const lines = ['skip', 'skip', ':skip', ':skip', 'skip', ':skip', '', 'text nowhere.txt', `text "${file}"`, ''];
  const { stdout } = await converse(['learn', 'word-count'], lines);
  expect(stdout).toMatch(/text FILE[\s\S]*There is no file at nowhere\.txt[\s\S]*wasp +2\nhornet +1[\s\S]*Step 8 of/);
});

test('a question in the middle of a run lists the rows that it is about, and says why an answer is none', async () => {
  const { stdout } = await converse(['learn', 'word-count'], ['skip', 'skip', ':skip', ':skip', '', 'z', 'skip']);
  expect(stdout).toMatch(/marked rows\?\n {2}bees, 1\n {2}bees, 2\n[\s\S]*letters go from a to c[\s\S]*Step 6 of/);
});

test('quotes and control characters in names and values stay text', async () => {
  const odd = String.raw`it\'s \"x\" \u001b[2J\u0007\u009b`;
  const lines = [
    'SET hive.exec.dynamic.partition.mode=nonstrict;',
    `CREATE TABLE t (s STRING COMMENT '${odd}') PARTITIONED BY (p STRING) TBLPROPERTIES ('${odd}'='${odd}');`,
    String.raw`INSERT INTO t PARTITION (p) VALUES ('${odd}', 'it\'s \"x\"');`,
    ':flow',
    `dfs -mkdir '/a\x1b[2Jb';`,
    'dfs -ls /;',
    'DESCRIBE FORMATTED t;',
    `SELECT s AS \`a\x1b[2J'b\`, count(*) FROM t WHERE s <> '\x1b[2J' GROUP BY s;`,
    ...[':flow', ':plan', ':log', ':why', ':follow 1', ':tables', ':why\x1b[2J', 'SELECT \x1b[2J;', ':undo'],
  ];
  const { stdout } = await converse(['shell'], lines);
  expect(stdout).toContain(String.raw`it's "x" ^[[2J^G\u009b`);
  expect(stdout).toContain('The result gets');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('the shell knows help without its colon, and :q', async () => {
  const { code, stdout } = await converse(['shell'], ['help', ':q', 'SELECT nope;']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('List these commands')]);
});

test('--watch prints the steps after the rows', async () => {
  const { stdout } = await testCli().run('-e', 'SELECT count(*) FROM (SELECT explode(array(1, 2))) t', '--watch');
  expect(stdout).toMatch(/^2\n1\. [\s\S]*reducer/);
});

test.each([
  [['learn', 'word-cont'], "Did you mean 'word-count'?"],
  [['quiz', 'nothing-like-it'], 'There is no topic'],
])('%j says what is wrong', async (args, message) => {
  const { code, stderr } = await testCli().run(...args);
  expect(stderr).toContain(message);
  expect(code).not.toBe(0);
});
