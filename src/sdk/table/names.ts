// What can be said of a name without knowing the table. Look-alike letters need a large table, so the service sees to them.
import { nameProblem } from './limits.ts';

/** Characters that draw as nothing. The last three are not in Unicode's own list. */
export const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}]/gu;

/** Persian, the scripts of India and emoji are misspelt without their joiners, variation selectors and tags. */
const SPELLING = /\p{Join_Control}|\p{Variation_Selector}|[\u{e0020}-\u{e007f}]/u;

/** These show the letters that follow in reverse. They are left in, so that the name is refused and not rearranged. */
const OVERRIDE = /[\u202d\u202e]/;

/** No script stacks more than five marks on a letter, and a taller stack would draw over the lines around it. */
export function limitMarks(text: string): string {
  return text.replace(/(\p{M}{5})\p{M}+/gu, '$1');
}

/** Takes out what keyboards and pasting add unseen, such as a trailing direction mark or a doubled space. */
export function tidyName(name: string): string {
  const kept = name.replace(INVISIBLE, (unseen) => (SPELLING.test(unseen) || OVERRIDE.test(unseen) ? unseen : ''));
  return limitMarks(kept.normalize('NFC'))
    .replace(/\p{Zs}+/gu, ' ')
    .trim();
}

export function drawsAsNothing(name: string): boolean {
  return !/[\p{L}\p{N}\p{P}\p{S}]/u.test(name.replace(INVISIBLE, ''));
}

/** Why someone should choose another name before buying in, or `null` if this one will do. */
export function newNameProblem(typed: string): string | null {
  const name = tidyName(typed);
  if (drawsAsNothing(name)) return 'A name cannot be blank.';
  if (name.toLowerCase() === 'you') return 'The table calls each player’s own seat “You”, so choose another name.';
  return nameProblem(name);
}
