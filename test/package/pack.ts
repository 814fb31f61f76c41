import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installInEmptyFolder, run } from './support.ts';

/** Packs the package and installs the tarball once, for all the tests of this folder. */
export default function pack({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'replay-package-'));
  run('.', 'npm', ['pack', '--silent', '--pack-destination', scratch]);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  const folder = installInEmptyFolder(join(scratch, 'tarball'), tarball);
  provide('packed', { scratch, tarball, folder, installed: join(folder, 'node_modules/replay-casino') });
  return () => rmSync(scratch, { recursive: true });
}
