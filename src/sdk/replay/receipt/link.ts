import { base64urlnopad } from '@scure/base';
import type { AnyReceipt } from './receipt.ts';

/**
 * A link, relative to the site's root, that opens a receipt in the verifier.
 * The receipt is in the fragment, so no server sees it.
 */
export function makeReceiptLink(receipt: AnyReceipt): string {
  return `verify/#receipt=${base64urlnopad.encode(new TextEncoder().encode(JSON.stringify(receipt)))}`;
}
