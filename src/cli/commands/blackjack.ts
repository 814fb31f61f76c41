import { playRecord } from '../../sdk/blackjack/record.ts';
import { recordCommand } from '../records/command.ts';

export default recordCommand('blackjack', 'play Blackjack 51 rounds: { shoe, stakes, actions }', playRecord);
