import { useRef, useState } from 'react';
import { KeyButton } from './key-button.tsx';

/** The table's link, with a button that copies it. */
export function ShareLink({ url }: { url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState('');

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome('Copied. Anyone with the link may watch or sit.');
    } catch {
      field.current?.select();
      setOutcome('This browser would not copy it. The link is selected for you.');
    }
  }

  return (
    <div className="share-link">
      <input
        ref={field}
        readOnly
        value={url}
        aria-label="Link to this table"
        onFocus={(event) => event.target.select()}
      />
      <KeyButton hotkey="I" onClick={copy}>
        Copy link
      </KeyButton>
      <p role="status">{outcome}</p>
    </div>
  );
}
