import { createDemoHost } from '../../bridge/demo.ts';

/** The receipt link of a demo round played just now, on a reel whose seed is then revealed. */
export function playExample(): string {
  const demo = createDemoHost(() => crypto.getRandomValues(new Uint8Array(32)));
  demo.bet({ board: '8-5', ticket: 'came-back' }, 20n);
  demo.reveal(demo.getState().round?.key ?? '');
  demo.newReel();
  return demo.getState().history[0].receiptLink ?? '';
}
