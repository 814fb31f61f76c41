import { base64urlnopad } from '@scure/base';
import { MalformedInputError } from '../../errors.ts';
import { parseStrictJson } from '../../json.ts';
import type { AnyReceipt } from './receipt.ts';

/**
 * A link, relative to the site's root, that opens a receipt in the verifier.
 * The receipt is in the fragment, so no server sees it.
 */
export function makeReceiptLink(receipt: AnyReceipt): string {
  return `verify/#receipt=${base64urlnopad.encode(new TextEncoder().encode(JSON.stringify(receipt)))}`;
}

/** The JSON text in a receipt link or its fragment, or null if the text is no such link. */
export function readReceiptLink(link: string): string | null {
  const match = /^[^\s{["#]*#receipt=(.*)$/s.exec(link.trim());
  if (!match) return null;
  try {
    // A mail program may have wrapped the link over several lines, and an encoder may have padded it.
    const bytes = base64urlnopad.decode(match[1].replace(/[\s=]/g, ''));
    return JSON.stringify(parseStrictJson(new TextDecoder().decode(bytes), 'receipt'), null, 2);
  } catch {
    throw new MalformedInputError('The receipt link is damaged or cut short. Copy the whole of it again.');
  }
}
