import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { HostState } from '../core/host-state.ts';
import type { GameConnection } from './game-connection.ts';

const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox';
const BOTTOM_MARGIN = 16;
const NARROW = 700;
const WIDE = 1024;

/** A frame 1024 px or wider is never taller than two thirds of its width. */
function capHeight(width: number, height: number): number {
  return Math.round(width >= WIDE ? Math.min(height, (width * 2) / 3) : height);
}

interface FrameMeasures {
  readonly screenWidth: number;
  readonly width: number;
  /** The height that the game asked for. */
  readonly reported: number;
  /** The height that can be seen from the frame's top edge. */
  readonly available: number;
}

export function frameHeight({ screenWidth, width, reported, available }: FrameMeasures): number {
  const base = width * (screenWidth < NARROW ? 3 / 2 : 9 / 16);
  const least = Math.min(Math.max(reported, available, 320), 2400);
  return capHeight(width, Math.max(base, least));
}

interface GameFrameProps {
  host: HostState;
  connection: GameConnection;
  title: string;
  /** The frame alone reloads whenever this changes. */
  reloads: number;
}

export function GameFrame({ host, connection, title, reloads }: GameFrameProps) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [room, setRoom] = useState({ screenWidth: 0, width: 0, available: 0 });
  const answers = host.quirks.answer === 'at-once';

  useLayoutEffect(() => {
    const measure = () => {
      const { width, top } = (frame.current as HTMLElement).getBoundingClientRect();
      const available = capHeight(width, innerHeight - top - scrollY - BOTTOM_MARGIN);
      setRoom({ screenWidth: innerWidth, width, available });
      host.availableHeight = available;
      host.changed();
    };
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, [host]);

  useEffect(() => {
    if (answers && frame.current?.contentWindow) void connection.connect(frame.current.contentWindow);
  }, [answers, connection]);

  useEffect(() => {
    if (reloads > 0) frame.current?.setAttribute('src', connection.gameUrl);
  }, [reloads, connection]);

  return (
    <iframe
      ref={frame}
      title={title}
      src={connection.gameUrl}
      sandbox={SANDBOX}
      allow="clipboard-write; fullscreen"
      style={{ height: frameHeight({ ...room, reported: connection.reportedHeight }) }}
    />
  );
}
