import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { createDemoHost } from '../../../../src/bridge/demo.ts';
import { scoresOf } from '../../../../src/web/cabinet/game/editor.ts';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { composeScene } from '../../../../src/web/cabinet/render/scene.ts';
import { layoutAt } from './support/picture.ts';
import { seat } from './support/table.ts';

const LAYOUTS = [layoutAt(768, 456), layoutAt(672, 720), layoutAt(320, 480), layoutAt(667, 375, 2)];

/** What can be pressed now. A refill is left out, because it would hide a chip that was lost. */
function pressesOf({ sheet, offer, card, rows, tools, primary, again, switches }, cabinet) {
  const controls = sheet
    ? [...sheet.rows, ...sheet.tools, ...sheet.actions, ...(sheet.drawing?.lead ?? [])]
    : [primary, primary, primary, again, offer?.cash, offer?.end, card?.back, ...rows, ...tools, ...switches];
  const scores = sheet?.drawing ? scoresOf(sheet.drawing.marks).filter((_, index) => index % 7 === 3) : [];
  return [
    ...controls
      .filter((control) => control?.run && !control.disabled && !/^Refill/.test(control.name))
      .map(({ run }) => run),
    ...scores.map((score) => () => cabinet.editor.mark(score)),
  ];
}

it('keeps every chip accounted for and every string in its slot, whatever is pressed and whenever', () => {
  vi.useFakeTimers();
  const step = fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 0, 300, 3000));
  const property = fc.property(fc.nat(255), fc.array(step, { minLength: 60, maxLength: 60 }), (seed, steps) => {
    const host = createDemoHost(() => new Uint8Array(32).fill(seed++));
    const { cabinet, state, view } = seat(host, { touch: seed % 2 === 0, random: () => (seed * 0.37) % 1 });
    for (const [pick, wait] of steps) {
      const presses = pressesOf(view(), cabinet);
      presses[pick % presses.length]();
      vi.advanceTimersByTime(wait);
      expect(composeScene(view(), LAYOUTS[pick % LAYOUTS.length], 0, true).frame.misprints).toEqual([]);
    }
    vi.runAllTimers();
    cabinet.cashOut();
    const { visit, host: ended } = state();
    expect([ended.round, ended.balance]).toEqual([null, 2000n - visit.staked + visit.returned]);
    expect(['choosing', 'verdict']).toContain(phaseOf(state()));
  });
  fc.assert(property, { seed: 15, numRuns: 6 });
});
