import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import hre from 'hardhat';
import { auditFacet } from '../../../src/chain/audit/audit.ts';
import { NoContractError, RemoteFacet } from '../../../src/chain/audit/facet.ts';
import { BatchingRpc } from '../../../src/chain/audit/rpc.ts';
import { spawnCli } from '../../support/cli.ts';
import { serveRpc } from '../../support/rpc-server.ts';
import { sweep } from '../support/sweep.ts';

const FAULTS = [
  'None',
  'OneWeiTooMuch',
  'BiasedDraw',
  'SwappedPaths',
  'ReserveReleasedEarly',
  'ShortReserve',
  'RevertsOnOnePath',
];

describe('the audit', () => {
  let node, game;

  before(async () => {
    game = await hre.ethers.deployContract('Replay');
    node = await serveRpc(({ method, params }) => hre.network.provider.send(method, params));
  });

  after(() => node.stop());

  const plant = async (fault) =>
    (await hre.ethers.deployContract('FaultyReplay', [game, FAULTS.indexOf(fault)])).target;
  const audit = (address) =>
    auditFacet(new RemoteFacet(new BatchingRpc(node.url, { batchSize: 100 }), address), ['11-2']);
  const column = (result, name) => result.tickets.map((row) => row[name]);

  async function auditByCli(address) {
    const cli = spawnCli(['audit', '--rpc', node.url, '--facet', address, '--board', '11-2']);
    const [stdout, [status]] = await Promise.all([text(cli.stdout), once(cli, 'exit')]);
    return { stdout, status };
  }

  sweep('passes the wrapper with no fault in it, and prints the table', async () => {
    const { stdout, status } = await auditByCli(await plant('None'));
    expect(stdout).to.match(/^11-2 +two-down +78 +1 +1 +97\.0000% +agrees +ok$/m);
    expect(stdout).to.include('PASS: all 312 pairs');
    expect(status).to.equal(0);
  });

  sweep('catches one wei too much, and exits 1', async () => {
    const { stdout, status } = await auditByCli(await plant('OneWeiTooMuch'));
    expect(stdout.match(/DIFFERS +FAULT$/gm)).to.have.length(4);
    expect(stdout).to.include('is path 0, but payout is 75660000000000000530, not 75660000000000000529');
    expect(status).to.equal(1);
  });

  sweep('catches a biased draw, though every rank is right', async () => {
    const result = await audit(await plant('BiasedDraw'));
    expect(column(result, 'fault')).to.deep.equal(Array(4).fill(undefined));
    expect(result.draws[0].fault).to.match(/^word 0xfff0/);
    expect(result.ok).to.equal(false);
  });

  sweep('catches a swapped pair of paths, though every count is right', async () => {
    const result = await audit(await plant('SwappedPaths'));
    expect(column(result, 'wins')).to.deep.equal(column(result, 'count'));
    expect(result.tickets[0].fault).to.include('is path 40, but gameState says otherwise');
    expect(result.ok).to.equal(false);
  });

  for (const [fault, finding] of [
    ['ReserveReleasedEarly', /reservedProfitDelta is -\d+, not 0$/],
    ['ShortReserve', /^reservedProfitDelta is \d+, not \d+$/],
  ]) {
    sweep(`catches ${fault} as a cap that does not agree`, async () => {
      const result = await audit(await plant(fault));
      expect(column(result, 'capAgrees')).to.deep.equal(Array(4).fill(false));
      expect(result.tickets[0].fault).to.match(finding);
    });
  }

  sweep('counts a revert as a fault of the facet, not of the node', async () => {
    expect((await audit(await plant('RevertsOnOnePath'))).tickets[0].fault).to.include(
      'path 9, but onRandomness reverts',
    );
  });

  it('refuses an address with no contract', async () => {
    await expect(audit(hre.ethers.ZeroAddress)).to.be.rejectedWith(NoContractError);
    expect(await auditByCli(hre.ethers.ZeroAddress)).to.deep.equal({ stdout: '', status: 2 });
  });
});
