// Counting a million draws would make a phone miss frames and taps, so a worker does it.

import { countThrows, type DrawQuestion } from '../../../sdk/poker/draw-chances.ts';

addEventListener('message', (event: MessageEvent<DrawQuestion>) => postMessage(countThrows(event.data)));
