import { decodeActions } from '../../../src/chain/escrow/actions.ts';
import { acknowledgementMessage } from '../../../src/chain/escrow/messages.ts';
import { runCli } from '../../support/cli.ts';
import { expectAccessible, felt, options, playOut } from '../poker/support.ts';
import { alert, BY_WALLET, button, expect, giveUp, onTurn, sit, THROWAWAY, test, warning } from './support/casino.ts';

async function headsUp({ escrow, profile }) {
  const [ann, bob] = [await profile(), await profile()];
  const link = await escrow.open(ann.page);
  await sit(ann.page, link, 'Ann', '8');
  await sit(bob.page, link, 'Bob', '8');
  return onTurn(ann, bob);
}

const movesOf = ({ wire }) => wire.sent.filter(({ type }) => type === 'move');

test('a watcher cannot claim a seat that someone else paid for', async ({ escrow, profile }) => {
  const [ann, eve] = [await profile(), await profile()];
  const link = await escrow.open(ann.page);
  ann.wire.hold('claim');
  const seated = sit(ann.page, link, 'Ann', '5');
  await expect.poll(() => ann.wire.holding('claim')).toBe(true);
  const [annsClaim] = ann.wire.sent.filter(({ type }) => type === 'claim');

  await eve.page.goto(link);
  await button(eve.page, THROWAWAY).click();
  await expect(button(eve.page, 'Claim 8.00 on-chain jbits')).toBeVisible();
  expect(
    eve.wire.sent.map(({ type }) => type),
    'her page does not try',
  ).toEqual(['hello']);

  // Nor does Ann's own signature serve on another socket.
  const answer = await eve.page.evaluate(async (claim) => {
    const { tableService } = await (await fetch('/site.config.json')).json();
    const socket = new WebSocket(
      `${tableService.replace('http', 'ws')}/v1/tables/${location.hash.split('=')[1]}/socket`,
    );
    const send = (message) => socket.send(JSON.stringify(message));
    socket.onopen = () => [{ type: 'hello' }, { type: 'challenge' }].map(send);
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === 'challenge') send({ ...claim, id: 'eve', name: 'Eve', token: `0x${'e'.repeat(64)}` });
        if (message.type === 'answer') resolve(message);
      };
    });
  }, annsClaim);
  expect(answer).toMatchObject({ ok: false, code: 'bad-signature' });

  ann.wire.flush();
  await seated;
  await expect(felt(eve.page)).toContainText('Ann');
  await expect(button(eve.page, /^Leave/)).toHaveCount(0);
});

test('nothing is signed on top of an altered action list, and leaving is offered', async ({ escrow, profile }) => {
  const [first, second] = await headsUp({ escrow, profile });
  // The page is shown a bet of 1, over a list that says 4.
  await second.page.reload();
  second.wire.tamper = (message) => {
    const hand = message.view?.play.hand;
    if (hand?.moves.length === 1) hand.moves[0].action.size = 4;
    return message;
  };
  await button(first.page, 'Bet 1.00').click();
  await button(second.page, 'Call 1.00').click();
  await expect(warning(second.page)).toContainText('do not follow from the deal on chain');
  await expect(alert(second.page, 'Your move was not signed.')).toBeVisible();
  expect(movesOf(second)).toEqual([]);
  await expectAccessible(second.page);

  await expect(options(second.page).getByRole('button', { name: BY_WALLET })).toBeVisible();
  await giveUp(second.page, BY_WALLET);
  await expect(second.page.getByText('You have left this table. 7.00 on-chain jbits')).toBeVisible();
  await expect(warning(first.page)).toHaveCount(0);
});

test('a move that is not acknowledged is warned of, and one that is and is dropped can be proved', async ({
  escrow,
  profile,
}) => {
  const [first, { page, wire }] = await headsUp({ escrow, profile });
  await button(first.page, 'Bet 2.00').click();
  // The call never reaches the table, as if the dealer had ignored it.
  wire.hold('move');
  await button(page, 'Call 2.00').click();
  await expect(alert(page, 'The dealer has not acknowledged your last move in hand 1.')).toBeVisible();
  await expect(warning(page)).toHaveCount(0);

  // The dealer's key then signs for it after all, in place of the next view.
  const { at, chain } = wire.received.findLast(({ type }) => type === 'view').view.play.escrow;
  const actions = '0x3121';
  const move = { ...chain.hand, hand: 1, actions: decodeActions(actions) };
  const signature = await escrow.dealer.signTypedData(acknowledgementMessage(at, move));
  const queue = [{ type: 'acknowledgement', hand: 1, actions, signature }];
  wire.tamper = (message) => queue.pop() ?? message;
  await button(first.page, 'Sit out next hand').click();
  await expect(alert(page, 'has not acknowledged')).toHaveCount(0);

  await giveUp(page);
  await expect(warning(page)).toContainText('leaves out a move of yours that the dealer had acknowledged');
  await expect(page.getByTestId('ended-hand')).toContainText('✗ does not match this page');
  await page.reload();
  await expect(warning(page), 'the record outlasts a reload').toBeVisible();
  await expectAccessible(page);
  await button(page, 'Hide this warning').click();
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the proof for hand 1').click()]);
  const { status, stdout } = runCli(['verify', await file.path(), '--rpc', escrow.config.rpc]);
  expect(stdout).toContain('The dealer accepted "call" as action 2, and then settled the hand with "away"');
  expect(status).toBe(0);
  await expect(first.page.getByTestId('ended-hand')).toContainText('✓ matches this page');
});

test('a result that adds up, but is not the one on chain, is caught', async ({ escrow, profile }) => {
  const [first, second] = await headsUp({ escrow, profile });
  second.wire.tamper = (message) => {
    for (const part of message.type === 'entry' ? [message.entry.record, message.entry.result] : []) {
      part.stacks = part.stacks.map((stack) => stack && stack + 100);
    }
    return message;
  };
  await playOut(1, [first.page, second.page]);
  await expect(warning(second.page)).toContainText('The chain settled another hand than the table showed');
  await expect(options(second.page).getByRole('button', { name: /leave by wallet/i })).toBeVisible();
  await button(second.page, 'Hide this warning').click();
  await expect(warning(second.page)).toHaveCount(0);
  await expect(second.page.getByTestId('ended-hand')).toContainText('✗ does not match this page');
  await expect(first.page.getByTestId('ended-hand')).toContainText('✓ matches this page');
});

test('a dealer that sends nonsense cannot hide the way out', async ({ escrow, profile }) => {
  const { page, wire } = await profile();
  const link = await escrow.open(page);
  // A play table's link leads to the escrowed page too.
  await sit(page, link.replace('#escrow=', '#table='), 'Ann', '5');
  wire.tamper = (message) => {
    if (message.type === 'view') message.view.play = { ...message.view.play, seats: null, hand: { moves: 7 } };
    return message;
  };
  await page.reload();
  await expect(alert(page, 'What the table service sends is not a table of this escrow')).toBeVisible();
  await button(page, 'Leave by wallet with 5.00').click();
  await expect(page.getByText('5.00 on-chain jbits went to your wallet')).toBeVisible();
});
