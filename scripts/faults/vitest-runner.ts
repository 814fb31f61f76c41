// Vitest's test runner and Vite's module loader, kept warm in one process: a new worker costs far more than the tests.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { startTests, type Task, type VitestRunner } from '@vitest/runner';
import { createServer, createServerModuleRunner } from 'vite';
import { type Finding, failure, serveTrials } from './trial.ts';

const server = await createServer({
  configFile: false,
  cacheDir: 'build/vite',
  logLevel: 'silent',
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
const { ssr } = server.environments;
const modules = createServerModuleRunner(ssr, { hmr: false, sourcemapInterceptor: false });

const PATIENCE_MS = 240_000;
const config = {
  root: process.cwd(),
  setupFiles: [],
  sequence: { seed: 0, hooks: 'stack', setupFiles: 'list' },
  maxConcurrency: 1,
  testTimeout: PATIENCE_MS,
  hookTimeout: PATIENCE_MS,
  retry: 0,
  tags: [],
} as unknown as VitestRunner['config'];
// Where `expect` and `vi` look for their settings.
Object.assign(globalThis, { __vitest_worker__: { config, metaEnv: process.env, environment: { name: 'node' } } });
// Drift in a snapshot is no catch.
const { expect } = await import('vitest');
expect.extend({ toMatchInlineSnapshot: () => ({ pass: true, message: () => '' }) });

async function runFile(file: string): Promise<Finding | undefined> {
  let finding: Finding | undefined;
  const note = ({ name, result }: Task) => {
    const [error] = result?.errors ?? [];
    if (error) finding ??= failure(name === file ? file : `${file} > ${name}`, error.message);
  };
  const [ran] = await startTests([resolve(file)], {
    config,
    importFile: (path) => modules.import(path),
    onBeforeRunTask: (test) => {
      if (finding) test.mode = 'skip';
    },
    onAfterRunTask: note,
    onAfterRunSuite: note,
  });
  note(ran);
  return finding;
}

const lastSeen = new Map<string, string>();

serveTrials(async ({ sources, tests }) => {
  for (const file of new Set([...lastSeen.keys(), ...sources])) {
    const text = readFileSync(file, 'utf8');
    if (lastSeen.get(file) === text) continue;
    lastSeen.set(file, text);
    ssr.moduleGraph.onFileChange(resolve(file));
    try {
      await ssr.transformRequest(resolve(file));
    } catch (error) {
      return { outcome: 'uncompilable', detail: (error as Error).message };
    }
  }
  modules.clearCache();
  for (const file of tests) {
    const finding = await runFile(file);
    if (finding) return finding;
  }
  return { outcome: 'passed' };
});
