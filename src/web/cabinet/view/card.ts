import { isMenuBet, oddsOf } from '../../../sdk/replay/paytable.ts';
import { type AutoplayRun, STOP_WORDS } from '../game/autoplay.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { isLadder } from '../game/ladders.ts';
import { type CabinetState, isAutoplaying, isBusy } from '../game/state.ts';
import type { Ink } from '../render/inks.ts';
import { onEscape, type Text, type View, wordsOf } from './command.ts';
import { briefAmount, briefNet, countText, netWordings, priceText, sentenceOf } from './words.ts';

function runText({ plan, played, net, stopped }: AutoplayRun, { host, touch }: CabinetState): Text[] {
  const total: Text = [`Net ${briefNet(net, host.token)}.`, net < 0n ? 'red' : 'green'];
  if (stopped) return [[`${STOP_WORDS[stopped][1]}.`], [`${played} of ${plan.rounds} played.`], total];
  const limit = `Loss limit ${briefAmount(plan.lossLimit, host.token)}.`;
  return [
    [`Autoplay: ${played} of ${plan.rounds}.`],
    total,
    [touch ? 'Tap anywhere to stop.' : 'Any key stops it.'],
    [limit],
  ];
}

/** A ladder keeps its place while autoplay runs, so the run is then told in one line. */
export function runOf(state: CabinetState): { lamps: string[]; spoken: string } | null {
  const { autoplay, bet, host } = state;
  if (!autoplay || !isAutoplaying(state) || !isLadder(bet)) return null;
  const count = `${autoplay.played} OF ${autoplay.plan.rounds}`;
  const [exact, short] = netWordings(autoplay.net, host.token);
  const lamps = [`${count} · NET ${exact}`, `${count} · ${exact}`, `${count} · ${short}`, count];
  return { lamps, spoken: wordsOf(runText(autoplay, state)).prose.join(' ') };
}

/** What stands in the menu's place: a run of autoplay, or a drawn ticket in words. */
export function cardOf(state: CabinetState, claim: Ink, cabinet: Cabinet): View['card'] {
  const { autoplay, bet, homeWon, visit } = state;
  const back = (run: () => void, isToMenu = true) => {
    const name = isToMenu ? 'Back to the menu' : 'Back to your ticket';
    return isBusy(state) ? null : onEscape('back', [name.toUpperCase(), 'BACK'], name, run);
  };
  if (autoplay && !runOf(state)) {
    const nets = visit.nets.slice(-1 - autoplay.played).map((net, _, [start]) => net - start);
    return { ...wordsOf(runText(autoplay, state)), nets, back: back(() => cabinet.choose({}), isMenuBet(bet)) };
  }
  if (isMenuBet(bet) || isLadder(bet)) return null;
  const { count, paths } = oddsOf(bet);
  const price = `${countText(count, paths)} paths do that, so it pays ${priceText(bet)}.`;
  return { ...wordsOf([[sentenceOf(bet, homeWon), claim], [price]]), back: back(cabinet.editor.putAside) };
}
