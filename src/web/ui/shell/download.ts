const TYPES: Readonly<Record<string, string>> = { json: 'application/json', csv: 'text/csv' };

/** Saves text as a file, typed by the name's ending. */
export function download(fileName: string, text: string): void {
  const type = TYPES[fileName.slice(fileName.lastIndexOf('.') + 1)] ?? 'text/plain';
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
