import * as v from 'valibot';
import { parseJson, parseWith } from '../../../sdk/schema.ts';

const text = v.pipe(v.string(), v.nonEmpty());
const flag = v.boolean();

const manifestSchema = v.pipe(
  v.object({
    schemaVersion: v.literal(1),
    apiVersion: v.literal(1),
    gameId: text,
    defaultLocale: text,
    locales: v.record(v.string(), v.object({ name: text, description: v.optional(v.string()) })),
    presentation: v.object({
      mode: v.picklist(['full-iframe', 'embedded']),
      hostPanels: v.object({ openSession: flag, history: flag, status: flag }),
    }),
    capabilities: v.object({
      openSession: v.literal(true),
      submitAction: flag,
      forfeitExpiredSession: flag,
      cancelStuckRandomness: flag,
      resize: flag,
    }),
    assets: v.optional(v.object({ iconUrl: v.optional(v.string()), coverUrl: v.optional(v.string()) })),
  }),
  v.check(({ locales, defaultLocale }) => Object.hasOwn(locales, defaultLocale), 'defaultLocale must be in locales'),
);

export type Manifest = v.InferOutput<typeof manifestSchema>;

/** Checks a manifest as a casino does. Unknown keys are dropped. */
export function parseManifest(input: unknown): Manifest {
  return parseWith(manifestSchema, input, 'manifest');
}

export async function fetchManifest(gameUrl: string): Promise<Manifest> {
  const url = new URL('game.manifest.json', gameUrl);
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} cannot be fetched. It must exist and be served with open CORS.`);
  return parseManifest(parseJson(await response.text(), 'manifest'));
}
