const INTERVAL = 400;
const TRIES = 25;

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Waits for a node to show what another node, or an early receipt, has already told of. After about ten seconds it
 * gives up without an error, since the caller's next step will say what is wrong.
 */
export async function pollUntil(condition: () => Promise<boolean>): Promise<void> {
  for (let tried = 1; !(await condition()) && tried < TRIES; tried++) await pause(INTERVAL);
}
