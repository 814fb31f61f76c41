import { useCallback, useRef, useState } from 'react';
import { MAX_DOCUMENT_BYTES } from '../../sdk/verify/document.ts';
import { readFile } from '../ui/shell/read-file.ts';
import type { Answer, ChainFields, Confirmable, Verification } from './verification.ts';

const offlineWorker = () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const onlineWorker = () => new Worker(new URL('./online-worker.ts', import.meta.url), { type: 'module' });

/** The text of what was typed or picked. It rejects with a sentence for the visitor. */
async function readText(input: string | File): Promise<string> {
  const file = new Blob([input]);
  const name = typeof input === 'string' ? 'The box' : input.name;
  if (file.size > MAX_DOCUMENT_BYTES)
    throw new Error(`${name} holds more than ${MAX_DOCUMENT_BYTES / 1e6} MB, which is the limit.`);
  const text = await readFile(file);
  if (text.trim() === '') throw new Error(`${name} is empty.`);
  return text;
}

/** Verifies text or a file in a worker. A newer input stops the work on an older one. */
export function useVerification() {
  const [verification, setVerification] = useState<Verification | null>(null);
  // It outlasts a failed look at the chain, so that the visitor can try another node.
  const [confirmable, setConfirmable] = useState<Confirmable | null>(null);
  const running = useRef<Worker>(null);

  const run = useCallback(function run(worker: Worker, doing: string, task: Promise<unknown>) {
    running.current?.terminate();
    running.current = worker;
    const finish = (answer: Answer) => {
      worker.terminate();
      if (running.current !== worker) return;
      if (answer.confirmable) setConfirmable(answer.confirmable);
      if (answer.kind !== 'table-link') return setVerification(answer);
      const next = answer.link.escrowed
        ? 'This is the link of an escrowed table. Reading its history from the chain…'
        : 'This is the link of a play table. Fetching its log…';
      run(onlineWorker(), next, Promise.resolve(answer));
    };
    const refuse = (problem: string) => finish({ kind: 'problem', problem });
    worker.onmessage = (event) => finish(event.data);
    worker.onerror = () => refuse('The verifier could not be loaded. Reload the page and try again.');
    setVerification({ kind: 'working', doing });
    task.then(
      (message) => worker.postMessage(message),
      (error: Error) => refuse(error.message),
    );
  }, []);

  const check = useCallback(
    (input: string | File) => {
      setConfirmable(null);
      run(offlineWorker(), 'Working it out…', readText(input));
    },
    [run],
  );

  function confirm(fields: ChainFields) {
    const doing = 'Searching the chain. On a long chain this is quicker from a recent block.';
    run(onlineWorker(), doing, Promise.resolve({ kind: 'confirm', ...confirmable, ...fields }));
  }

  function clear() {
    running.current?.terminate();
    running.current = null;
    setVerification(null);
    setConfirmable(null);
  }

  return { verification, confirmable, check, confirm, clear };
}
