import * as v from 'valibot';
import { isCard } from '../sdk/cards/card.ts';
import { entrySchema, modeSchema, type PokerEntry } from '../sdk/poker/log.ts';
import { actionSchema, perSeat, seatSchema as seat } from '../sdk/poker/schema.ts';
import type { PokerView } from '../sdk/poker/table-view.ts';
import { countSchema as count, signedSchema } from '../sdk/schema.ts';
import type { GameSchemas } from './server-messages.ts';

const pot = { amount: count, eligible: v.array(seat), shares: v.array(count) };

const playerSchema = v.object({
  stack: count,
  put: count,
  bet: count,
  folded: v.boolean(),
  allIn: v.boolean(),
  thrown: v.nullable(count),
  cards: v.nullable(v.pipe(v.array(v.pipe(v.number(), v.check(isCard))), v.length(5))),
  handName: v.nullable(v.string()),
});

const moveSchema = v.object({
  seat,
  phase: v.picklist(['bet1', 'draw', 'bet2']),
  action: actionSchema,
  did: v.picklist(['check', 'bet', 'call', 'raise', 'fold', 'draw']),
  paid: count,
  to: count,
  allIn: v.boolean(),
});

const outcomeSchema = v.object({
  showdown: v.boolean(),
  pots: v.array(v.object({ ...pot, winners: v.array(seat) })),
  uncalled: v.nullable(v.object({ seat, amount: count })),
  winners: v.array(seat),
  flows: perSeat(perSeat(count)),
  net: perSeat(signedSchema),
  stacks: perSeat(v.nullable(count)),
});

const handSchema = v.object({
  seat: v.nullable(seat),
  button: seat,
  phase: v.picklist(['bet1', 'draw', 'bet2', 'over']),
  toAct: v.nullable(seat),
  players: perSeat(v.nullable(playerSchema)),
  pot: count,
  pots: v.array(v.object(pot)),
  owed: count,
  step: count,
  raises: count,
  drawPile: count,
  discardPile: count,
  moves: v.array(moveSchema),
  legal: v.array(actionSchema),
  outcome: v.nullable(outcomeSchema),
});

const chips = { riemann: v.boolean(), stack: count, held: count, abits: count, net: signedSchema, handsWon: count };

export const pokerViewSchema = v.object({
  mode: modeSchema,
  seats: perSeat(v.nullable(v.object(chips))),
  button: v.nullable(seat),
  hand: v.nullable(handSchema),
  last: v.nullable(entrySchema),
  moves: v.array(v.picklist(['add-riemann', 'remove-riemann'])),
});

export const POKER: GameSchemas<PokerView, PokerEntry> = { game: 'poker', view: pokerViewSchema, entry: entrySchema };
