import { describe, expect, it } from 'vitest';
import { runCli, toJsonLines } from '../../support/cli.ts';
import { readVectors } from '../../support/vectors.ts';

const vectors = readVectors('settle');
const records = vectors.map(({ record }) => record);

describe('settle', () => {
  it('prints the result of every vector', () => {
    const { status, json } = runCli(['settle'], toJsonLines(records));
    expect(json()).toMatchObject(vectors.map(({ result }) => result));
    expect(status).toBe(0);
  });

  it.each(['utf8', 'utf16le'])('reads a pretty-printed array saved as %s with a byte-order mark', (encoding) => {
    const text = `\ufeff${JSON.stringify(records.slice(0, 2), null, 2).replaceAll('\n', '\r\n')}`;
    expect(runCli(['settle'], Buffer.from(text, encoding)).json()).toMatchObject([
      vectors[0].result,
      vectors[1].result,
    ]);
  });

  it('reports a refused record in its place, runs the rest and exits 1', () => {
    const { status, json } = runCli(
      ['settle'],
      toJsonLines([{ ...records[0], board: '9-4', ticket: 'four-down' }, records[1]]),
    );
    expect(json()).toEqual([
      { error: 'Line 1: four-down is not sold on 9-4: it wins on 1 of 715 paths, under 1%.' },
      expect.objectContaining(vectors[1].result),
    ]);
    expect(status).toBe(1);
  });

  it('says so when there are no records', () => {
    expect(runCli(['settle'], '\n')).toMatchObject({ status: 0, stdout: '', stderr: 'The input holds no records.\n' });
  });

  it('exits 2 for a file that cannot be read', () => {
    expect(runCli(['settle', 'missing.jsonl'])).toMatchObject({
      status: 2,
      stderr: 'error: Cannot read missing.jsonl: there is no such file.\n',
    });
  });
});

describe('ticket', () => {
  const tickets = readVectors('ticket');

  it('prints the result of every vector, or the count of a ticket that is not sold', () => {
    const { status, json } = runCli(['ticket'], toJsonLines(tickets.map(({ record }) => record)));
    const refusal = ({ count, paths }) => ({ error: expect.stringContaining(`it wins on ${count} of ${paths} paths`) });
    expect(json()).toEqual(tickets.map(({ result, unsold }) => result ?? refusal(unsold)));
    expect(status).toBe(1);
  });

  it('reads one pretty-printed record saved as UTF-16, with its hex in capitals', () => {
    const { record, result } = tickets[1];
    const text = JSON.stringify(record, null, 2).replace(/0x\w+/g, (hex) => hex.toUpperCase());
    const { status, json } = runCli(['ticket'], Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
    expect([status, json()]).toEqual([0, [result]]);
  });
});

describe('paytable', () => {
  it('prints 25 priced rows', () => {
    const { stdout } = runCli(['paytable']);
    expect(stdout.match(/\dx$/gm)).toHaveLength(25);
    expect(stdout).toMatch(/^8-5 +four-down +13 +1287 +96\.03x$/m);
  });

  it('prints JSON with exact prices', () => {
    const [tickets] = runCli(['paytable', '--json']).json();
    expect(tickets).toHaveLength(25);
    expect(tickets).toContainEqual({
      board: '8-5',
      ticket: 'three-down',
      id: 4,
      count: 78,
      paths: 1287,
      price: '16.01',
      exactPrice: { numerator: '124839', denominator: '7800' },
    });
  });
});

it.each([
  [['--help'], 0],
  [['deal'], 2],
  [['play', '--port', '70000'], 2],
])('exits from %j with %i', (args, status) => {
  expect(runCli(args).status).toBe(status);
});
