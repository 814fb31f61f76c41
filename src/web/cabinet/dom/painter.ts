import { GLOW_PIXEL, glowSizeOf } from '../render/glow.ts';
import type { Layout } from '../render/layout.ts';
import { composeScene, type Scene } from '../render/scene.ts';
import { Screen } from '../render/screen.ts';
import { SHINE_MS, shine } from '../render/wordmark.ts';
import type { Moment, Stage } from './stage.ts';

/** A larger change, such as relighting the whole menu, sweeps down the board over a few frames. */
const LAMPS_PER_FRAME = 2500;

/** The glint waits until the board is on the screen, so that it is seen whole and does not hold up the first frame. */
const SHINE_DELAY_MS = 300;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser gave the cabinet no 2D canvas.');
  return context;
}

/** Keeps the two canvases showing the latest face. It paints at once, and after each call of what it returns. */
export function startPainter(lamps: HTMLCanvasElement, glow: HTMLCanvasElement, read: Stage['read']) {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const brush = contextOf(lamps);
  let current: { layout: Layout; screen: Screen } | null = null;
  let composed: { moment: Moment; scene: Scene } | null = null;
  let shineFrom = Number.NEGATIVE_INFINITY;
  let requested = false;

  function screenFor(layout: Layout): Screen {
    const { cols, rows, pitch } = layout;
    Object.assign(lamps, { width: cols * pitch, height: rows * pitch });
    Object.assign(glow, glowSizeOf(layout));
    glow.style.width = `calc(${GLOW_PIXEL * glow.width} * var(--lamp))`;
    return new Screen(layout, brush, contextOf(glow));
  }

  function paint() {
    requested = false;
    const moment = read();
    const { view, layout } = moment;
    const now = performance.now();
    const still = reducedMotion.matches;
    // A whole new screen would take too many frames to sweep in.
    // Nor may a line lag behind the finger that draws it.
    const isNew = composed?.moment.view.sheet?.title !== view.sheet?.title || (view.ladder !== null && !view.beats);
    const atOnce = still || isNew || current?.layout !== layout;
    if (current?.layout !== layout) current = { layout, screen: screenFor(layout) };
    if (composed?.moment !== moment || composed.scene.moving)
      composed = { moment, scene: composeScene(view, layout, now, still) };
    const { frame, wordmark, moving } = composed.scene;
    const whole = current.screen.show(frame, atOnce ? undefined : LAMPS_PER_FRAME);
    // The build's checks read this attribute. An empty one tells them that the board is painted with no misprint.
    if (whole) lamps.dataset.misprints = frame.misprints.join('|');
    const shining = !still && now - shineFrom < SHINE_MS;
    if (shining) {
      shine(brush, frame, wordmark, layout.pitch, (now - shineFrom) / SHINE_MS);
      current.screen.invalidate(wordmark);
    }
    if (moving || shining || !whole) request();
  }

  function request() {
    if (!requested) requestAnimationFrame(paint);
    requested = true;
  }

  // A browser may drop a canvas's pixels under memory pressure.
  for (const canvas of [lamps, glow]) {
    canvas.addEventListener('contextrestored', () => {
      current = null;
      request();
    });
  }
  paint();
  setTimeout(() => {
    shineFrom = performance.now();
    request();
  }, SHINE_DELAY_MS);
  return request;
}
