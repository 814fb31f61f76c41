import { describe, expect, it } from 'vitest';
import { missingFields, RELEASED } from '../../support/released-messages.ts';
import { casino } from './support/casino.ts';
import { escrowedSitting, playSitting } from './support/sittings.ts';

describe('a socket client of the first release', () => {
  it.each(['poker', 'blackjack'])('is sent every field that it knows at a %s table', async (game) => {
    const messages = [];
    // A round of Blackjack that is over at the deal shows fewer fields, so another is played.
    for (let sittings = 0; sittings < 10 && missingFields(RELEASED[game].received, messages).length > 0; sittings++) {
      messages.push(...(await playSitting(casino, game)));
    }
    expect(missingFields(RELEASED[game].received, messages)).toEqual([]);
  });

  it('is sent every field that it knows at an escrowed table, which is open before it asks for a seat', async () => {
    const messages = await escrowedSitting(casino);
    expect(missingFields(RELEASED.escrowed.received, messages)).toEqual([]);
    expect(messages[0].view.play.escrow.status).toBe('open');
  });
});
