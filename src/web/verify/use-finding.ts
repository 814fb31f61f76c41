import { useCallback, useRef, useState } from 'react';
import { MAX_DOCUMENT_BYTES } from '../../sdk/verify/document.ts';
import type { Finding } from './examine.ts';

async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Windows tools save UTF-16 when output is redirected.
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** The finding for the latest input. A newer input stops the work on an older one. */
export function useFinding() {
  const [finding, setFinding] = useState<Finding | 'working' | null>(null);
  const running = useRef<Worker>(null);

  const check = useCallback(async (input: string | File) => {
    running.current?.terminate();
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    running.current = worker;
    const finish = (result: Finding) => {
      worker.terminate();
      if (running.current === worker) setFinding(result);
    };
    const refuse = (problem: string) => finish({ problem });
    worker.onmessage = (event) => finish(event.data);
    worker.onerror = () => refuse('The verifier could not be loaded. Reload the page and try again.');
    setFinding('working');

    const file = new Blob([input]);
    const name = typeof input === 'string' ? 'The box' : input.name;
    if (file.size > MAX_DOCUMENT_BYTES)
      return refuse(`${name} holds more than ${MAX_DOCUMENT_BYTES / 1e6} MB, which is the limit.`);
    const text = await readText(file).catch(() => null);
    if (text === null) return refuse(`${name} cannot be read as a file.`);
    if (!text.trim()) return refuse(`${name} is empty.`);
    worker.postMessage(text);
  }, []);

  const clear = () => {
    running.current?.terminate();
    running.current = null;
    setFinding(null);
  };

  return { finding, check, clear };
}
