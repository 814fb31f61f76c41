import { toWord } from '../../src/sdk/bytes.ts';

export const words = (...values) => `0x${values.map((value) => toWord(value).slice(2)).join('')}`;

/** What the facet and the SDK must both refuse: a description, the bytes and the facet's error. */
export const BAD_GAME_DATA = [
  ['empty', '0x', 'MalformedGameData'],
  ['one word', words(5), 'MalformedGameData'],
  ['a byte short', words(5, 0).slice(0, -2), 'MalformedGameData'],
  ['a byte long', `${words(5, 0)}00`, 'MalformedGameData'],
  ['three words', words(5, 0, 0), 'MalformedGameData'],
  ['a dirty board', words(256 + 5, 0), 'MalformedGameData'],
  ['a dirty ticket', words(5, 256), 'MalformedGameData'],
  ['a dirty top bit', words(5, 2n ** 255n), 'MalformedGameData'],
  ['9-4 four-down', words(4, 5), 'UnlistedTicket'],
  ['10-3 three-down', words(3, 4), 'UnlistedTicket'],
  ['11-2 four-down', words(2, 5), 'UnlistedTicket'],
  ['12-1', words(1, 0), 'UnlistedTicket'],
  ['13-0', words(0, 1), 'UnlistedTicket'],
  ['6-7', words(7, 0), 'UnlistedTicket'],
  ['ticket 6', words(6, 6), 'UnlistedTicket'],
  ['the largest bytes', words(255, 255), 'UnlistedTicket'],
];
