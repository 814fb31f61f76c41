import { verifyDocument } from '../../src/sdk/verify/document.ts';
import { readInput } from '../../src/sdk/verify/input.ts';

/** Verifies pasted text that holds a document, as the page and the command line do. */
export const verifyText = (text) => verifyDocument(readInput(text).document);
