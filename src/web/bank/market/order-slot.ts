import * as v from 'valibot';
import type { Slot } from '../../ui/bank/slot.ts';

const orderSchema = v.object({ side: v.picklist(['long', 'short']), reserved: v.boolean() });

/** The order form's last choices, which it starts from after a reload. */
export type OrderChoices = v.InferOutput<typeof orderSchema>;

export const orderSlot: Slot<OrderChoices> = {
  name: 'market-order',
  version: 1,
  schema: orderSchema,
  initial: { side: 'long', reserved: false },
};
