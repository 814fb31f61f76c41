import type { Page } from '@playwright/test';
import { press } from './visit.ts';

/**
 * The screens beyond the menu, each with the keys that lead to it from the one before, and something that only it
 * shows. The drawn ticket is "through 3-3". No two points can decide it, so it reaches its first break on any reel.
 */
const SCREEN_KEYS = [
  ['editor', ['d', 'r', ' '], '[aria-label="3-3, through here"]'],
  ['drawn ticket', ['Enter', 'i'], '#live[aria-pressed=true]'],
  ['break', ['Enter', 's'], '[data-phase=break]'],
  ['cash-out', ['c'], '[data-phase=verdict]'],
  ['autoplay sheet', ['Escape', 'a', '2'], '#sheet-start:not([aria-disabled])'],
  ['autoplay', ['Enter'], '.cover'],
  ['stopped autoplay', ['q', 's'], '[data-phase=verdict] #back'],
  ['log', ['l'], '[role=dialog][aria-label=Log]'],
  ['more sheet', ['Escape', 'o'], '[role=dialog][aria-label=More]'],
] as const;

export type ScreenName = (typeof SCREEN_KEYS)[number][0];

/** Walks from the opening screen through all the others, and calls `look` on each. It ends on the board. */
export async function tourScreens(page: Page, look: (screen: ScreenName) => Promise<unknown>, type = press) {
  for (const [screen, keys, sign] of SCREEN_KEYS) {
    await type(page, ...keys);
    await page.locator(sign).waitFor({ state: 'attached' });
    await look(screen);
  }
  await type(page, 'Escape');
}
