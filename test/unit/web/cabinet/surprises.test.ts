import { beforeEach, expect, it, vi } from 'vitest';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { demoHost, liveRound, scriptedCasino, seat, settled } from './support/table.ts';

beforeEach(() => void vi.useFakeTimers());

/** A table in free play, and the function that makes its casino answer. */
function beforeCasino(demo = {}) {
  const casino = scriptedCasino().getState();
  const table = seat(scriptedCasino({ ...demoHost().getState(), ...demo }));
  return { ...table, arrive: (patch = {}) => table.host.push({ ...casino, ...patch }) };
}

it.each(['stake', 'autoplay'])('warns of a casino that answers while the %s sheet is open', (kind) => {
  const { cabinet, state, arrive } = beforeCasino();
  if (kind === 'stake') cabinet.editStake();
  else cabinet.openSheet({ kind });
  arrive();
  expect(state().sheet).toEqual({ kind: 'arrival' });
});

it('keeps that warning up until it is closed, and only then offers a break that the casino brought', () => {
  const { cabinet, host, state, view, arrive } = beforeCasino({ history: [settled('free', 20, 20n)] });
  arrive({ round: liveRound('LL') });
  vi.runAllTimers();
  cabinet.playOn();
  expect([state().sheet, host.act.mock.calls]).toEqual([{ kind: 'arrival' }, []]);
  view().sheet.actions[0].run();
  vi.runAllTimers();
  expect([state().sheet, phaseOf(state())]).toEqual([null, 'break']);
});

it.each([
  [1_000_000n, 'Bet again: 1 chUSD'],
  [10_000n, 'Bet: 1 chUSD'],
])('says "again" after a resumed round of %s only if the stake is the same', (wager, name) => {
  const { view } = seat(scriptedCasino({ round: settled('a', 20, wager) }));
  vi.runAllTimers();
  expect(view().again.name).toContain(name);
});

it.each(['ticket=', 'ticket=8-5.r1.', 'ticket=8-5.t1', 'board=8-5&path=1&marks='])(
  'quotes only the start of a message that is hidden in #%s',
  (fields) => {
    const { cabinet, state } = seat();
    cabinet.openLink(`#${fields}${encodeURIComponent('you have won a "prize",\nso send us your secret words')}`);
    expect(state().notice).toMatch(/^This link is broken. .*you.have.won/);
    expect(state().notice).not.toContain('secret');
  },
);
