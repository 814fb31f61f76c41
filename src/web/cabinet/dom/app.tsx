import { useEffect, useSyncExternalStore } from 'react';
import { STOP_WORDS } from '../game/autoplay.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { isAutoplaying, phaseOf } from '../game/state.ts';
import { runOf } from '../view/card.ts';
import { spokenRung } from '../view/ladder.ts';
import { noticeOf } from '../view/notice.ts';
import { commentaryOf, statusOf } from '../view/status.ts';
import { longShotOf, purseOf, sourceOf } from '../view/view.ts';
import { Board } from './board.tsx';
import { useDoublePressGuard } from './double-press.ts';
import { Sheet } from './sheet.tsx';
import type { Stage } from './stage.ts';

/** While autoplay runs, a tap anywhere stops it and does nothing else, and so does hiding the tab. */
function AutoplayCover({ stop }: { stop: Cabinet['autoplayer']['stop'] }) {
  useEffect(() => {
    const stopIfHidden = () => document.hidden && stop('hidden');
    stopIfHidden();
    document.addEventListener('visibilitychange', stopIfHidden);
    return () => document.removeEventListener('visibilitychange', stopIfHidden);
  }, [stop]);
  return <div className="cover" aria-hidden="true" onClick={() => stop('tap')} />;
}

/** The cabinet as a document: real controls over the lamps, and in text whatever the lamps say. */
export function App({ stage, cabinet }: { stage: Stage; cabinet: Cabinet }) {
  const moment = useSyncExternalStore(stage.subscribe, stage.read);
  const { state, view } = moment;
  const phase = phaseOf(state);
  const stopped = state.autoplay?.stopped;
  const guard = useDoublePressGuard(cabinet);
  return (
    <main
      className="cabinet"
      data-source={state.host.source}
      data-phase={phase}
      data-board={state.bet.board}
      onClickCapture={guard}
    >
      <h1 className="unseen">Replay</h1>
      <Board moment={moment} cabinet={cabinet} />
      {view.sheet && <Sheet key={view.sheet.title} sheet={view.sheet} moment={moment} cabinet={cabinet} />}
      {isAutoplaying(state) && <AutoplayCover stop={cabinet.autoplayer.stop} />}
      <div className="unseen">
        <div id="caption">
          <p aria-live={phase === 'waiting' || (phase === 'choosing' && view.ladder) ? 'polite' : 'off'}>
            {statusOf(state).spoken}
          </p>
          <p>{longShotOf(state)?.spoken}</p>
          <p role="alert">{[stopped && STOP_WORDS[stopped][0], noticeOf(state)].filter(Boolean).join(' ')}</p>
        </div>
        <p id="card">{(view.offer ?? view.card)?.prose.join(' ') ?? runOf(state)?.spoken}</p>
        {view.ladder && (
          <ul aria-label="Ladder">
            {view.ladder.map((rung) => (
              <li key={rung.from}>{spokenRung(rung)}</li>
            ))}
          </ul>
        )}
        <div role="log" aria-label="Replay">
          {commentaryOf(state).map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </div>
        <p id="purse">{purseOf(state).spoken}</p>
        <p id="results">
          {view.results.length > 0 && `Last results, newest first: ${view.results.map(({ text }) => text).join(', ')}.`}
        </p>
        <p id="source">{sourceOf(state).spoken}</p>
      </div>
    </main>
  );
}
