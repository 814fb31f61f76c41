import type { Beat } from '../../../sdk/replay/beats.ts';
import { loserPoints, POINTS } from '../../../sdk/replay/board.ts';
import { countPaths, KICKOFF, type Progress } from '../../../sdk/replay/odds.ts';
import { deficitNeeded } from '../../../sdk/replay/ticket.ts';
import type { Face } from './face.ts';
import { type Frame, type Point, RIGHT } from './frame.ts';
import { type Duty, lamp, WHITE } from './inks.ts';
import type { Rect } from './rect.ts';
import { decidingFork, stepsFrom } from './routes.ts';

/** How long the point being struck is white. */
export const STRIKE_MS = 90;

const AXIS_WIDTH = 14;

/** Where the chart puts each lead after each point. Every board spans 13 leads, from -l to 13 - l. */
export function plotOf(rect: Rect, losers: number) {
  const across = Math.floor((rect.w - AXIS_WIDTH - 3) / POINTS);
  const down = Math.min(across, Math.floor((rect.h - 3) / POINTS));
  const left = rect.x + AXIS_WIDTH + ((rect.w - AXIS_WIDTH - 3 - across * POINTS) >> 1);
  const top = rect.y + ((rect.h - down * POINTS) >> 1);
  const at = (point: number, lead: number): Point => [left + point * across, top + (POINTS - losers - lead) * down];
  return { at, down };
}

type Plot = ReturnType<typeof plotOf>;

function progressOf(beats: readonly Beat[]): Progress {
  return {
    ...(beats.at(-1) ?? KICKOFF),
    maxDeficit: Math.max(0, ...beats.map(({ lead }) => -lead)),
    struckFirst: beats[0]?.scorer === 'loser',
  };
}

/** Every step that this board allows, barely lit. */
function drawLattice(frame: Frame, { at }: Plot, losers: number): void {
  const winners = POINTS - losers;
  for (let lost = 0; lost <= losers; lost++) {
    for (let won = 0; won <= winners; won++) {
      const [point, lead] = [won + lost, won - lost];
      if (won < winners) frame.line(at(point, lead), at(point + 1, lead + 1), lamp('amber', 1), 2);
      if (lost < losers) frame.line(at(point, lead), at(point + 1, lead - 1), lamp('amber', 1), 2);
    }
  }
}

/** The steps that are still open. Those that can win are green, brighter where more winning paths run. */
function drawRoutes(frame: Frame, { at, down }: Plot, { bet, beats }: Face): void {
  const soFar = progressOf(beats ?? []);
  const { winning } = countPaths(bet.board, bet.ticket, soFar);
  const node = down > 5 ? 1 : 0;
  const open = stepsFrom(bet, soFar).sort((a, b) => a.winning - b.winning);
  for (const step of open) {
    const share = step.winning / winning;
    const duty: Duty = share > 0.3 ? 4 : share > 0.1 ? 3 : 2;
    const ink = step.winning > 0 ? lamp('green', duty) : lamp('amber', 2);
    const [[x0, y0], [x1, y1]] = [at(step.point, step.lead), at(step.point + 1, step.next)];
    frame.line([x0, y0], [x1, y1], ink, step.winning > 0 ? 1 : 2);
    if (duty === 4 && !beats) frame.line([x0, y0 - 1], [x1, y1 - 1], ink);
  }
  for (const { point, next, winning } of open) {
    frame.disc(at(point + 1, next), node, winning > 0 ? lamp('green', 4) : lamp('amber', 3));
  }
  if (!beats) return;
  for (const { lead, alive } of decidingFork(bet, soFar)) {
    frame.disc(at(beats.length + 1, lead), node + 1.5, lamp(alive ? 'green' : 'red', 4));
  }
}

/** The level line and the ticket's row: dashes while the claim lives, crosses once it is dead. */
function drawRows(frame: Frame, { at, down }: Plot, { bet, claim }: Face): void {
  const row = -deficitNeeded(bet.ticket);
  const label = (lead: number, ink: number) => {
    const [x, y] = at(0, lead);
    frame.write({ x: x - AXIS_WIDTH, y: y - 3, w: AXIS_WIDTH - 4, h: 7 }, String(lead || 0), ink, RIGHT);
  };
  frame.line(at(0, 0), at(POINTS, 0), lamp('amber', 2), 3);
  if (-row * down > 7) label(0, lamp('amber', 2));
  label(row, lamp(claim, 4));
  const [left, y] = at(0, row);
  const [right] = at(POINTS, row);
  for (let x = left; x + 2 <= right; x += 6) {
    if (claim !== 'red') frame.line([x, y], [x + 2, y], lamp(claim, 3));
    else for (const tilt of [-1, 1]) frame.line([x, y - tilt], [x + 2, y + tilt], lamp('red', 3));
  }
}

/** The points so far as a heavy line, with the ground between it and the level line shaded. */
function drawPath(frame: Frame, { at, down }: Plot, { beats, verdict }: Face, striking: boolean): void {
  const ink = verdict === 'won' ? 'green' : 'amber';
  const corners = [at(0, 0), ...(beats ?? []).map(({ point, lead }) => at(point, lead))];
  const level = corners[0][1];
  const weight = down > 5 ? [-1, 0, 1] : [-1, 0];
  const head = down > 5 ? 3.2 : 2.3;
  corners.slice(1).forEach(([x1, y1], index) => {
    const [x0, y0] = corners[index];
    for (let x = x0 + (x0 % 2); x < x1; x += 2) {
      const y = Math.round(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
      frame.fill({ x, y: Math.min(y, level), w: 1, h: Math.abs(y - level) }, lamp(ink, 2));
    }
    const newest = striking && index === corners.length - 2;
    for (const dy of weight) frame.line([x0, y0 + dy], [x1, y1 + dy], newest ? WHITE : lamp(ink, 4));
  });
  frame.disc(corners[0], 2.3, lamp(ink, 4));
  if (corners.length > 1) frame.disc(corners[corners.length - 1], head, striking ? WHITE : lamp(ink, 4));
}

export function drawChart(frame: Frame, rect: Rect, face: Face, striking: boolean): void {
  const losers = loserPoints(face.bet.board);
  const plot = plotOf(rect, losers);
  const legend = `${face.homeWon ? 'HOME' : 'AWAY'} LEAD`;
  if (plot.down > 5) frame.write({ ...rect, x: rect.x + 3, y: rect.y + 4, h: 7 }, legend, lamp('amber', 2));
  drawLattice(frame, plot, losers);
  drawRows(frame, plot, face);
  drawRoutes(frame, plot, face);
  frame.disc(plot.at(POINTS, POINTS - 2 * losers), 2.3, lamp('amber', 4));
  drawPath(frame, plot, face, striking);
}
