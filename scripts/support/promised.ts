// What a built package promises to other programs, as a sorted list of lines. A later release may only add lines.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import type { Abi, AbiParameter } from 'viem';

interface Manifest {
  readonly bin: Record<string, string>;
  readonly exports: Record<string, string | { types: string; default: string }>;
}

const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' });

/** Each exported name, each field of an exported type, and each number of arguments that a function accepts. */
function* typeLines(subpath: string, file: string, program: ts.Program): Generator<string> {
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
  for (const exported of checker.getExportsOfModule(module)) {
    const line = `export ${subpath} ${exported.name}`;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    yield line;
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    const isRecord = declared.flags & ts.TypeFlags.Object && !checker.isArrayLikeType(declared);
    for (const { name } of isRecord ? declared.getProperties() : []) if (/^\w+$/.test(name)) yield `${line}.${name}`;
    for (const { parameters } of checker.getTypeOfSymbol(symbol).getCallSignatures()) {
      const isOptional = ({ valueDeclaration }: ts.Symbol) =>
        checker.isOptionalParameter(valueDeclaration as ts.ParameterDeclaration);
      const fewest = parameters.length - parameters.filter(isOptional).length;
      for (let count = fewest; count <= parameters.length; count++) yield `${line} takes ${count}`;
    }
  }
}

/** Each command and flag that the help lists. */
function* commandLines(bin: string, path: string[] = []): Generator<string> {
  const help = execFileSync(process.execPath, [bin, ...path, '--help'], { encoding: 'utf8' });
  const [options, commands = ''] = help.split('\nCommands:');
  const line = ['command', ...path].join(' ');
  yield line;
  for (const [, flag] of options.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)) yield `${line} ${flag}`;
  for (const [, name] of commands.split('\n\n')[0].matchAll(/^ {2}(?!help)([\w-]+)/gm)) {
    yield* commandLines(bin, [...path, name]);
  }
}

/** A function's arguments and results go by position, so their own names are no promise. Those of their fields are. */
function withoutNames(item: Abi[number]): object {
  if (item.type !== 'function') return item;
  const unnamed = (parameters: readonly AbiParameter[]) => parameters.map(({ name, ...rest }) => rest);
  return { ...item, inputs: unnamed(item.inputs), outputs: unnamed(item.outputs) };
}

async function abiLines(file: string): Promise<string[]> {
  const abis: Record<string, Abi> = await import(pathToFileURL(file).href);
  const fields = ['type', 'name', 'inputs', 'outputs', 'components', 'indexed', 'stateMutability'];
  return Object.entries(abis).flatMap(([name, abi]) =>
    abi.map((item) => `abi ${name} ${JSON.stringify(withoutNames(item), fields)}`),
  );
}

export async function promisedBy(packageFolder: string): Promise<string[]> {
  const folder = resolve(packageFolder);
  const { bin, exports }: Manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const modules = Object.entries(exports).flatMap(([subpath, target]) =>
    typeof target === 'string' ? [] : [{ subpath, types: join(folder, target.types) }],
  );
  const options = { module: ts.ModuleKind.NodeNext, strict: true, types: [] };
  const program = ts.createProgram(
    modules.map(({ types }) => types),
    options,
  );
  const sources = filesIn(join(folder, 'contracts')).filter((file) => /^(?!local).*\.sol$/.test(file));
  const routes = filesIn(join(folder, 'dist/site')).filter((file) => /^(?!assets).*\.\w+$/.test(file));
  const lines = [
    ...Object.keys(exports).map((subpath) => `export ${subpath}`),
    ...modules.flatMap(({ subpath, types }) => [...typeLines(subpath, types, program)]),
    ...commandLines(join(folder, bin['replay-casino'])),
    ...(await abiLines(join(folder, 'dist/chain/abi.js'))),
    ...sources.map((file) => `contract ${file}`),
    ...routes.map((file) => `site ${file}`),
  ];
  return [...new Set(lines)].sort();
}
