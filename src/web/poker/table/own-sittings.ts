import { useEffect, useState } from 'react';
import * as v from 'valibot';
import type { PokerEntry } from '../../../sdk/poker/log.ts';
import { countSchema } from '../../../sdk/schema.ts';

const KEY = 'replay-casino/sittings';
const MOST_KEPT = 200;

const storedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), sittings: v.array(v.object({ table: v.string(), sitting: countSchema })) }),
);

/** The sittings in a stored text, oldest first. There are none in a text that is missing or damaged. */
export function parseSittings(text: string | null) {
  const stored = v.safeParse(storedSchema, text);
  return stored.success ? stored.output.sittings : [];
}

/** Stores `sitting`, if there is one, and returns all that this browser has had at the table. */
function remember(table: string, sitting: number | undefined): number[] {
  try {
    const all = parseSittings(localStorage.getItem(KEY));
    const here = all.filter((one) => one.table === table).map((one) => one.sitting);
    if (sitting !== undefined && !here.includes(sitting)) {
      const sittings = [...all, { table, sitting }].slice(-MOST_KEPT);
      localStorage.setItem(KEY, JSON.stringify({ version: 1, sittings }));
    }
    return here;
  } catch {
    // Where storage is denied, the sittings last as long as the page does.
    return [];
  }
}

/** The sittings that were this browser's, so that it still knows its own hands after leaving and after a reload. */
export function useOwnSittings(table: string | undefined, current: number | undefined): readonly number[] {
  const [known, setKnown] = useState<readonly number[]>([]);
  useEffect(() => {
    const stored = table ? remember(table, current) : [];
    setKnown((before) => [...new Set([...before, ...stored, current ?? []].flat())]);
  }, [table, current]);
  return known;
}

/** The seat that one of `sittings` had in a logged hand, if any was dealt in. */
export function ownSeatIn({ players }: PokerEntry, sittings: readonly number[]): number | null {
  const seat = players.findIndex((player) => player && sittings.includes(player.sitting));
  return seat < 0 ? null : seat;
}
