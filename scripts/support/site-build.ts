import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** Builds the site afresh under build/, leaving dist/ alone, and returns its folder. */
export async function buildSite(mode: 'production' | 'gallery'): Promise<string> {
  const outDir = fileURLToPath(new URL(`../../build/site-${mode}`, import.meta.url));
  const configFile = fileURLToPath(new URL('../../vite.config.ts', import.meta.url));
  await build({ configFile, mode, logLevel: 'warn', build: { outDir } });
  return outDir;
}

/** Builds the site as it was at an earlier commit, with today's packages, and returns its folder. */
export async function buildSiteAt(commit: string): Promise<string> {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const copy = join(root, 'build', commit);
  mkdirSync(copy, { recursive: true });
  const archive = join(copy, 'source.tar');
  execFileSync('git', ['archive', '--output', archive, commit, 'src', 'vite.config.ts'], { cwd: root });
  execFileSync('tar', ['-xf', archive], { cwd: copy });
  await build({ configFile: join(copy, 'vite.config.ts'), logLevel: 'warn' });
  return join(copy, 'dist/site');
}
