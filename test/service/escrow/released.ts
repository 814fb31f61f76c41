import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import WebSocket from 'ws';
import { playHand } from '../../support/escrow-player.ts';
import { missingFields, RELEASED } from '../../support/released-messages.ts';
import { casino, PATIENTLY } from './support/casino.ts';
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

  it('is sent no type of message that came later, on which its page would throw', async () => {
    const players = await casino.deal();
    const [ann] = players;
    const say = () => ann.command({ type: 'chat', text: 'Hello' });
    await say();
    const socket = new WebSocket(`${casino.url.replace('http', 'ws')}/v1/tables/${ann.table}/socket`);
    const types = new Set();
    socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', token: ann.token })));
    socket.on('message', (data) => types.add(JSON.parse(String(data)).type));
    await once(socket, 'message');
    await say();
    await playHand(players, 1);
    await casino.close(players);
    await expect.poll(() => [...types], PATIENTLY).toEqual(['view', 'entry', 'cash-out']);
    socket.terminate();
    for (const type of ['chat', 'acknowledgement']) expect(ann.client.all(type)).not.toEqual([]);
  });
});
