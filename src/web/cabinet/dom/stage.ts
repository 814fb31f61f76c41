import { atom } from 'nanostores';
import type { Cabinet } from '../game/cabinet.ts';
import type { CabinetState } from '../game/state.ts';
import { type Layout, layOut } from '../render/layout.ts';
import type { View } from '../view/command.ts';
import { viewAfter, viewOf } from '../view/view.ts';

/** One moment of the cabinet, shared by the painter and by React. */
export interface Moment {
  readonly state: CabinetState;
  readonly view: View;
  readonly layout: Layout;
}

/** A casino never makes its frame shorter than this, however little of it is in view. */
const LEAST_HEIGHT = 320;

/**
 * Not `innerHeight`: just after a turn the board is still too wide, so a phone zooms out to fit it and reports the
 * height of that larger view. Reading this forces a layout, so it is read only when the window changes.
 */
function readWindow() {
  const { clientWidth, clientHeight } = document.documentElement;
  return { width: clientWidth, height: clientHeight, pixelRatio: devicePixelRatio };
}

export type Stage = ReturnType<typeof createStage>;

/** Follows the game and the viewport. It sizes `element` to the lattice and gives it `--lamp`, one pitch in CSS pixels. */
export function createStage(cabinet: Cabinet, element: HTMLElement) {
  let visible = readWindow();
  let measured = '';
  let layout: Layout;

  function measure() {
    const { host, sheet } = cabinet.getState();
    const { width, pixelRatio } = visible;
    // A casino's frame can be taller than what is visible of it.
    const height = Math.min(visible.height, Math.max(LEAST_HEIGHT, host.ui.availableHeight ?? visible.height));
    const viewport = { width, height, pixelRatio };
    // A phone's keyboard shrinks the viewport, and the field must not move from under it.
    const typing = sheet?.kind === 'stake' && measured.startsWith(`${width} `);
    const size = Object.values(viewport).join(' ');
    if (size === measured || typing) return;
    measured = size;
    layout = layOut(viewport);
    const lamp = layout.pitch / pixelRatio;
    const box = `width: ${layout.cols * lamp}px; height: ${layout.rows * lamp}px`;
    element.style.cssText = `--lamp: ${lamp}px; --pixel-ratio: ${pixelRatio}; ${box}`;
  }

  function capture(before?: Moment): Moment {
    measure();
    const state = cabinet.getState();
    return { state, view: before ? viewAfter(before, state, cabinet) : viewOf(state, cabinet), layout };
  }

  const moment = atom(capture());
  const changed = () => moment.set(capture(moment.get()));

  function resized() {
    visible = readWindow();
    changed();
  }

  // Moving the window to a screen with another pixel ratio need not fire a resize.
  function watchPixelRatio() {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', resized, { once: true });
    query.addEventListener('change', watchPixelRatio, { once: true });
  }

  watchPixelRatio();
  addEventListener('resize', resized);
  cabinet.subscribe(changed);

  return { subscribe: moment.listen, read: moment.get };
}
