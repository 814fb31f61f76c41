// A naive model of Replay that shares no code with the SDK or the facet.

/** Every mask with `points` of 13 bits set, in lexicographic order of the set positions. */
export function naiveMasks(points, from = 0) {
  if (points === 0) return [0];
  const masks = [];
  for (let first = from; first < 13; first++) {
    for (const rest of naiveMasks(points - 1, first + 1)) masks.push(rest | (1 << first));
  }
  return masks;
}

export function naiveLeads(mask) {
  let lead = 0;
  return Array.from({ length: 13 }, (_, index) => {
    lead += (mask >> index) & 1 ? -1 : 1;
    return lead;
  });
}

export function naiveWins(ticket, mask) {
  const leads = naiveLeads(mask);
  if (ticket === 'struck-first') return leads[0] === -1;
  if (ticket === 'never-behind') return leads.every((lead) => lead >= 0);
  return leads.includes({ 'came-back': -1, 'two-down': -2, 'three-down': -3, 'four-down': -4 }[ticket]);
}

/** A word whose first window is `value`. */
export function wordWithWindow(value) {
  return `0x${value.toString(16).padStart(4, '0')}${'5a'.repeat(30)}`;
}

export const MASK_DIGEST = '0x6ec73a1c7693c6b1857369db886226d93e64c773bb61c50f6b8d2381d0832720';
