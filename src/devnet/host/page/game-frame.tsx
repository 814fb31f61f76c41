import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { capHeight, frameHeight } from '../core/frame-size.ts';
import type { Lobby } from '../core/lobby.ts';
import type { GameLink } from './game-link.ts';

const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox';
const BOTTOM_MARGIN = 16;

interface GameFrameProps {
  lobby: Lobby;
  link: GameLink;
  title: string;
  /** The frame alone reloads whenever this changes. */
  reloads: number;
}

export function GameFrame({ lobby, link, title, reloads }: GameFrameProps) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [room, setRoom] = useState({ screenWidth: 0, width: 0, available: 0 });
  const answers = lobby.quirks.answer === 'at-once';

  useLayoutEffect(() => {
    const measure = () => {
      const { width, top } = (frame.current as HTMLElement).getBoundingClientRect();
      const available = capHeight(width, innerHeight - top - scrollY - BOTTOM_MARGIN);
      setRoom({ screenWidth: innerWidth, width, available });
      lobby.availableHeight = available;
      lobby.changed();
    };
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, [lobby]);

  useEffect(() => {
    if (answers && frame.current?.contentWindow) void link.connect(frame.current.contentWindow);
  }, [answers, link]);

  useEffect(() => {
    if (reloads > 0) frame.current?.setAttribute('src', link.gameUrl);
  }, [reloads, link]);

  return (
    <iframe
      ref={frame}
      title={title}
      src={link.gameUrl}
      sandbox={SANDBOX}
      allow="clipboard-write; fullscreen"
      style={{ height: frameHeight({ ...room, reported: link.reportedHeight }) }}
    />
  );
}
