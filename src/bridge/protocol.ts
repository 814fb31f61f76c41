import type { Hex } from '../sdk/bytes.ts';

/**
 * The casino's side of the bridge, as far as Replay calls it. Answers are unknown until a schema has read them.
 * Over penpal every name looks like a function, so a missing method shows only as a rejection.
 */
export type CasinoMethods = {
  openSession(input: { wager: string; gameData: Hex; randomnessRequestData: Hex }): Promise<unknown>;
  submitAction(input: { sessionId: string; actionData: Hex; randomnessRequestData: Hex }): Promise<unknown>;
  cancelStuckRandomness(input: { sessionId: string }): Promise<unknown>;
  revealOutcome(input: { sessionId: string }): Promise<unknown>;
  reportContentSize(input: { minHeight: number }): Promise<unknown>;
  getRandomnessVerification(input: { sessionId: string }): Promise<unknown>;
  getMaxWager(input: { gameData: Hex }): Promise<unknown>;
};

/** Makes a call whose failure leaves nothing to do. A closed connection throws instead of rejecting. */
export async function attempt<Answer>(call: () => Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await call();
  } catch {
    return undefined;
  }
}
