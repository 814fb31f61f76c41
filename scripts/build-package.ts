// Compiles what package.json exports, and all that those files import, from src into dist.
import { chmodSync, rmSync } from 'node:fs';
import ts from 'typescript';
import manifest from '../package.json' with { type: 'json' };

const modules = Object.values(manifest.exports).flatMap((target) =>
  typeof target === 'string' ? [] : [target.default],
);
const bins = Object.values(manifest.bin);
const sources = [...modules, ...bins].map((file) => file.replace('dist/', 'src/').replace(/\.js$/, '.ts'));

const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, '.');
const emit = {
  noEmit: false,
  incremental: false,
  tsBuildInfoFile: undefined,
  declaration: true,
  rootDir: 'src',
  outDir: 'dist',
};

rmSync('dist', { recursive: true, force: true });
// "npm run typecheck" checks the types, so the build need not.
const { diagnostics, emitSkipped } = ts
  .createProgram(sources, { ...options, ...emit, noCheck: true, types: ['node'] })
  .emit();
if (emitSkipped)
  throw new Error(diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')).join('\n'));
for (const bin of bins) chmodSync(bin, 0o755);
