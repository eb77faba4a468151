import { UnreadableRows } from '../failures.ts';
import type { Cursor } from './cursor.ts';
import type { Vector } from './vector.ts';

/** Adds a union with this tag. The caller then adds its value to the member's vector, which is returned. */
export function pushUnion(union: Vector, tag: number): Vector {
  const [, ...members] = union.children;
  const member = members[tag];
  if (!member) {
    throw new UnreadableRows(
      `a union's tag is not a number from 0 to ${members.length - 1}`,
      'A union is stored as the number of its type, then the value. In text, the delimiter of items parts the two.',
    );
  }
  union.push();
  union.child(0).push().int32(tag);
  for (const other of members) if (other !== member) other.pushNull();
  return member;
}

/** The tag of the union that a cursor has found. The caller goes on to read that member, which is child `tag + 1`. */
export function nextTag(union: Cursor): number {
  const tags = union.child(0);
  tags.next();
  const tag = tags.data.int32();
  for (let at = 1; at < union.children.length; at++) if (at !== tag + 1) union.child(at).next();
  return tag;
}

/** Removes from each member the NULLs that stand for rows with other tags. */
export function keepTaggedEntries(union: Vector): void {
  const tags = union.child(0).data.words();
  for (const [tag, member] of union.children.slice(1).entries()) {
    const kept = member.present.contents().filter((_, row) => tags[row] === tag);
    member.nulls -= member.count - kept.length;
    member.present.length = 0;
    member.present.append(kept);
  }
}
