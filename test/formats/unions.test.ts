import { expect, test } from 'vitest';
import { fixture } from './every-type.ts';
import { array, decimal, layoutOf, openWorkbench, struct, union, whole } from './workbench.ts';

const { read, file, convert, bytesOf } = await openWorkbench();

/** The table `unions` of data/make.hql. */
const COLUMNS = {
  id: 'int',
  choice: union('int', 'string', array('string')),
  wrapped: struct({ name: 'string', held: union(decimal(4, 1), 'date') }),
};
const TEXT = layoutOf(COLUMNS, { 'field.delim': '|', 'colelction.delim': ',', 'mapkey.delim': '=' });
const source = file(fixture('unions.txt'));
const rows = await read(TEXT, [whole(source)]);

test.each([
  ['hive-unions-rc', 'rcfile'],
  ['hive-unions-orc', 'orc'],
])('%s, which Hive wrote, has the rows that it was made from', async (name, format) => {
  expect(await read(layoutOf(COLUMNS, { format }), [whole(file(fixture(name)))])).toEqual(rows);
});

test("an RCFile has Hive's bytes after its header", async () => {
  const written = await convert(TEXT, source, layoutOf(COLUMNS, { format: 'rcfile' }));
  expect(bytesOf(written).subarray(57)).toEqual(fixture('hive-unions-rc').subarray(57));
});

test.each(['textfile', 'sequencefile', 'rcfile', 'orc'])(
  '%s keeps the tag of a NULL, in many blocks',
  async (format) => {
    const many = file(`${fixture('unions.txt')}7|2,\\N|e,1=\\N\n`.repeat(700));
    const layout = layoutOf(COLUMNS, {
      format,
      'orc.stripe.size': '9000',
      'hive.io.rcfile.record.buffer.size': '9000',
    });
    const written = await convert(TEXT, many, layout);
    expect(await read(layout, [whole(written)])).toEqual(await read(TEXT, [whole(many)]));
  },
);

test.each(['3,a', '-1,a', 'x,a', ',a'])('the tag of %s is refused', async (field) => {
  await expect(read(TEXT, [whole(file(`1|${field}\n`))])).rejects.toThrow("a union's tag is not a number from 0 to 2");
});

test('Parquet refuses a union', async () => {
  await expect(convert(TEXT, source, layoutOf(COLUMNS, { format: 'parquet' }))).rejects.toThrow('Unknown field type');
});
