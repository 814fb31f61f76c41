import { expect, it } from 'vitest';
import { affordable } from '../../../../src/web/blackjack/affordable.ts';

it.each([
  [[800], 99, []],
  [[800], 799, [400]],
  [[200], 5000, [200]],
  [[400, 400], 199, [100]],
  [[800, 800], 200, [100, 100]],
  [[800, 800], 800, [400, 400]],
  [[800, 800], 1100, [800, 200]],
  [[100, 400], 5000, [100, 400]],
])('the stakes %j with %i cents in the bank are offered as %j', (wanted, balance, offered) => {
  expect(affordable(wanted, balance)).toEqual(offered);
});
