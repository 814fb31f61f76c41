import { useState } from 'react';
import type { Position } from '../../../sdk/bank/account.ts';
import { openPosition } from '../../../sdk/bank/market.ts';
import { formatJbits, parseJbits } from '../../../sdk/cents.ts';
import { bank, useAccount } from '../../ui/bank/bank.ts';
import { KeyButton } from '../../ui/table/key-button.tsx';
import { Problem, useAttempt } from '../../ui/table/notices.tsx';
import { Panel } from '../../ui/table/panel.tsx';

export function OrderForm() {
  const { balance } = useAccount();
  const [stake, setStake] = useState('1.00');
  const [reserved, setReserved] = useState(false);
  const { problem, attempt } = useAttempt();

  const open = (side: Position['side']) =>
    attempt(() =>
      bank.operate((books, feed) => {
        const id = `market:${books.account.receiptCount + 1}`;
        return openPosition(books, { id, side, reserved, stake: parseJbits(stake) }, feed);
      }),
    );

  return (
    <Panel title="Open a position" className="order">
      <div className="toolbar">
        <label className="order-stake">
          Stake{' '}
          <input
            inputMode="decimal"
            size={8}
            maxLength={14}
            value={stake}
            onChange={(event) => setStake(event.target.value)}
          />
        </label>
        <button
          type="button"
          className="key-button"
          disabled={balance === 0}
          onClick={() => setStake(formatJbits(balance))}
        >
          All
        </button>
      </div>
      <label className="order-regime">
        <input type="checkbox" checked={reserved} onChange={(event) => setReserved(event.target.checked)} />
        <span>
          Reserve regime
          <small>A loss is deleted. A quarter of a gain is held, and released at 1 jbit an hour.</small>
        </span>
      </label>
      <div className="button-row">
        <KeyButton hotkey="L" onClick={() => open('long')}>
          <span aria-hidden="true">▲ </span>Long
        </KeyButton>
        <KeyButton hotkey="S" onClick={() => open('short')}>
          <span aria-hidden="true">▼ </span>Short
        </KeyButton>
      </div>
      <Problem>{problem}</Problem>
    </Panel>
  );
}
