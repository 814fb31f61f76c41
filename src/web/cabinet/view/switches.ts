import { POINTS } from '../../../sdk/replay/board.ts';
import { SITE_PAGES } from '../../ui/pages.ts';
import { nextStop } from '../game/breaks.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { isLadder, type Ladder, presetLadder, riskOf } from '../game/ladders.ts';
import { type CabinetState, isBusy } from '../game/state.ts';
import { type Command, command, onEscape } from './command.ts';
import { breaksText, priceText } from './words.ts';

const PAGES = [
  ['Poker', 'P'],
  ['Blackjack', 'J'],
  ['Bank', 'K'],
  ['Verify', 'V'],
].filter(([name]) => SITE_PAGES.includes(name.toLowerCase()));

/** Leaving the page drops the purse, the receipts and the reel's seed, so a player who has any is asked first. */
export function linksOf(state: CabinetState, cabinet: Cabinet): Command[] {
  return (state.framed ? [] : PAGES).map(([name, key]) => {
    const href = `${name.toLowerCase()}/`;
    const ask = state.host.history.length > 0 ? () => cabinet.openSheet({ kind: 'leave', name, href }) : undefined;
    const disabled = state.host.round !== null;
    return { ...command(name.toLowerCase(), name.toUpperCase(), key, name, ask), href, disabled };
  });
}

const withLamp = (label: string, on: boolean) => `${label} ${on ? '●' : '○'}`;

/** The switches that the sheet of more switches lists. Their keys work on the board as well. */
export function settingsOf(state: CabinetState, cabinet: Cabinet): Command[] {
  const { demo } = state.host;
  const toggle = (name: 'turbo' | 'sound', label: string, title: string) => ({
    ...command(name, withLamp(label, state[name]), label[0], title, () => cabinet.toggle(name)),
    on: state[name],
  });
  const demoOnly = demo && [
    { ...command('reel', 'NEW REEL', 'N', 'New reel', cabinet.newReel), disabled: isBusy(state) },
    { ...command('refill', 'REFILL', 'F', 'Refill the purse', cabinet.refill), disabled: !demo.canRefill },
  ];
  return [toggle('sound', 'M SOUND', 'Sound'), toggle('turbo', 'TURBO', 'Turbo'), ...(demoOnly ?? [])];
}

/** What has a button on some boards only. The sheet of more switches has them all. */
export function placesOf(state: CabinetState, cabinet: Cabinet): Command[] {
  const disabled = isBusy(state);
  const openLibrary = () => cabinet.choose({ sheet: { kind: 'library', said: null } });
  return [
    { ...command('library', 'LIBRARY', 'Y', 'Library of tickets', openLibrary), disabled },
    { ...command('draw', 'EDIT', 'D', 'Edit this ticket', cabinet.editor.open), disabled },
    { ...command('board', 'BOARD', 'B', 'Change board', cabinet.stepBoard), disabled },
    command('history', 'LOG', 'L', 'Log', cabinet.openLog),
  ];
}

function callControl(state: CabinetState, cabinet: Cabinet): Command {
  const price = priceText(presetLadder('line', state.bet.board, state));
  const whole = price.replace(/\.\d+/, '');
  const labels = [`7 CALL THE GAME · ${whole}`, `7 CALL THE GAME ${whole}`, `7 CALL IT ${whole}`, `7 CALL ${whole}`];
  const name = `Call the game: draw a line, for up to ${price}`;
  return { ...command('call', labels, '7', name, () => cabinet.ladder.open('line')), bright: true, featured: true };
}

function ladderControls(ladder: Ladder, state: CabinetState, cabinet: Cabinet): Command[] {
  const risk = riskOf(ladder, state.risk) ?? 'own';
  const [word, short] = [risk, risk === 'medium' ? 'med' : risk].map((text) => text.toUpperCase());
  const labels = [`1 ${word} RISK`, `1 ${short} RISK`, `1 ${short}`];
  return [
    onEscape('menu', ['MENU'], 'Back to the menu', cabinet.editor.putAside),
    { ...command('risk', labels, '1', `Risk: ${risk}`, cabinet.ladder.stepRisk), bright: true },
    { ...command('random', '2 RANDOM', '2', 'Random line', cabinet.ladder.random), bright: true },
  ];
}

const LIVE_OFF = 'Live play is off, so no round stops to offer a cash-out.';

function liveControl({ bet, live, host, touch }: CabinetState, cabinet: Cabinet): Command {
  const hasBreak = nextStop(bet) < POINTS;
  const rules = host.demo || !hasBreak ? '' : ' Each choice is a transaction: see Help.';
  const label = live && !hasBreak ? ['LIVE: NO BREAK', touch ? 'NO BREAK' : 'LIVE: N/A'] : withLamp('LIVE', live);
  const name = `Live: ${hasBreak ? 'stop at breaks to cash out' : 'this ticket has no break'}`;
  const toggle = () => cabinet.toggleLive(live ? LIVE_OFF : `${breaksText(bet)}${rules}`);
  return { ...command('live', label, 'I', name, toggle), on: live, muted: !hasBreak };
}

export function switchesOf(state: CabinetState, cabinet: Cabinet): Command[] {
  const { bet, autoplay } = state;
  const ladder = isLadder(bet) && !autoplay?.stopped ? bet : null;
  const [library, draw, board, log] = placesOf(state, cabinet);
  const openAutoplay = () => cabinet.choose({ sheet: { kind: 'autoplay' } });
  const ways: Command[] = [
    ...(ladder ? ladderControls(ladder, state, cabinet) : [callControl(state, cabinet)]),
    { ...library, tucked: !ladder },
    { ...draw, tucked: ladder !== null },
    liveControl(state, cabinet),
    { ...command('autoplay', 'AUTO', 'A', 'Autoplay', openAutoplay), disabled: !state.host.tokenKnown },
    { ...board, tucked: !ladder },
  ];
  return [
    ...ways.map((control) => ({ ...control, disabled: control.disabled || isBusy(state) })),
    ...settingsOf(state, cabinet),
    log,
    command('help', 'HELP', 'H', 'Help', () => cabinet.openSheet({ kind: 'help', page: 0 })),
    command('more', 'MORE', 'O', 'More', () => cabinet.openSheet({ kind: 'more' })),
    ...linksOf(state, cabinet),
  ];
}
