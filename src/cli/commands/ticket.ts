import { playLiveRecord } from '../../sdk/replay/live-record.ts';
import { recordCommand } from '../records/command.ts';

export default recordCommand(
  'ticket',
  'play custom Replay tickets, breaks included: { board, touch, avoid, wager, draws }',
  playLiveRecord,
);
