import { readFileSync } from 'node:fs';
import { hashTypedData } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { describe, expect, it } from 'vitest';
import { decodeActions, encodeActions } from '../../../../src/chain/escrow/actions.ts';
import * as messages from '../../../../src/chain/escrow/messages.ts';
import { actionsOf, cardsShown, moveToSign } from '../../../../src/chain/escrow/moves.ts';
import { decodeRefusal, refusalOf } from '../../../../src/chain/escrow/refusal.ts';
import { toSeatMask } from '../../../../src/chain/escrow/seat-mask.ts';
import { fromCompact, isSignedBy, toCompact } from '../../../../src/chain/escrow/signature.ts';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { BETTING_ACTIONS, DRAWS } from '../../../../src/sdk/poker/action.ts';
import { viewFor } from '../../../../src/sdk/poker/view.ts';
import { makeDice, randomHand } from '../../../support/poker.ts';

const fixture = JSON.parse(readFileSync(new URL('../../../fixtures/escrow-messages-v1.json', import.meta.url), 'utf8'));
const BUILDERS = new Map(Object.entries(messages));
const key = privateKeyToAccount(toWord(51));

describe('actions as bytes', () => {
  it('keeps the codes that the contract reads', () => {
    expect(encodeActions(BETTING_ACTIONS)).toBe('0x203031323321222324');
    expect(encodeActions([DRAWS[0], DRAWS[0b01001], DRAWS[31]])).toBe('0x00091f');
  });

  it('reads every action back', () => {
    const all = [...BETTING_ACTIONS, ...DRAWS];
    expect(decodeActions(encodeActions(all))).toEqual(all);
  });

  it('refuses what is no action or no seat', () => {
    expect(() => decodeActions('0x2025')).toThrow('Byte 1 of the list is 37, which is not an action.');
    expect(() => encodeActions([{ kind: 'draw', mask: 32 }])).toThrow('is not an action');
    expect(() => toSeatMask([0, 5])).toThrow('There is no seat 5');
  });
});

describe('signed messages', () => {
  it.each(fixture.messages)('version 1 of $builder keeps its digest', ({ builder, values, digest }) => {
    expect(hashTypedData(BUILDERS.get(builder)(fixture.at, values))).toBe(digest);
  });

  it('a browser that has only its own views builds the move that the dealer expects', () => {
    const dice = makeDice(712);
    for (let count = 0; count < 100; count++) {
      const { hand, states } = randomHand(dice);
      for (const [index, { seat, action }] of hand.moves.entries()) {
        const view = viewFor(states[index], seat);
        const { cards: now, thrown } = view.players[seat];
        const cards = cardsShown(viewFor(states[0], seat).players[seat].cards, now, thrown);
        expect({ hand: 7, seat, actions: [...actionsOf(view), action], cards }).toEqual(
          moveToSign(7, states[index], action),
        );
      }
    }
  });

  it('checks a signature in either form, and answers no to anything else', async () => {
    const message = messages.signInMessage(fixture.at, { hand: 1, seat: 0 });
    const signature = await key.signTypedData(message);
    expect(fromCompact(toCompact(signature))).toBe(signature);
    for (const good of [signature, toCompact(signature)])
      expect(await isSignedBy(message, good, key.address)).toBe(true);

    expect(await isSignedBy(message, signature, fixture.at.escrow)).toBe(false);
    for (const bad of ['0x', '0x12', 'text', `${signature}00`, `${signature.slice(0, -2)}05`, toCompact(null)]) {
      expect(await isSignedBy(message, bad, key.address)).toBe(false);
    }
  });
});

describe('refusals', () => {
  it('are not found in other failures', () => {
    expect(refusalOf(new Error('The connection was lost.'))).toBeNull();
    expect(decodeRefusal('0x')).toBeNull();
    expect(decodeRefusal('0x12345678')).toBeNull();
  });
});
