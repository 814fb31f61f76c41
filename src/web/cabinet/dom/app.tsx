import { useSyncExternalStore } from 'react';
import type { Cabinet } from '../game/cabinet.ts';
import { phaseOf } from '../game/state.ts';
import { commentaryOf, noticeOf, statusOf } from '../view/status.ts';
import { purseOf, sourceOf } from '../view/view.ts';
import { Board } from './board.tsx';
import { Sheet } from './sheet.tsx';
import type { Stage } from './stage.ts';

/** The cabinet as a document: real controls over the lamps, and in text whatever the lamps say. */
export function App({ stage, cabinet }: { stage: Stage; cabinet: Cabinet }) {
  const moment = useSyncExternalStore(stage.subscribe, stage.read);
  const { state, view } = moment;
  const phase = phaseOf(state);
  const notice = noticeOf(state);
  return (
    <main className="cabinet" data-source={state.host.source} data-phase={phase} data-board={state.bet.board}>
      <h1 className="unseen">Replay</h1>
      <Board moment={moment} />
      {view.sheet && <Sheet key={view.sheet.title} sheet={view.sheet} moment={moment} cabinet={cabinet} />}
      <div className="unseen">
        <div id="caption">
          <p aria-live={phase === 'waiting' ? 'polite' : 'off'}>{statusOf(state).spoken}</p>
          <p role="alert">{notice}</p>
        </div>
        <div role="log" aria-label="Replay">
          {commentaryOf(state).map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </div>
        <p id="purse">{purseOf(state).spoken}</p>
        <p id="source">{sourceOf(state).spoken}</p>
      </div>
    </main>
  );
}
