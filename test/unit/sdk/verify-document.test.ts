import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { makeReceiptLink } from '../../../src/sdk/receipt/link.ts';
import { verifyText } from '../../../src/sdk/verify/document.ts';

const text = readFileSync('test/fixtures/receipt-v1.json', 'utf8');

describe('verifying pasted text', () => {
  it('reads a receipt as JSON, behind a byte-order mark, or as a link', () => {
    const report = verifyText(text);
    expect(report.ok).toBe(true);
    expect(verifyText(`\ufeff${text}`)).toEqual(report);
    expect(verifyText(`https://example.org/${makeReceiptLink(JSON.parse(text))}\n`)).toEqual(report);
  });

  it.each([
    [' \n', 'the text is empty'],
    [text.slice(0, 40), 'nor valid JSON'],
    ['7', 'must be a JSON object'],
    ['{}', '"format" is missing'],
    ['{"format":"constructor"}', 'must be one of replay-casino/round'],
  ])('says what is wrong with %j', (input, message) => {
    expect(() => verifyText(input)).toThrow(message);
  });
});
