import { expect, it } from 'vitest';
import { play } from './support/rounds.ts';

it('records no return for a spot that gets nothing back', () => {
  // 18 against the dealer's 20.
  expect(play('Th Kd 8s Qd', ['stand']).payments).toEqual([{ spot: 0, reason: 'stake', amount: -100 }]);
});
