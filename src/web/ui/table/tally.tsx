import { formatJbits } from '../../../sdk/cents.ts';
import { Panel } from './panel.tsx';
import './panels.css';

interface TallyRow {
  readonly id: string | number;
  readonly name: string;
  /** Marks the viewer's row, where others play too. */
  readonly own?: boolean;
  /** In cents; null for a seat that plays for no jbits. */
  readonly net: number | null;
  readonly won: number;
}

/** A gain or loss with its sign, so that colour is not the only cue. */
export function Net({ cents }: { cents: number }) {
  const tone = cents > 0 ? 'net-up' : cents < 0 ? 'net-down' : '';
  return <b className={`net ${tone}`}>{`${cents > 0 ? '+' : ''}${formatJbits(cents)}`}</b>;
}

/** Marks the viewer's own seat or row. */
export const YouTag = () => <span className="you-tag">You</span>;

/** The running score across hands. `caption` says what the net is measured against. */
export function Tally({ caption, rows }: { caption: string; rows: readonly TallyRow[] }) {
  if (rows.length === 0) return null;
  return (
    <Panel title="Tally">
      <table className="tally">
        <caption className="table-note">{caption}</caption>
        <thead>
          <tr>
            <th scope="col">Player</th>
            <th scope="col">Net</th>
            <th scope="col">Hands won</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, own, net, won }) => (
            <tr key={id}>
              <th scope="row">
                <bdi translate="no">{name}</bdi>
                {own && (
                  <>
                    {' '}
                    <YouTag />
                  </>
                )}
              </th>
              <td>{net === null ? 'none' : <Net cents={net} />}</td>
              <td>{won}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
