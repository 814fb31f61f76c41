import { type ClipboardEvent, useCallback, useEffect, useRef, useState } from 'react';
import { KeyButton } from '../ui/table/key-button.tsx';
import { Panel } from '../ui/table/panel.tsx';
import { playExample } from './example.ts';
import { ReportView } from './report-view.tsx';
import { useFinding } from './use-finding.ts';

/** Longer documents are checked but not put in the box, which would stall on them. */
const EDITABLE_LENGTH = 100_000;

export function Verifier() {
  const { finding, check, clear } = useFinding();
  const [text, setText] = useState('');
  const picker = useRef<HTMLInputElement>(null);

  const load = useCallback(
    (next: string | File) => {
      setText(typeof next === 'string' && next.length <= EDITABLE_LENGTH ? next : '');
      void check(next);
    },
    [check],
  );
  const isDragging = useFileDrop(load);

  useEffect(() => {
    const follow = () => location.hash && load(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [load]);

  // Shows what a link or a file held, so that it can be read, altered and checked again.
  useEffect(() => {
    if (!finding || finding === 'working' || 'problem' in finding) return;
    setText(finding.json.length > EDITABLE_LENGTH ? '' : finding.json);
  }, [finding]);

  function checkWholePaste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const pasted = event.clipboardData.getData('text');
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const isWhole = selectionEnd - selectionStart === value.length || /"format"|#receipt=/.test(pasted);
    if (!isWhole) return;
    event.preventDefault();
    load(pasted);
  }

  return (
    <div className="verify" data-dragging={isDragging}>
      <Panel title="Receipt or log" className="verify-input">
        <label htmlFor="document" className="table-note">
          Paste a receipt, its link or a game log, or drop the file anywhere on this page.
        </label>
        <textarea
          id="document"
          value={text}
          spellCheck={false}
          autoCapitalize="off"
          placeholder={'{ "format": "replay-casino/…'}
          onChange={(event) => {
            setText(event.target.value);
            // A verdict must never stand beside text that it is not about.
            clear();
          }}
          onPaste={checkWholePaste}
        />
        <div className="button-row">
          <KeyButton hotkey="V" tone="go" onClick={() => check(text)}>
            Verify
          </KeyButton>
          <KeyButton hotkey="O" onClick={() => picker.current?.click()}>
            Open a file
          </KeyButton>
          <KeyButton hotkey="E" onClick={() => load(playExample())}>
            Example
          </KeyButton>
        </div>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files?.length) load(target.files[0]);
            // Lets the same file be chosen again after it has been edited.
            target.value = '';
          }}
        />
      </Panel>
      <ReportView finding={finding} />
    </div>
  );
}

/** Takes a file dropped anywhere on the page, and tells whether one is being dragged over it. */
function useFileDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover');
      if (event.type === 'drop') onFile(event.dataTransfer.files[0]);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, [onFile]);
  return isDragging;
}
