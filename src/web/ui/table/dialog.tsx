import { createContext, type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import { KeyButton } from './key-button.tsx';
import { type Clock, TurnClock } from './turn-clock.tsx';
import './dialog.css';

/** Set while the table waits for the viewer, so that whatever covers the table can say so. */
export const OwnTurn = createContext<{ readonly clock?: Clock } | null>(null);

interface DialogProps {
  title: string;
  /** The text of the button that closes it. */
  back?: string;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal box over the table. The game goes on behind it, so it says when it is the viewer's turn. */
export function Dialog({ title, back = 'Back to the table', className = '', onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const turn = useContext(OwnTurn);
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} className={`table-dialog ${className}`} aria-label={title} onClose={onClose}>
      <div className={turn ? 'dialog-head dialog-head-turn' : 'dialog-head'}>
        <h2>{title}</h2>
        <KeyButton hotkey="Escape" tone={turn ? 'go' : 'plain'} onClick={() => dialog.current?.close()}>
          {back}
        </KeyButton>
        {turn && (
          <p>
            {turn.clock && <TurnClock {...turn.clock} />}
            <b role="alert">It is your turn at the table.</b>
          </p>
        )}
      </div>
      {children}
    </dialog>
  );
}

interface GiveUpProps {
  label: string;
  consequence: string;
  hotkey?: string;
  disabled?: boolean;
  onConfirm: () => void;
}

/** Gives up the running hand, once the player has read `consequence` and said so again. */
export function GiveUp({ label, consequence, hotkey = 'X', disabled, onConfirm }: GiveUpProps) {
  const [asking, setAsking] = useState(false);
  function confirm() {
    setAsking(false);
    onConfirm();
  }
  return (
    <>
      <KeyButton hotkey={hotkey} tone="stop" disabled={disabled} onClick={() => setAsking(true)}>
        {label}…
      </KeyButton>
      {asking && (
        <Dialog title="Give up this hand?" back="Keep playing" onClose={() => setAsking(false)}>
          <p>{consequence}</p>
          <KeyButton hotkey="Y" tone="stop" onClick={confirm}>
            Yes, give it up
          </KeyButton>
        </Dialog>
      )}
    </>
  );
}
