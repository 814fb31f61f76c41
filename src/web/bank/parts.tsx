import type { ReactNode } from 'react';
import { formatJbits } from '../../sdk/cents.ts';
import { LampText } from '../ui/shell/lamp-text.tsx';

/** A row of amounts in lamps, each with its name and perhaps a remark. */
export function Gauges({
  gauges,
}: {
  gauges: readonly (readonly [name: string, cents: number, remark?: ReactNode])[];
}) {
  return (
    <dl className="gauges">
      {gauges.map(([name, cents, remark]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className={cents === 0 ? 'gauge gauge-zero' : 'gauge'}>
            <LampText text={formatJbits(cents)} />
          </dd>
          {remark && <dd className="table-note">{remark}</dd>}
        </div>
      ))}
    </dl>
  );
}

interface FigureTableProps {
  caption: string;
  head: readonly string[];
  /** The first cell of a row heads it, and is unique. */
  rows: readonly (readonly [string, ...ReactNode[]])[];
  foot?: readonly [string, ...ReactNode[]];
}

/** A table of figures that scrolls sideways by itself on a narrow screen. */
export function FigureTable({ caption, head, rows, foot }: FigureTableProps) {
  const row = ([name, ...cells]: readonly [string, ...ReactNode[]]) => (
    <tr key={name}>
      <th scope="row">{name}</th>
      {head.slice(1).map((column, index) => (
        <td key={column}>{cells[index]}</td>
      ))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section className="figures" aria-label={caption} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map(row)}</tbody>
        {foot && <tfoot>{row(foot)}</tfoot>}
      </table>
    </section>
  );
}
