import { useEffect, useSyncExternalStore } from 'react';
import { mount } from '../ui/shell/frame.tsx';
import { Shell } from '../ui/shell/shell.tsx';
import { useClaimSweep } from '../ui/table/hooks.ts';
import { FedView } from './fed/fed-view.tsx';
import { Market } from './market/market.tsx';
import { Memory } from './memory/memory.tsx';
import { Receipts } from './receipts/receipts.tsx';
import './bank.css';

const DESKS = [
  { hash: '#receipts', name: 'Receipts', hint: 'Every movement', Desk: Receipts },
  { hash: '#memory', name: 'Memory 51', hint: 'Earn 8 jbits a day', Desk: Memory },
  { hash: '#market', name: 'Weather market', hint: 'Stake on the index', Desk: Market },
  { hash: '#fed', name: 'Fed view', hint: 'Printed and burned', Desk: FedView },
];

function onHashChange(update: () => void) {
  addEventListener('hashchange', update);
  return () => removeEventListener('hashchange', update);
}

function BankPage() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const open = DESKS.find((desk) => desk.hash === hash) ?? DESKS[0];
  useClaimSweep();
  useEffect(() => {
    document.title = `${open.name} · Bank · Replay`;
  }, [open]);
  return (
    <Shell page="bank">
      <nav className="desks" aria-label="Bank">
        {DESKS.map((desk) => (
          <a key={desk.hash} href={desk.hash} aria-current={desk === open ? 'page' : undefined}>
            <b>{desk.name}</b> <small>{desk.hint}</small>
          </a>
        ))}
      </nav>
      <open.Desk />
    </Shell>
  );
}

mount(<BankPage />);
