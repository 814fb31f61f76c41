import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { MalformedInputError } from '../sdk/errors.ts';
import { UsageError } from './exit.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

/** The text of a file, or of standard input when none or `-` is named, piece by piece and without a byte-order mark. */
export async function* readText(file = '-'): AsyncGenerator<string> {
  const source: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
  // Windows tools save UTF-16. This decoder knows it in either byte order, and reads all else as UTF-8.
  // @ts-expect-error: the library takes any encoding as the default, but its types list only two.
  const decoder = iconv.getDecoder('utf-16', { defaultEncoding: 'utf-8' });
  try {
    for await (const bytes of source) yield decoder.write(bytes);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UsageError(`Cannot read ${file === '-' ? 'standard input' : file}: ${REASONS[code] ?? message}.`);
  }
  yield decoder.end() ?? '';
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
