import { deckFromRecord } from '../../sdk/cards/record.ts';
import { recordCommand } from '../records/command.ts';

export default recordCommand('deck', 'work out decks: { salt, word }', deckFromRecord);
