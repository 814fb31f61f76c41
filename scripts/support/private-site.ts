import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';

/** Builds the site for this process alone, so that "npm run build" cannot pull the files from under a running site. */
export async function buildPrivateSite(): Promise<string> {
  const outDir = mkdtempSync(join(tmpdir(), 'replay-site-'));
  process.once('exit', () => rmSync(outDir, { recursive: true }));
  await build({ configFile: join(import.meta.dirname, '../../vite.config.ts'), logLevel: 'warn', build: { outDir } });
  return outDir;
}
