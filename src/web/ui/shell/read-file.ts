/** A file's text. Unlike `Blob.text`, a FileReader obeys a byte-order mark, so it reads the UTF-16 that Windows saves. */
export function readFile(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error('That cannot be read as a file.'));
    reader.readAsText(file);
  });
}
