import { settleRecord } from '../../sdk/replay/record.ts';
import { recordCommand } from '../records/command.ts';

export default recordCommand('settle', 'settle Replay rounds: { board, ticket, wager, word }', settleRecord);
