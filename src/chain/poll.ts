import { pause } from './logs.ts';

const INTERVAL = 400;
const TRIES = 25;

/**
 * Waits for a node to show what another node, or an early receipt, has already told of. After about ten seconds it
 * gives up without an error, since the caller's next step will say what is wrong.
 */
export async function pollUntil(condition: () => Promise<boolean>): Promise<void> {
  for (let tried = 1; !(await condition()) && tried < TRIES; tried++) await pause(INTERVAL);
}
