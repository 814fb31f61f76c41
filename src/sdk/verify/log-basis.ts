// Nobody signs a table's log, so these are the things that no check of one can show.

export const TRUSTED_NAMES_AND_MOVES =
  'that the names, times and moves are those of real play, since nobody signs a log';

export const TRUSTED_COMMITMENTS =
  "that each deck's commitments were shown before play, and that its random bytes came from the players, which only their own pages could see";
