import { useCallback } from 'react';
import { STAKES } from '../../sdk/blackjack/action.ts';
import type { LogEntry } from '../../sdk/blackjack/log.ts';
import type { BlackjackView } from '../../sdk/blackjack/table-game.ts';
import { contributionFor } from '../../sdk/table/deal.ts';
import { Panel } from '../ui/table/panel.tsx';
import { SeatControls } from '../ui/table/seat-controls.tsx';
import { SeatStatus } from '../ui/table/seat-status.tsx';
import type { Connected } from '../ui/table/shared-table.tsx';
import { TableLayout } from '../ui/table/table-layout.tsx';
import { Tally } from '../ui/table/tally.tsx';
import { useSecondsLeft } from '../ui/table/turn-clock.tsx';
import { Commentary } from './commentary.tsx';
import { History } from './history.tsx';
import { beforePayout, placesOf } from './link-places.ts';
import { PlayControls } from './play-controls.tsx';
import { Rules } from './rules.tsx';
import { Scene } from './scene.tsx';
import { ShoePanel, type Witness } from './shoe-panel.tsx';
import { StakePicker } from './stake-picker.tsx';
import { entriesUpTo, useHeld, useSuspense } from './suspense.ts';

type Table = Connected<BlackjackView, LogEntry>;

function Countdown({ deadline }: { deadline: number }) {
  return <>Riemann deals in {useSecondsLeft(deadline)} s.</>;
}

function Options({ session, state: { view, link, skew } }: Table) {
  const { you, turn, dealsAt, play } = view;
  const seat = you && play.seats[you.seat];
  if (!you || !seat || link === 'ended') return null;
  if (play.deal?.actions.length) {
    return <PlayControls deal={play.deal} disabled={link !== 'live'} onAction={(action) => session.move(action)} />;
  }
  if (turn) {
    return (
      <p>
        <bdi>{view.seats[turn.seat]?.name}</bdi> is playing.
      </p>
    );
  }
  if (view.seats[you.seat]?.sittingOut) return <p>You are sitting out.</p>;
  if (seat.stack < STAKES[0]) return <p>A stake is at least 1 jbit. Top up to play on.</p>;
  return (
    <div className="bj-controls bj-betting">
      <StakePicker
        label="Stake"
        chosen={seat.stake}
        most={link === 'live' ? seat.stack : 0}
        onChoose={(stake) => session.move({ stake })}
      />
      <p className="table-note">
        {seat.stake === null ? 'Choose a stake to be dealt in.' : 'You are in.'}{' '}
        {dealsAt !== null && <Countdown deadline={dealsAt + skew} />}
      </p>
    </div>
  );
}

/** Two people, a spot each, at a table that the service deals. */
export function LinkTable(table: Table) {
  const { session, state } = table;
  const { entries, sightings, secrets } = state;
  const { pending, told, totalRef } = useSuspense(state.view.play.deal);
  const earlier = useHeld(state.view.play, pending);
  const view = pending ? beforePayout(state.view, earlier) : state.view;
  const { deal, seats } = view.play;
  const rows = view.seats.flatMap((person, index) => {
    const seat = seats[index];
    return person && seat ? { id: person.sitting, name: person.name, ...seat.tally } : [];
  });
  const witness = useCallback<Witness>(
    ({ round, players }, { deck }) => {
      const secret = players.map(({ sitting }) => secrets.get(sitting)).find(Boolean);
      const contribution = secret && contributionFor(secret, deck.saltHash);
      const seat = contribution && deck.contributions.indexOf(contribution);
      return { saltHash: sightings.get(round)?.announced, contribution, seat };
    },
    [secrets, sightings],
  );

  return (
    <TableLayout
      controls={
        <>
          <SeatStatus {...table} full={seats.every(Boolean)} />
          <div className="bj-options" data-pending={pending}>
            <Options {...table} />
          </div>
        </>
      }
      side={
        <>
          {rows.length > 0 && (
            <Panel title="Tally">
              <Tally caption="Net jbits against the house since sitting down" rows={rows} />
            </Panel>
          )}
          <SeatControls session={session} state={{ ...state, view }} />
          <ShoePanel deal={deal} entries={entries} witness={witness} />
          <Rules />
        </>
      }
      history={
        <History
          entries={entriesUpTo(told, entries)}
          whole={() => session.fetchLog()}
          loadEarlier={state.hasEarlier ? session.loadEarlier : undefined}
        />
      }
    >
      <Scene deal={deal} places={placesOf(view, state.skew)} totalRef={totalRef} />
      <Commentary deal={deal} />
    </TableLayout>
  );
}
