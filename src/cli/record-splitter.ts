import { MAX_DEPTH } from '../sdk/json.ts';

export const MAX_RECORD_BYTES = 1_000_000;

/** The text of one record, or why there is none, with the line on which it starts. */
export type Piece = { readonly line: number } & ({ readonly text: string } | { readonly fault: string });

const CUT_OFF = 'The record is cut off: it has no closing brace.';
// One character that can open or close something, or a run of those that cannot.
const TOKEN = /[{}"\\\r\n]|[^{}"\\\r\n]+/g;

/**
 * Cuts a stream of text into its top-level JSON objects, whether they stand one to a line, pretty-printed or in an
 * array. It holds one record at a time, and a broken record costs only itself. A JSON parser cannot do this job,
 * because it cannot go on after a syntax error.
 */
export class RecordSplitter {
  #line = 1;
  #previous = '\n';
  /** Text that is no record is `stray`. With a colon in it, it is the `remains` of a record that lost its brace. */
  #state: 'between' | 'record' | 'stray' | 'remains' = 'between';
  #startLine = 1;
  #text = '';
  #bytes = 0;
  #depth = 0;
  /** How many arrays are open around the records. */
  #arrays = 0;
  #inString = false;
  #escaped = false;
  #pieces: Piece[] = [];

  /** Takes more text and gives the records that it completes. */
  push(text: string): Piece[] {
    for (const token of text.match(TOKEN) ?? []) {
      this.#read(token);
      if (token === '\r' || (token === '\n' && this.#previous !== '\r')) this.#line++;
      this.#previous = token;
    }
    return this.#pieces.splice(0);
  }

  end(): Piece[] {
    if (this.#state === 'record') this.#close(CUT_OFF);
    else if (this.#arrays > 0) this.#refuse('The file is cut off: its array has no closing bracket.');
    return this.#pieces.splice(0);
  }

  #read(token: string): void {
    // No record nests an object at the left margin, so a brace there begins the next record.
    if (this.#state === 'record' && token === '{' && isLineEnd(this.#previous)) this.#close(CUT_OFF);
    if (this.#state === 'record') this.#readInRecord(token);
    else for (const character of token) this.#readOutside(character);
  }

  /** What is no record is skipped to the end of its line, or only to the next comma if it is an item of an array. */
  #readOutside(character: string): void {
    if (this.#state === 'between' && !/[\s{[\],]/.test(character)) {
      this.#refuse('A record must be a JSON object, starting with "{".');
    }
    const quoted = this.#isQuoted(character);
    if (isLineEnd(character)) this.#state = 'between';
    else if (quoted || (this.#state !== 'between' && this.#arrays === 0)) return;
    else if (character === ':') this.#state = 'remains';
    else if (character === ',' && this.#state === 'stray') this.#state = 'between';
    else if (character === '{' && this.#state === 'between') this.#open();
    else if (character === ']') this.#arrays = Math.max(0, this.#arrays - 1);
    else if (character === '[' && ++this.#arrays > MAX_DEPTH) {
      this.#arrays = 0;
      this.#refuse(`The input is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    }
  }

  #refuse(fault: string): void {
    this.#pieces.push({ line: this.#line, fault });
    this.#state = 'stray';
  }

  #open(): void {
    this.#state = 'record';
    this.#startLine = this.#line;
    this.#text = '';
    this.#bytes = this.#depth = 0;
    this.#readInRecord('{');
  }

  #readInRecord(token: string): void {
    this.#keep(token);
    if (this.#isQuoted(token)) return;
    if (token === '{') this.#depth++;
    else if (token === '}' && --this.#depth === 0) this.#close();
  }

  /** Takes the next token, and says whether a string is open after it. */
  #isQuoted(token: string): boolean {
    // A JSON string cannot span lines, so a lost quote must not swallow the records after it.
    if (isLineEnd(token)) this.#inString = this.#escaped = false;
    else if (this.#escaped) this.#escaped = false;
    else if (token === '"') this.#inString = !this.#inString;
    else this.#escaped = this.#inString && token === '\\';
    return this.#inString;
  }

  #keep(token: string): void {
    if (this.#bytes > MAX_RECORD_BYTES) return;
    this.#bytes += token.length === 1 && token < '\u0080' ? 1 : Buffer.byteLength(token);
    this.#text += token;
    if (this.#bytes > MAX_RECORD_BYTES) {
      this.#pieces.push({ line: this.#startLine, fault: 'The record is over the limit of 1 MB.' });
    }
  }

  #close(fault?: string): void {
    this.#state = 'between';
    if (this.#bytes > MAX_RECORD_BYTES) return;
    this.#pieces.push(fault ? { line: this.#startLine, fault } : { line: this.#startLine, text: this.#text });
  }
}

function isLineEnd(token: string): boolean {
  return token === '\n' || token === '\r';
}
