import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { BLACKJACK } from '../../../src/protocol/blackjack-view.ts';
import { parseEscrowMessage } from '../../../src/protocol/escrow-messages.ts';
import { ESCROWED_POKER } from '../../../src/protocol/escrow-view.ts';
import { parseClientMessage } from '../../../src/protocol/messages.ts';
import { POKER } from '../../../src/protocol/poker-view.ts';
import { parseServerMessage } from '../../../src/protocol/server-messages.ts';
import { missingFields, RELEASED } from '../../support/released-messages.ts';

describe.each([
  ['poker', parseClientMessage, POKER],
  ['blackjack', parseClientMessage, BLACKJACK],
  ['escrowed', parseEscrowMessage, ESCROWED_POKER],
])('the first release’s messages at its %s table', (kind, parse, schemas) => {
  const { sent, received } = RELEASED[kind];

  it('are read whole by today’s service', () => {
    expect(sent.map((message) => parse(JSON.stringify(message)))).toEqual(sent);
  });

  it('are read whole by today’s client', () => {
    const read = received.map((frozen) => {
      const message = parseServerMessage(JSON.stringify(frozen));
      if (message.type === 'entry') return { ...message, entry: v.parse(schemas.entry, message.entry) };
      if (message.type !== 'view') return message;
      return { ...message, view: { ...message.view, play: v.parse(schemas.view, message.view.play) } };
    });
    expect(read).toEqual(received);
  });
});

it('finds a field that has gone or has changed its type', () => {
  const released = [{ type: 'view', seats: [null, { name: 'Ann', stack: 1 }] }];
  expect(missingFields(released, [{ type: 'view', seats: [{ name: 7, stack: 2, more: 3 }] }])).toEqual([
    'view.seats[].name: string',
  ]);
});
