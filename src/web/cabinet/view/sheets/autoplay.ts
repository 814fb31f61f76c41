import { refusalOf } from '../../../../bridge/refusal.ts';
import { planProblem } from '../../game/autoplay.ts';
import type { Cabinet } from '../../game/cabinet.ts';
import { planOf } from '../../game/plan-choices.ts';
import type { CabinetState } from '../../game/state.ts';
import { command, onEnter, type SheetDraft } from '../command.ts';
import { amountWordings, betName, briefAmount, spokenAmount } from '../words.ts';

const LINES = [
  ['rounds', 'Rounds'],
  ['lossLimit', 'Loss limit'],
  ['profitStop', 'Stop on profit'],
  ['winStop', 'Stop on a win of'],
] as const;

export function autoplaySheet(state: CabinetState, cabinet: Cabinet): SheetDraft {
  const { host, stake, bet, homeWon, touch } = state;
  const plan = planOf(state.planChoices, stake);
  const problem = refusalOf(host, stake)?.message ?? planProblem(plan, stake);
  const rows = LINES.map(([field, label], index) => {
    const value = plan[field];
    const isMissing = value === 0n;
    const unset = isMissing ? 'not set' : 'off';
    const isAmount = typeof value === 'bigint' && !isMissing;
    const spoken = isAmount ? spokenAmount(value, host.token) : String(value || unset);
    const labels = [label, label.replace('Stop on ', '').replace(/^a /, 'one ')].map((text) => text.toUpperCase());
    return {
      ...command(field, labels, String(index + 1), `${label}: ${spoken}`, () => cabinet.autoplayer.step(field)),
      figure: isAmount ? amountWordings(value, host.token).slice(1) : spoken.toUpperCase(),
      ink: isMissing ? 'red' : value ? 'green' : 'amber',
      selected: false,
    } as const;
  });
  const start = onEnter('start', ['START'], 'Start autoplay', cabinet.autoplayer.start);
  return {
    title: 'Autoplay',
    rows,
    actions: [{ ...start, disabled: problem !== null, bright: true }],
    text: [
      problem ? [problem, 'red'] : [`You lose ${briefAmount(plan.lossLimit, host.token)} at most.`, 'green'],
      [`${touch ? 'Tap' : 'Click'} a line to change it.`],
      [`Each round bets ${briefAmount(stake, host.token)} on ${betName(bet, homeWon)}, with no breaks.`],
    ],
  };
}
