import { applyEvent } from '../../src/chain/casino/session.ts';

/** A round of the local casino as its events tell it, without times. */
export async function sessionOnChain(casino, id) {
  const sessions = new Map();
  for (const event of await casino.events()) applyEvent(sessions, event, 0);
  return sessions.get(String(id));
}
