import { MalformedInputError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import type { Receipt } from './receipt.ts';

const MARKER = '#receipt=';

/**
 * A link, relative to the site's root, that opens a receipt in the verifier.
 * The receipt is in the fragment, so no server sees it.
 */
export function makeReceiptLink(receipt: Receipt): string {
  const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(receipt))));
  return `verify/${MARKER}${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** The JSON text in a receipt link or its fragment, or null if the text is no such link. */
export function readReceiptLink(link: string): string | null {
  const match = /^[^\s{["#]*#receipt=(.*)$/s.exec(link.trim());
  if (!match) return null;
  try {
    const binary = atob(match[1].replaceAll('-', '+').replaceAll('_', '/'));
    const text = new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
    return JSON.stringify(parseJson(text, 'receipt'), null, 2);
  } catch {
    throw new MalformedInputError('The receipt link is damaged or cut short. Copy the whole of it again.');
  }
}
