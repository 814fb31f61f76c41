import * as v from 'valibot';
import { formatJbits } from '../cents.ts';
import { MalformedInputError } from '../errors.ts';
import { countSchema, parseWith } from '../schema.ts';
import { type Check, makeReport, type Report } from '../verify/report.ts';
import { kindOf, netOf, type Receipt, receiptSchema } from './receipt.ts';

export const STATEMENT_FORMAT = 'replay-casino/bank-statement';

/** A backup holds a whole bank, for moving it to another browser. */
export const BACKUP_FORMAT = 'replay-casino/stored-bank';

const statementSchema = v.object({
  format: v.literal(STATEMENT_FORMAT),
  version: v.literal(1),
  balance: countSchema,
  receipts: v.array(receiptSchema),
});

/** All of a bank's receipts, oldest first, as they are exported. */
type Statement = v.InferOutput<typeof statementSchema>;

export function makeStatement(receipts: readonly Receipt[], balance: number): Statement {
  return { format: STATEMENT_FORMAT, version: 1, balance, receipts: [...receipts] };
}

export function parseStatement(input: unknown): Statement {
  return parseWith(statementSchema, input, 'bank statement');
}

function* checksOf({ receipts, balance }: Statement): Generator<Check> {
  const each = (name: string, passed: string, faultOf: (receipt: Receipt, index: number) => string | false): Check => {
    for (const [index, receipt] of receipts.entries()) {
      const fault = faultOf(receipt, index);
      if (fault) return { name, ok: false, detail: `Receipt ${index + 1} ${fault}.` };
    }
    return { name, ok: true, detail: passed };
  };

  yield each('Numbers', `${receipts.length} in order, none missing.`, ({ number }, index) => {
    return number !== index + 1 && `is numbered ${number}`;
  });
  const ids = new Set<string>();
  yield each('Ids', 'Each is used once.', ({ id }, index) => ids.add(id).size === index && `repeats the id "${id}"`);
  let sum = 0;
  yield each('Running balance', 'Each balance is the sum of the amounts so far.', (receipt) => {
    sum += receipt.amount;
    return receipt.balance !== sum && `shows ${formatJbits(receipt.balance)}, and the sum is ${formatJbits(sum)}`;
  });
  yield each('Kinds', 'Each kind follows from its source and result.', (receipt) => {
    const kind = kindOf(receipt.source, netOf(receipt));
    return receipt.kind !== kind && `is marked ${receipt.kind}, not ${kind}`;
  });
  const detail = `The receipts sum to ${formatJbits(sum)}, and the balance is ${formatJbits(balance)}.`;
  yield { name: 'Balance', ok: sum === balance, detail };
}

/** Throws the first way in which a bank's receipts fail to add up to its balance. */
export function assertAddsUp(receipts: readonly Receipt[], balance: number): void {
  for (const { ok, detail } of checksOf(makeStatement(receipts, balance))) {
    if (!ok) throw new MalformedInputError(detail);
  }
}

/**
 * Checks that an exported statement adds up. The bank is the player's own, so this shows consistency, not honesty.
 * @throws {MalformedInputError}
 */
export function verifyStatement(input: unknown): Report {
  return makeReport('Bank statement', checksOf(parseStatement(input)));
}
