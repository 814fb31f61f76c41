import { sum } from '../../../src/sdk/poker/seats.ts';
import { TableClient } from '../../support/table-client.ts';
import { button, buyIn, expect, test } from '../support/tables.ts';
import {
  botPlays,
  deal,
  download,
  expectAccessible,
  expectBank,
  felt,
  options,
  ownCards,
  panel,
  playOut,
  press,
  seat,
  tallyOf,
  verify,
} from './support.ts';

test('two players, a watcher and Riemann: from opening a table to both banks', async ({ casino, profile }) => {
  const [ada, bo, watcher] = [
    await profile({ permissions: ['clipboard-read', 'clipboard-write'] }),
    await profile(),
    await profile(),
  ];
  const pages = [ada.page, bo.page];
  for (const { wire } of [ada, bo]) wire.hold('contribute');

  await test.step('open a table, join by its link, and watch', async () => {
    await ada.page.goto(`${casino.site}/poker/`);
    await button(ada.page, 'Open a table').click();
    await expect(options(ada.page)).toContainText('the service cannot verify buy-ins');
    await buyIn(ada.page, 'Ada', '8');
    await expect(button(ada.page, 'Leave and cash out 8.00')).toBeVisible();
    await press(ada.page, 'Copy link');
    await expect(panel(ada.page, 'This table')).toContainText('Copied.');
    const link = await ada.page.evaluate(() => navigator.clipboard.readText());
    expect(link).toMatch(/\/poker\/#table=[0-9a-f]{32}$/);
    await bo.page.goto(link);
    await buyIn(bo.page, 'Bo', '5');
    await watcher.page.goto(link);
    await expect(seat(watcher.page, 'Bo')).toContainText('5.00');
    await expectBank(ada.page, 0, 800);
    await expectBank(bo.page, 300, 500);
  });

  await test.step('hand 1 survives a reload in the middle', async () => {
    await deal(1, ada, bo);
    const cards = await ownCards(bo.page);
    expect(cards).toHaveLength(5);
    await expect(felt(watcher.page).getByRole('img', { name: 'hidden card' })).toHaveCount(10);
    await bo.page.reload();
    await expect.poll(() => ownCards(bo.page)).toEqual(cards);
    await press(bo.page, 'Fold');
    await expect(tallyOf(ada.page, 'Ada')).toHaveText(['+1.00', '1']);
    await expectBank(ada.page, 0, 900);
  });

  await test.step('after hand 2 the tally is neither hand’s result, and outlasts a reload', async () => {
    await deal(2, ada, bo);
    await expect(panel(ada.page, 'Last hand')).toContainText('Hand 1: Ada wins the pot of 2.00 unopposed.');
    await expect(tallyOf(ada.page, 'Ada')).toHaveText(['+1.00', '1']);
    await press(ada.page, 'Add Riemann after this hand');
    await press(ada.page, 'Bet 2.00');
    await press(bo.page, 'Raise to 3.00, all in');
    await press(ada.page, 'Fold');
    await expect(seat(watcher.page, 'Riemann')).toContainText('6.00');
    await watcher.page.reload();
    for (const page of [ada.page, watcher.page]) {
      await expect(panel(page, 'Last hand')).toContainText('Ada pays Bo 3.00.');
      await expect(panel(page, 'Tally')).toContainText('Net jbits against other humans since sitting down');
      await expect(tallyOf(page, 'Ada')).toHaveText(['-2.00', '1']);
      await expect(tallyOf(page, 'Bo')).toHaveText(['+2.00', '1']);
    }
  });

  await test.step('hand 3 has a side pot, whatever Riemann does', async () => {
    const short = new TableClient(casino.service, ada.page.url().slice(-32));
    await short.sit('Cy', 100);
    await short.sees(({ seats, you }) => seats[you.seat].contributed);
    await deal(3, ada, bo);
    const draws = botPlays(short, 'draw');
    await expect(seat(watcher.page, 'Ada')).toContainText('held 0.00 · abits 0.00');
    await playOut(3, pages, [/all in$/, /^(Call|Keep all five)/]);
    await draws;
    await expect(felt(watcher.page).getByRole('list', { name: 'Pots' })).toContainText(/Main pot 4\.00.*Side pot/);
    await short.command({ type: 'leave' });
    short.socket.close();
    for (const page of pages)
      await expect(panel(page, 'Last hand')).toContainText('your own random bytes went into it');
    await expect(panel(watcher.page, 'Last hand')).toContainText(
      '✓ Fair deal. The deck is the one committed before play.',
    );
    await expectAccessible(watcher.page);
  });

  const json = await download(watcher.page, 'Download JSON');
  const { entries } = JSON.parse(json);
  const HUMANS = [0, 1, 3];
  const [adaWon, boWon] = [0, 1].map((own) =>
    sum(entries.flatMap(({ result: { flows } }) => HUMANS.map((other) => flows[other][own] - flows[own][other]))),
  );

  await test.step('each leaves with their buy-in plus what other humans paid them', async () => {
    await press(bo.page, `Leave and cash out ${((500 + boWon) / 100).toFixed(2)}`);
    await expectBank(bo.page, 800 + boWon);
    await press(ada.page, /^Leave and cash out \d/);
    await expectBank(ada.page, 800 + adaWon);
    await expectBank(watcher.page, 800);
  });

  await test.step('/verify/ accepts the log, and names the first fault in an altered one', async () => {
    await expect(await verify(watcher.page, casino.site, json)).toContainText(/hands 1 to 3.*All \d+ steps agree/);
    entries[1].result.flows[0][1] += 100;
    entries[2].deck.salt = entries[0].deck.salt;
    const altered = JSON.stringify({ ...JSON.parse(json), entries });
    await expect(await verify(watcher.page, casino.site, altered)).toContainText(/fails: Hand 2: payouts/);
  });
});
