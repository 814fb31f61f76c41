import type { ReactNode } from 'react';
import type { Network } from '../../../client/escrow/network.ts';
import { CopyField } from '../../ui/table/copy-field.tsx';
import { Panel } from '../../ui/table/panel.tsx';
import { type EscrowProps, Short } from './parts.tsx';

function verifyCommand({ config, at }: Network): string {
  const rpc = /^[\w:/.-]+$/.test(config.rpc) ? config.rpc : `'${config.rpc.replaceAll("'", '%27')}'`;
  return `replay-casino verify --rpc ${rpc} --escrow ${at.escrow} --table ${at.table} --from-block ${at.block}`;
}

/** The wallet in use, `children`, and the command with which anyone can check the table. */
export function OnChain({ session, state, children }: EscrowProps & { children?: ReactNode }) {
  const { offer, address } = state.wallet;
  return (
    <Panel title="On chain" className="on-chain">
      {offer && address && (
        <p className="connected-wallet">
          <span>
            <bdi>{offer.name}</bdi> <Short hex={address} />
          </span>
          <button type="button" className="key-button" onClick={() => session.wallets.disconnect()}>
            Disconnect
          </button>
        </p>
      )}
      {children}
      <p className="table-note">Anyone can check this table’s whole history from the chain alone:</p>
      <CopyField
        wraps
        text={verifyCommand(session.network)}
        label="Command that verifies this table"
        button="Copy command"
        hotkey="M"
        copied="Copied. In a checkout, start it with “npm run cli --” instead."
      />
    </Panel>
  );
}

export function Trust() {
  return (
    <Panel title="What is still trusted">
      <p>
        The dealer knows the cards, plays Riemann’s moves (checked afterwards) and can let a hand go void. It runs the
        clock, so it could drop your last actions and fold you, which costs what you have put in. This page compares
        each settlement with its own record, and warns you.
      </p>
      <p className="table-note">
        The dealer cannot choose the deck, use a bet made on false cards, forge a bet, misjudge a showdown or stop you
        leaving.
      </p>
    </Panel>
  );
}
