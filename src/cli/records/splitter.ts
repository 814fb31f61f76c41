export const MAX_RECORD_BYTES = 1_000_000;

/** The text of one record, or why there is none, with the line on which it starts. */
export type Piece = { readonly line: number } & ({ readonly text: string } | { readonly fault: string });

// Between records these carry no meaning, which lets an array be read like JSON Lines.
const BETWEEN_RECORDS = /^[\s[\],]+$/;
// One character that can open or close something, or a run of those that cannot.
const TOKEN = /[{}"\\\r\n]|[^{}"\\\r\n]+/g;

/**
 * Cuts a stream of text into its top-level JSON objects, whether they stand one to a line, pretty-printed or in an
 * array. It holds one record at a time, and a broken record costs only itself.
 */
export class RecordSplitter {
  #line = 1;
  #previous = '\n';
  #state: 'between' | 'record' | 'stray' = 'between';
  #startLine = 1;
  #text = '';
  #bytes = 0;
  #depth = 0;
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
    if (this.#state === 'record') this.#close('The record is cut off: it has no closing brace.');
    return this.#pieces.splice(0);
  }

  #read(token: string): void {
    if (this.#state === 'record' && token === '{' && this.#startsNextRecord()) {
      this.#close('The record is cut off: it has no closing brace.');
    }
    if (this.#state === 'record') this.#readInRecord(token);
    else if (this.#state === 'stray') this.#state = isLineEnd(token) ? 'between' : 'stray';
    else if (token === '{') this.#open();
    else if (!BETWEEN_RECORDS.test(token)) {
      this.#pieces.push({ line: this.#line, fault: 'A record must be a JSON object, starting with "{".' });
      this.#state = 'stray';
    }
  }

  /** No record nests an object at the left margin, so a brace there begins the next one. */
  #startsNextRecord(): boolean {
    return isLineEnd(this.#previous);
  }

  #open(): void {
    this.#state = 'record';
    this.#startLine = this.#line;
    this.#text = '';
    this.#bytes = this.#depth = 0;
    this.#inString = this.#escaped = false;
    this.#readInRecord('{');
  }

  #readInRecord(token: string): void {
    this.#keep(token);
    // A JSON string cannot span lines, so a lost quote must not swallow the records after it.
    if (isLineEnd(token)) this.#inString = this.#escaped = false;
    else if (this.#escaped) this.#escaped = false;
    else if (token === '"') this.#inString = !this.#inString;
    else if (this.#inString) this.#escaped = token === '\\';
    else if (token === '{') this.#depth++;
    else if (token === '}' && --this.#depth === 0) this.#close();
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
