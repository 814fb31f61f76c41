import { expect, it } from 'vitest';
import { viewAfter } from '../../../../src/web/cabinet/view/view.ts';
import { demoHost, seat } from './support/table.ts';

const withoutActions = (view) =>
  JSON.stringify(view, (_, value) => (typeof value === 'bigint' ? String(value) : value));

it.each([false, true])(
  'keeps the board only through a change within a sheet, and shows the same (touch: %s)',
  (touch) => {
    const { cabinet, state, view } = seat(demoHost(), { touch });
    const { editor } = cabinet;
    let before = { state: state(), view: view() };
    const steps = [editor.open, () => editor.mark('3-3'), () => cabinet.toggle('turbo'), editor.nextPreset, editor.use];
    const kept = steps.map((step) => {
      step();
      const { switches } = before.view;
      before = { state: state(), view: viewAfter(before, state(), cabinet) };
      expect(withoutActions(before.view)).toBe(withoutActions(view()));
      return before.view.switches === switches;
    });
    expect(kept).toEqual([false, true, false, true, false]);
  },
);
