import { formatJbits } from '../../../sdk/cents.ts';
import './pieces.css';

const DENOMINATIONS = [
  { cents: 2500, colour: '#2a2f3d', edge: '#ffa51e' },
  { cents: 500, colour: '#bf2822', edge: '#fbf1dc' },
  { cents: 100, colour: '#e8931a', edge: '#3d1f04' },
  { cents: 25, colour: '#fbf1dc', edge: '#1c7a34' },
];
const TALLEST = 7;
const WIDTH = 25;
const THICKNESS = 3.6;

/** The amount as a few stacks. They only suggest its size, since the label has the exact figure. */
function stacksOf(cents: number) {
  let rest = Math.ceil(cents / 25) * 25;
  return DENOMINATIONS.map((chip) => {
    const count = Math.floor(rest / chip.cents);
    rest %= chip.cents;
    return { ...chip, count: Math.min(count, TALLEST) };
  }).filter(({ count }) => count > 0);
}

function Chip({ colour, edge, x, y }: { colour: string; edge: string; x: number; y: number }) {
  return (
    <g transform={`translate(${x} ${y})`}>
      <path d="M-12 0v3.6a12 6 0 0 0 24 0v-3.6z" fill={colour} />
      <path d="M-12 1.8a12 6 0 0 0 24 0" fill="none" stroke={edge} strokeWidth="3" strokeDasharray="0 4 3.5 3" />
      <path d="M-12 0v3.6a12 6 0 0 0 24 0v-3.6z" fill="#0004" stroke="#0009" strokeWidth="0.6" />
      <ellipse rx="12" ry="6" fill={colour} />
      <ellipse rx="10.3" ry="5" fill="none" stroke={edge} strokeWidth="1.8" pathLength="12" strokeDasharray="1" />
      <ellipse rx="6" ry="2.8" fill="#0002" stroke={edge} strokeWidth="0.5" />
    </g>
  );
}

/** Chips worth `cents`, with the exact amount beside them. `--chip-scale` sizes them. */
export function Chips({ cents, label }: { cents: number; label?: string }) {
  const stacks = stacksOf(cents);
  const width = stacks.length * WIDTH;
  const height = 13 + Math.max(0, ...stacks.map(({ count }) => count)) * THICKNESS;
  return (
    <span className="chips">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ width: `calc(${width}px * var(--chip-scale, 1))` }}
        aria-hidden="true"
      >
        {stacks.map(({ cents: worth, count, colour, edge }, column) =>
          [...Array(count).keys()].map((level) => (
            <Chip
              key={`${worth} ${level}`}
              colour={colour}
              edge={edge}
              x={(column + 0.5) * WIDTH}
              y={height - 10 - level * THICKNESS}
            />
          )),
        )}
      </svg>
      <span className="chips-amount">
        {label && <small>{label} </small>}
        <b>{formatJbits(cents)}</b>
      </span>
    </span>
  );
}
