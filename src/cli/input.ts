import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { MalformedInputError } from '../sdk/errors.ts';
import { UsageError } from './exit.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

/** Windows tools save UTF-16, with or without a mark; in JSON, its first character then has a zero byte. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** The text of a file, or of standard input when none or `-` is named, piece by piece and without a byte-order mark. */
export async function* readText(file = '-'): AsyncGenerator<string> {
  const source: AsyncIterable<Uint8Array> = file === '-' ? process.stdin : createReadStream(file);
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of source) {
      decoder ??= new TextDecoder(encodingOf(bytes));
      yield decoder.decode(bytes, { stream: true });
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UsageError(`Cannot read ${file === '-' ? 'standard input' : file}: ${REASONS[code] ?? message}.`);
  }
  if (decoder) yield decoder.decode();
}

/** A whole file as text. One that is too large is refused by its size, or as soon as a pipe has given too much. */
export async function readWhole(file: string, maxBytes: number): Promise<string> {
  const tooLarge = new MalformedInputError(`The input is over the limit of ${maxBytes / 1e6} MB.`);
  const { size } = await stat(file).catch(() => ({ size: 0 }));
  if (size > maxBytes) throw tooLarge;
  let text = '';
  let bytes = 0;
  for await (const piece of readText(file)) {
    bytes += Buffer.byteLength(piece);
    if (bytes > maxBytes) throw tooLarge;
    text += piece;
  }
  return text;
}
