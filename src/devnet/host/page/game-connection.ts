import { atom } from 'nanostores';
import { connect, type Methods, WindowMessenger } from 'penpal';
import { type BridgeMethods, bridgeMethods, pushSnapshots } from '../core/bridge.ts';
import type { HostState } from '../core/host-state.ts';
import type { HostSnapshot } from '../core/snapshot.ts';

const LOG_LENGTH = 200;
/** Size changes up to this many pixels are dropped. */
const SIZE_NOISE = 2;

interface LogLine {
  readonly number: number;
  readonly method: string;
  readonly text: string;
  error?: string;
}

/** The penpal connection to the framed game, with a log of what crosses it. */
export class GameConnection {
  readonly gameUrl: string;
  readonly methods: BridgeMethods;
  /** Newest first. */
  log: LogLine[] = [];
  isConnected = false;
  reportedHeight = 0;
  /** Rises when a field above changes. Such a change redraws the page, and is no reason for a snapshot. */
  readonly revision = atom(0);
  readonly #host: HostState;
  #hasStarted = false;
  #pushAgain = () => {};

  constructor(host: HostState, gameUrl: string) {
    this.#host = host;
    this.gameUrl = gameUrl;
    this.methods = bridgeMethods(host, (minHeight) => {
      const isReal = Math.abs(minHeight - this.reportedHeight) > SIZE_NOISE && !document.fullscreenElement;
      if (isReal) this.reportedHeight = minHeight;
      // A game reports its size on connecting, which is the only sign that its frame has reloaded.
      if (host.quirks.quietReload === 'off') this.#pushAgain();
      this.#changed();
    });
  }

  /** Shakes hands, once. Penpal itself does so again when the frame reloads. */
  async connect(remoteWindow: Window): Promise<void> {
    if (this.#hasStarted) return;
    this.#hasStarted = true;
    const messenger = new WindowMessenger({ remoteWindow, allowedOrigins: [new URL(this.gameUrl).origin] });
    const game = await connect<{ setState(snapshot: HostSnapshot): void }>({ messenger, methods: this.#offer() })
      .promise;
    this.isConnected = true;
    this.#pushAgain = pushSnapshots(this.#host, (snapshot) => {
      const line = this.#write('setState', summarize(snapshot));
      game.setState(snapshot).catch((error) => this.#fail(line, error));
    });
  }

  /** Penpal looks a method up at each call, so a getter can make it come and go with its switch. */
  #offer(): Methods {
    const offered = {};
    for (const [name, method] of Object.entries(this.methods)) {
      const logged = (input: unknown) => {
        const line = this.#write(name, JSON.stringify(input));
        const answer: Promise<unknown> = method(input);
        answer.catch((error) => this.#fail(line, error));
        return answer;
      };
      Object.defineProperty(offered, name, { enumerable: true, get: () => (this.#lacks(name) ? undefined : logged) });
    }
    return offered;
  }

  #lacks(name: string): boolean {
    const { maxWager, verification } = this.#host.quirks;
    return { getMaxWager: maxWager, getRandomnessVerification: verification }[name] === 'missing';
  }

  #write(method: string, text: string): LogLine {
    const line = { number: (this.log.at(0)?.number ?? 0) + 1, method, text };
    // Repeats would soon push the calls out of the log.
    if (method === 'setState' && this.log.at(0)?.text === text) return line;
    this.log = [line, ...this.log].slice(0, LOG_LENGTH);
    this.#changed();
    return line;
  }

  #changed(): void {
    this.revision.set(this.revision.get() + 1);
  }

  #fail(line: LogLine, error: Error): void {
    line.error = error.message;
    this.#changed();
  }
}

/** Names the newest row, and leaves out the payout, which would give its result away. */
function summarize({ sessions: { items } }: HostSnapshot): string {
  const [row] = items;
  if (!row) return 'no rows';
  const lacksPayout = row.isSettled && !('payout' in row);
  const count = `${items.length} ${items.length === 1 ? 'row' : 'rows'}`;
  return `${count}, newest ${row.sessionId.slice(0, 14)} ${row.phaseName}${lacksPayout ? ' without payout' : ''}`;
}
