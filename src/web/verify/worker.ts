// A long log takes seconds to replay, so it is done off the page's thread.
import { examine } from './examine.ts';

addEventListener('message', (event: MessageEvent<string>) => postMessage(examine(event.data)));
