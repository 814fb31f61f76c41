// Writes the folder that is submitted to the casino: Replay alone, as source and as a build.
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { generatedFiles, REPLACEMENTS } from './submission/files.ts';
import { review } from './submission/review.ts';
import { collectSources } from './submission/sources.ts';
import { runScript, scriptCommand } from './support/command.ts';

const FOLDER = 'build/submission';
const ENTRIES = [
  'contracts/Replay.sol',
  'src/web/index.html',
  'src/web/verify/index.html',
  'vite.config.ts',
  // vite.config.ts puts this in the place of React's own, so no file imports it by name.
  'src/web/ui/shell/jsx-runtime.ts',
];
const COPIED = ['src/web/public', 'LICENSE', 'vercel.json', 'package-lock.json'];

async function writeSubmission(): Promise<void> {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const path of COPIED) cpSync(path, join(FOLDER, path), { recursive: true });
  const sources = collectSources(ENTRIES, REPLACEMENTS);
  for (const [path, text] of [...sources, ...Object.entries(generatedFiles([...sources.values()].join('')))]) {
    mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
    writeFileSync(join(FOLDER, path), text);
  }
  // This drops from the project's lock file every package that the folder does not need, and keeps the versions.
  execSync('npm install --package-lock-only --offline --no-audit --no-fund', { cwd: FOLDER, stdio: 'pipe' });
  await build({ configFile: join(FOLDER, 'vite.config.ts'), logLevel: 'warn' });

  const findings = review(FOLDER);
  if (findings.length > 0) throw new Error(`The casino's review would refuse ${FOLDER}:\n${findings.join('\n')}`);
  console.log(`Wrote ${FOLDER}, with ${sources.size} source files and their build. The scan found nothing.`);
}

await runScript(scriptCommand('submission', `Writes ${FOLDER}.`).action(writeSubmission));
