import { describe, expect, it } from 'vitest';
import { findReceipts } from '../../../../src/web/bank/receipts/search.ts';
import { storeOn } from '../../../support/bank.ts';

describe('search', () => {
  it('finds every word, newest first, across batches', async () => {
    const store = storeOn();
    for (let batch = 0; batch < 45; batch++) {
      const pay = (_, index) => ({
        type: 'pay',
        id: `r${100 * batch + index}`,
        source: 'memory',
        amount: 200,
        note: index ? '' : 'Round number',
      });
      await store.post(...Array.from({ length: 100 }, pay));
    }
    const ids = async (search) => (await findReceipts(store, { upTo: 4501, ...search })).map(({ id }) => id);
    expect(await ids({})).toHaveLength(4501);
    expect(await ids({ limit: 2 })).toEqual(['r4499', 'r4498']);
    expect(await ids({ query: ' NUMBER memory +2.00 2026-01-01', limit: 3 })).toEqual(['r4400', 'r4300', 'r4200']);
    expect(await ids({ query: 'round', after: 4302 })).toEqual(['r4400']);
    expect(await ids({ query: 'opening printed', limit: 26 })).toEqual(['opening']);
    expect(await ids({ query: '.*' })).toEqual([]);
  });
});
