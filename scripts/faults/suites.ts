/** Money code, and the quick tests that belong to it, the cheapest first. */
export interface Suite {
  readonly sources: readonly string[];
  readonly tests: readonly string[];
  /** The Solidity files whose contracts these tests deploy, and which hold the sources' code. */
  readonly builds?: readonly string[];
  /** Both slow the build. A deep stack needs the first, and tests that play many hands need the second. */
  readonly viaIR?: boolean;
  readonly optimized?: boolean;
}

const files = (folder: string, ending: string) => (names: string) =>
  names.split(' ').map((name) => `${folder}/${name}${ending}`);
const sdk = files('src/sdk', '.ts');
const contracts = files('contracts', '.sol');
const libraries = files('contracts/libraries', '.sol');

function typescript(area: string, sources: string, tests: string, folder = `src/sdk/${area}`): Suite {
  return { sources: files(folder, '.ts')(sources), tests: files(`test/unit/${area}`, '.test.ts')(tests) };
}

const escrowTests = files('test/contracts/escrow', '.test.ts');
const RULES = libraries('Actions Amounts Betting Cards Deck Hand Ledger Pots Seats Strength');

/** A source that is in two suites meets the second only if it survives the first. */
export const SUITES: readonly Suite[] = [
  {
    sources: sdk(
      'rank/combination replay/beats replay/board replay/codec replay/draw replay/odds replay/path replay/paytable replay/settle replay/ticket',
    ),
    tests: files('test/unit/replay', '.test.ts')('edges settle paytable paths'),
  },
  typescript(
    'poker',
    'pots ledger legal hand betting deal outcome seating/hands seating/changes seating/state',
    'edges hand table record vectors',
  ),
  typescript(
    'blackjack',
    'odds round play legal hand dealer tally',
    'edges rules affordable table-game record verify solo',
  ),
  typescript(
    'bank',
    'post timer market reserve pass-time limits tower',
    'edges timer abits quiz post fixtures market fed',
  ),
  typescript('bridge', 'demo limits', 'edges demo limits', 'src/bridge'),
  {
    sources: [...contracts('Replay'), ...libraries('Pascal Path Paytable')],
    builds: contracts('Replay'),
    tests: files('test/contracts/replay', '.test.ts')('sweep facet'),
  },
  { sources: contracts('Jbit'), builds: contracts('TableEscrow'), viaIR: true, tests: escrowTests('jbit') },
  {
    sources: RULES,
    builds: contracts('local/harness/PokerHarness'),
    viaIR: true,
    optimized: true,
    tests: escrowTests('rules'),
  },
  {
    sources: [...contracts('TableEscrow'), ...libraries('Tables'), ...RULES],
    builds: contracts('TableEscrow'),
    viaIR: true,
    tests: escrowTests('journey seating exit cheating-dealer'),
  },
];
