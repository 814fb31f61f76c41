import { type ReactNode, useEffect } from 'react';
import type { PokerEntry } from '../../../sdk/poker/log.ts';
import { Announcer } from '../../ui/table/announcer.tsx';
import { KeyButton } from '../../ui/table/key-button.tsx';
import { TableLayout } from '../../ui/table/table-layout.tsx';
import { Tally } from '../../ui/table/tally.tsx';
import { Rules } from '../rules.tsx';
import { commentary } from './commentary.ts';
import { LastHand, summaryOf } from './last-hand.tsx';
import { tellMove } from './narrate.ts';
import { optionsOf } from './options.ts';
import { usePicks } from './picks.tsx';
import { PokerFelt } from './poker-felt.tsx';
import { PokerHistory, type PokerLog } from './poker-history.tsx';
import { liveScene, nameOf, type PokerTableView, type Scene } from './scene.ts';

interface PokerTableProps {
  view: PokerTableView;
  /** This browser's clock less the table's. */
  skew?: number;
  /** The last hand that was finished. */
  last: PokerEntry | null;
  log: PokerLog;
  /** Sends an action as a record writes it. Leave it out once no action can be sent any more. */
  act?: (move: string) => void;
  /** True while an action could not be delivered. */
  disabled: boolean;
  /** Under the felt: notices, and what can be done between hands. */
  controls: ReactNode;
  /** The check of the deal, shown with the last hand. */
  verdict: ReactNode;
  /** Beside the felt: whatever concerns the seat and its money. */
  side?: ReactNode;
  /** Under the table, before the hand history. */
  below?: ReactNode;
}

function prompt({ hand, names, viewer }: Scene, picking: boolean): string {
  if (!hand || hand.toAct === null) return '';
  const move = hand.moves.at(-1);
  const before = move && move.seat !== viewer ? `${tellMove(move, names)} ` : '';
  const next = hand.toAct === viewer ? 'Your turn.' : `Waiting for ${names[hand.toAct]}.`;
  return picking ? `${next} Pick the cards to throw.` : before + next;
}

/** On a short screen the options, which stay in view, can cover the player's own cards until the page scrolls. */
function uncoverOwnSeat() {
  const [seat, controls] = ['.seat-near', '.table-controls'].map((part) =>
    document.querySelector(part)?.getBoundingClientRect(),
  );
  if (seat && controls && seat.bottom > controls.top) scrollBy(0, seat.bottom - controls.top + 8);
}

function PokerTally({ view }: { view: PokerTableView }) {
  const solo = view.play.mode === 'solo';
  const rows = view.play.seats.flatMap((chips, id) =>
    chips && !(solo && chips.riemann)
      ? { id, name: nameOf(view, id), net: chips.riemann ? null : chips.net, won: chips.handsWon }
      : [],
  );
  const caption = solo ? 'Net jbits against the house' : 'Net jbits against other humans since sitting down';
  return <Tally caption={caption} rows={rows} />;
}

/** A poker table for a player or a watcher. Solo, play and escrowed tables all draw this one. */
export function PokerTable(props: PokerTableProps) {
  const { view, skew = 0, last, log, act, disabled, controls, verdict, side, below } = props;
  const scene = liveScene(view, last, skew);
  const canAct = act !== undefined && !view.seats[scene.viewer ?? -1]?.leaving;
  const draw = usePicks(scene);
  const picks = canAct ? draw : undefined;
  const options = canAct ? optionsOf(view.play.hand, picks?.cards ?? []) : [];
  const said = view.play.hand ? prompt(scene, picks !== undefined) : last && summaryOf(last);

  const onTurn = options.length > 0;
  useEffect(() => {
    if (!onTurn) return undefined;
    uncoverOwnSeat();
    const { title } = document;
    document.title = `Your turn · ${title}`;
    return () => void Object.assign(document, { title });
  }, [onTurn]);

  return (
    <TableLayout
      controls={
        <>
          {said && <p className="table-prompt">{said}</p>}
          {onTurn && (
            <div className="button-row turn-options">
              {options.map(({ move, label, hotkey, tone }) => (
                <KeyButton key={hotkey} hotkey={hotkey} tone={tone} disabled={disabled} onClick={() => act?.(move)}>
                  {label}
                </KeyButton>
              ))}
            </div>
          )}
          {controls}
        </>
      }
      side={
        <>
          {side}
          <PokerTally view={view} />
          {last && <LastHand entry={last}>{verdict}</LastHand>}
          <Rules />
        </>
      }
      history={
        <>
          {below}
          <PokerHistory log={log} viewer={scene.viewer} sitting={view.seats[scene.viewer ?? -1]?.sitting} />
        </>
      }
    >
      <PokerFelt scene={scene} picks={picks} />
      <Announcer lines={commentary(scene, options)} />
    </TableLayout>
  );
}
