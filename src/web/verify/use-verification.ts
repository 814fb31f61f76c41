import { useCallback, useRef, useState } from 'react';
import { MAX_DOCUMENT_BYTES } from '../../sdk/verify/document.ts';
import type { Verification } from './worker.ts';

/** Verifies text or a file in a worker. A newer input stops the work on an older one. */
export function useVerification() {
  const [verification, setVerification] = useState<Verification | 'working' | null>(null);
  const running = useRef<Worker>(null);

  const check = useCallback((input: string | File) => {
    running.current?.terminate();
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    running.current = worker;
    const finish = (result: Verification) => {
      worker.terminate();
      if (running.current === worker) setVerification(result);
    };
    const refuse = (problem: string) => finish({ problem });
    worker.onmessage = (event) => finish(event.data);
    worker.onerror = () => refuse('The verifier could not be loaded. Reload the page and try again.');
    setVerification('working');

    const file = new Blob([input]);
    const name = typeof input === 'string' ? 'The box' : input.name;
    if (file.size > MAX_DOCUMENT_BYTES)
      return refuse(`${name} holds more than ${MAX_DOCUMENT_BYTES / 1e6} MB, which is the limit.`);
    // Unlike `Blob.text`, a FileReader obeys a byte-order mark, so it also reads the UTF-16 that Windows tools save.
    const reader = new FileReader();
    reader.onerror = () => refuse(`${name} cannot be read as a file.`);
    reader.onload = () =>
      String(reader.result).trim() ? worker.postMessage(reader.result) : refuse(`${name} is empty.`);
    reader.readAsText(file);
  }, []);

  const clear = () => {
    running.current?.terminate();
    running.current = null;
    setVerification(null);
  };

  return { verification, check, clear };
}
