import { useEffect, useSyncExternalStore } from 'react';
import { mount } from '../ui/shell/frame.tsx';
import { Shell } from '../ui/shell/shell.tsx';
import { useClaimSweep } from '../ui/table/hooks.ts';
import { FedView } from './fed/fed-view.tsx';
import { Market } from './market/market.tsx';
import { Memory } from './memory/memory.tsx';
import { Receipts } from './receipts/receipts.tsx';
import './bank.css';

const TABS = [
  { hash: '#receipts', name: 'Receipts', hint: 'Every movement', View: Receipts },
  { hash: '#memory', name: 'Memory 51', hint: 'Earn 8 jbits a day', View: Memory },
  { hash: '#market', name: 'Weather market', hint: 'Stake on the index', View: Market },
  { hash: '#fed', name: 'Fed view', hint: 'Printed and burned', View: FedView },
];

function onHashChange(update: () => void) {
  addEventListener('hashchange', update);
  return () => removeEventListener('hashchange', update);
}

function BankPage() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const open = TABS.find((tab) => tab.hash === hash) ?? TABS[0];
  useClaimSweep();
  useEffect(() => {
    document.title = `${open.name} · Bank · Replay`;
  }, [open]);
  return (
    <Shell page="bank">
      <nav className="bank-tabs" aria-label="Bank">
        {TABS.map((tab) => (
          <a key={tab.hash} href={tab.hash} aria-current={tab === open ? 'page' : undefined}>
            <b>{tab.name}</b> <small>{tab.hint}</small>
          </a>
        ))}
      </nav>
      <open.View />
    </Shell>
  );
}

mount(<BankPage />);
