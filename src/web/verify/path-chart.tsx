import { walkPath } from '../../sdk/replay/path.ts';
import type { Receipt } from '../../sdk/replay/receipt/receipt.ts';
import { deficitNeeded } from '../../sdk/replay/ticket.ts';

const POINT_WIDTH = 40;
const LEAD_HEIGHT = 16;

/** Draws the winner's lead after each point, with a dotted line at the deficit that the ticket needs. */
export function PathChart({ receipt: { mask, ticket, won } }: { receipt: Receipt }) {
  const leads = [0, ...walkPath(mask).map(({ winnerPoints, loserPoints }) => winnerPoints - loserPoints)];
  const row = -deficitNeeded(ticket);
  const top = Math.max(...leads) + 1;
  const bottom = Math.min(row, ...leads) - 1;
  const y = (lead: number) => (top - lead) * LEAD_HEIGHT;
  const lamps = leads.map((lead, point) => ({ cx: (point + 1) * POINT_WIDTH, cy: y(lead) }));
  const width = (leads.length + 1) * POINT_WIDTH;
  return (
    <svg
      className="verify-path"
      data-ok={won}
      viewBox={`0 0 ${width} ${y(bottom)}`}
      role="img"
      aria-label={`The winner's lead after each point: ${leads.slice(1).join(', ')}`}
    >
      {[...new Set([0, row])].map((lead) => (
        <g key={lead} className={lead === row ? 'verify-row' : undefined}>
          <line x1={POINT_WIDTH} x2={width - POINT_WIDTH} y1={y(lead)} y2={y(lead)} />
          <text x={POINT_WIDTH - 12} y={y(lead) + 4}>
            {lead}
          </text>
        </g>
      ))}
      <polyline points={lamps.map(({ cx, cy }) => `${cx},${cy}`).join(' ')} />
      {lamps.map((lamp) => (
        <circle key={lamp.cx} r="4.5" {...lamp} />
      ))}
    </svg>
  );
}
