import { compareShares, countThrows, drawQuestion } from '../../../src/sdk/poker/draw-chances.ts';
import { replayEntry } from '../../../src/sdk/poker/log.ts';
import { doubleTap } from '../support/gestures.ts';
import { button, expect, test } from '../support/tables.ts';
import {
  botPlays,
  deal,
  download,
  expectAccessible,
  expectBank,
  felt,
  options,
  panel,
  press,
  seat,
  tableAt,
} from './support.ts';

test('a player reviews a hand, is told of their turn, plays a last hand out and keeps their cards', async ({
  casino,
  profile,
}) => {
  const table = await tableAt(casino);
  const bo = await table.bot('Bo', 1000);
  const ada = await profile();
  const { page } = ada;
  const dialog = page.getByRole('dialog');
  await page.clock.install();
  await table.join(ada, 'Ada', '8');
  await expect(page.locator('.seat', { has: page.locator('.you-tag') })).toHaveAttribute('aria-label', 'Ada (you)');
  await deal(1, ada);

  await test.step('a double tap on Call does not keep all five', async () => {
    await press(page, 'Check');
    await botPlays(bo, 'bet 1');
    await doubleTap(button(page, 'Call 1.00'), () => expect(button(page, 'Keep all five')).toBeEnabled());
    for (const key of '345') await page.keyboard.press(key);
    await press(page, 'Throw 3 cards and draw');
    await botPlays(bo, 'draw 1');
    await press(page, 'Check');
    await botPlays(bo, 'check');
  });

  await test.step('the review shows what a worker counted', async () => {
    await Promise.all([page.waitForEvent('worker'), press(page, /^How (could I have won|lucky was I)/)]);
    const states = replayEntry((await bo.first('entry')).entry);
    const question = drawQuestion(states[0], states.at(-1), 1);
    const counts = countThrows(question);
    const own = counts.find(({ mask }) => mask === question.thrown);
    // Forty cards were neither dealt to Ada nor held by Bo, and she drew three.
    await expect(panel(page, 'Your throw')).toContainText(
      `${own.wins.toLocaleString('en-US')} of 9,880 possible draws`,
    );
    await expect(panel(page, 'Your throw').getByText('Throw', { exact: true })).toHaveCount(3);
    await expect(panel(page, 'Best throw')).toHaveCount(compareShares(counts[0], own) > 0 ? 1 : 0);
    await expectAccessible(page);
    await press(page, 'Back to the table');
  });

  await test.step('an old hand on show says when it is your turn', async () => {
    await press(page, 'Step through Hand 1');
    await deal(2, ada);
    await expect(dialog.getByRole('alert')).toHaveCount(0);
    await botPlays(bo, 'check');
    await expect(dialog.getByRole('alert')).toHaveText('It is your turn at the table.');
    await expect(dialog.getByRole('timer')).toBeVisible();
    await press(page, 'Back to the table');
  });

  await test.step('leaving can be taken back, and the last hand is played out', async () => {
    // L lies beside the key for Check, so a slip of the finger must give nothing up.
    await expect(button(page, 'Leave after this hand')).toHaveAttribute('aria-keyshortcuts', 'L');
    for (const name of ['Leave after this hand', 'Stay at the table', 'Leave after this hand']) await press(page, name);
    await expect(seat(page, 'Ada')).toContainText('Last hand');
    await press(page, 'Bet 1.00');
    await botPlays(bo, 'fold');
    await expect(options(page)).toContainText('You left the table.');
    // The table does not turn round under the hand that the player stayed for.
    await expect(page.locator('.seat-near')).toHaveAttribute('aria-label', 'Ada (you)');
    await expectBank(page, (await bo.sees(() => bo.all('entry')[1])) && bo.all('entry')[1].entry.result.stacks[1]);
  });

  await page.reload();
  await expect(panel(page, 'Hand history')).toContainText('Hand 2');
  const text = await download(page, 'Download PokerStars text');
  expect(text.match(/^Dealt to \w+/gm)).toEqual(Array(3).fill('Dealt to Ada'));
  expect(text.match(/^PokerStars Hand #\d{15}: .* UTC \[.* ET\]$/gm)).toHaveLength(2);
  bo.socket.close();
});

test('the table gives only advice that can be followed', async ({ casino, profile }) => {
  const table = await tableAt(casino);
  const ada = await profile();
  const { page, wire } = ada;
  await table.join(ada, 'Ada', '8');
  /** Has the table send its view again, with a change that real play would reach only by luck. */
  async function show(change) {
    wire.tamper = (message) => {
      if (message.view) change(message.view);
      return message;
    };
    await page.reload();
  }

  await expect(options(page)).toContainText('You can share the link, or add Riemann');
  await button(page, 'Lock table').click();
  await expect(options(page)).toContainText('Waiting for another player. You can add Riemann');
  await button(page, 'Unlock table').click();
  await expect(button(page, 'Lock table')).toBeVisible();

  await show(({ play }) => Object.assign(play.seats[0], { stack: 50 }));
  await expect(options(page)).toContainText('Your bank holds 0.00, which is too little for a top-up.');
  await show(({ play }) => Object.assign(play.seats[0], { stack: 50, held: 750 }));
  await expect(options(page)).toContainText('Remove Riemann to get back the 7.50 that it holds for you.');

  await show(() => {});
  const bo = await table.bot('Bo', 500);
  await deal(1, ada);
  await expect(options(page)).toContainText('Waiting for Bo.');
  await show((view) => Object.assign(view, { status: 'closed' }));
  await expect(options(page)).toHaveText('This table has closed. Back to the lobby');
  await expect(felt(page).getByRole('timer')).toHaveCount(0);
  bo.socket.close();
});
