import { Felt } from '../../ui/table/felt.tsx';
import { arrangeSeats } from './arrange.ts';
import { Middle } from './middle.tsx';
import type { Picks } from './pickable-cards.tsx';
import type { Scene } from './scene.ts';
import { Seat } from './seat.tsx';
import './poker-felt.css';
import './seat.css';

/** Draws a scene, and nothing that is not in it. */
export function PokerFelt({ scene, picks, label = 'Poker table' }: { scene: Scene; picks?: Picks; label?: string }) {
  const seats = arrangeSeats(scene);
  return (
    <div className="poker-room">
      <Felt label={label} className={`poker-felt poker-felt-of-${seats.length}`}>
        <Middle scene={scene} />
        <ul className="seats" aria-label="Seats">
          {seats.map(({ seat, place }) => (
            <Seat key={seat} scene={scene} seat={seat} place={place} picks={picks} />
          ))}
        </ul>
      </Felt>
    </div>
  );
}
