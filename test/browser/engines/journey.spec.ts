import { resolve } from 'node:path';
import { formatJbits } from '../../../src/sdk/cents.ts';
import { openTable, TableClient } from '../../support/table-client.ts';
import { test as base, expect } from '../support/tables.ts';
import { ENGINES } from './drivers.ts';
import { visitorIn } from './visitor.ts';

const BALANCE = '[data-testid=balance]';

for (const [engine, launch] of Object.entries(ENGINES)) {
  const test = base.extend({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async driver({}, use) {
      const { driver, stop } = await launch();
      await use(driver);
      await stop();
    },
  });

  test(`a journey through every page in ${engine}`, async ({ casino, driver }) => {
    const visitor = visitorIn(driver, casino.site);
    await driver.manage().window().setRect({ width: 1200, height: 950 });

    await test.step('the cabinet plays a round, and lights its lamps', async () => {
      await visitor.open('/');
      await visitor.press(/^Bet /);
      await visitor.sees(/Last round/, '#purse');
      const lit = await driver.executeScript(() => {
        const reds = [...document.querySelectorAll('canvas')].map((canvas) => {
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          return data.filter((red, index) => index % 4 === 0 && red > 200).length;
        });
        return Math.max(...reds);
      });
      expect(lit).toBeGreaterThan(1000);
      await visitor.leave('cabinet');
    });

    await test.step('a shared table seats the visitor, deals, and pays back', async () => {
      const table = await openTable(casino.service);
      await visitor.open(`/poker/#table=${table}`);
      await visitor.type(/^Your name/, 'Zoë');
      await visitor.type(/^Buy-in/, '3');
      await visitor.press(/^Sit down with/);
      await visitor.sees(/^5\.00$/, BALANCE);
      const other = new TableClient(casino.service, table);
      await other.sit('Bo', 300);
      await other.sees(({ turn }) => turn);
      await visitor.leave('table');
      await other.command({ type: 'leave' });
      await visitor.playUntil(() => !other.view.turn, /^(Check|Keep all)/);
      await visitor.press(/^Leave/);
      const { cashOut } = await other.first('cash-out');
      await visitor.sees(new RegExp(`^${formatJbits(800 + 300 - cashOut.amount)}$`), BALANCE);
      other.socket.close();
    });

    await test.step('solo poker resumes after a reload, and ends', async () => {
      await visitor.open('/poker/#solo');
      await visitor.press(/^Deal/);
      await visitor.sees(/in play/);
      await visitor.open('/poker/#solo');
      await visitor.playUntil(() => visitor.find(/^(Deal|Next hand)/), /^(Check|Fold|Keep all)/);
      await visitor.leave('poker');
    });

    await test.step('Blackjack plays a round', async () => {
      await visitor.open('/blackjack/');
      await visitor.press(/[Dd]eal for/);
      await visitor.sees(/Riemann shows/, '[role=log]');
      await visitor.playUntil(() => visitor.find(/[Dd]eal for/), /^Stand/);
      await visitor.leave('blackjack');
    });

    await test.step('the bank quizzes, trades, reports and restores', async () => {
      await visitor.open('/bank/#memory');
      await visitor.sees(/goes with this/);
      await visitor.key('s');
      await visitor.sees(/Skipped, at no cost/);
      await visitor.leave('memory');
      await visitor.press(/^Weather market/);
      await visitor.press(/Long/);
      await visitor.sees(/Close for|Wiped out/);
      await visitor.leave('market');
      await visitor.press(/^Fed view/);
      await visitor.sees(/adds up to the cent/);
      await visitor.leave('fed');
      await visitor.press(/^Receipts/);
      await visitor.type(/^Search/, 'cash-out');
      await visitor.sees(/^1 of \d+ match/, '.toolbar ~ [role=status]');
      await visitor.press(/^Backup/);
      await visitor.sees(/Choose a file/);
      await visitor.chooseFile(resolve('test/fixtures/bank-statement-v1.json'));
      await visitor.press(/^Replace my bank/);
      await visitor.sees(/^16\.24$/, BALANCE);
      await visitor.leave('backup');
    });

    await test.step('the verifier re-derives a poker log', async () => {
      await visitor.open('/verify/');
      await visitor.sees(/Open a file/);
      await visitor.chooseFile(resolve('test/fixtures/poker-log-v1.json'));
      await visitor.sees(/All \d+ steps agree/);
      await visitor.leave('verify');
    });
  });
}
