import { playRecord } from '../../sdk/poker/record.ts';
import { recordCommand } from '../records/command.ts';

export default recordCommand('poker', 'play out poker hands: { button, stacks, deckRank, actions }', playRecord);
