import type { TableConnection } from '../../../client/connection.ts';
import type { ChatLine } from '../../../protocol/room-messages.ts';
import { useIsSlow } from '../shell/countdown.ts';
import { Chat } from './chat.tsx';
import { useStore } from './hooks.ts';
import { useOutOfSight } from './out-of-sight.ts';

const PREVIEW_MS = 6000;

function Preview({ line: { name, text, time }, skew, shown }: { line: ChatLine; skew: number; shown: boolean }) {
  const over = useIsSlow(PREVIEW_MS);
  // The lines that a page finds on arriving are not news.
  if (!shown || over || Date.now() - skew - time > PREVIEW_MS) return null;
  // A screen reader has the line from the chat itself.
  return (
    <p className="chat-preview" aria-hidden="true">
      <b translate="no">
        <bdi>{name}</bdi>:
      </b>{' '}
      <bdi>{text}</bdi>
    </p>
  );
}

/** The chat. On a phone it lies below the table, so a new line also shows for a moment at the top of the screen. */
export function ChatWithPreview<View, Entry>({ connection }: { connection: TableConnection<View, Entry> }) {
  const { chat, skew } = useStore(connection.state);
  const [ref, outOfSight] = useOutOfSight<HTMLDivElement>();
  const line = chat.at(-1);
  return (
    <div ref={ref} className="chat-with-preview">
      <Chat connection={connection} />
      {line && <Preview key={line.index} line={line} skew={skew} shown={outOfSight} />}
    </div>
  );
}
