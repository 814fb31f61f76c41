import ts from 'typescript';
import type { Site, Span } from './fault.ts';

const OPTIONS: ts.CompilerOptions = {
  lib: ['lib.es2023.d.ts'],
  types: [],
  strict: true,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ES2023,
};

const spanOf = (node: ts.Node): Span => ({ start: node.getStart(), end: node.getEnd() });

/** Gives the sites of each of these files. Types tell a sum from a joining of strings, so every fault compiles. */
export function typescriptSites(files: readonly string[]): (file: string) => Site[] {
  const program = ts.createProgram(files, OPTIONS);
  const checker = program.getTypeChecker();
  const typeOf = (node: ts.Node) => checker.getBaseTypeOfLiteralType(checker.getTypeAtLocation(node)).flags;

  return (file) => {
    const sites: Site[] = [];
    const visit = (node: ts.Node, outer: string): void => {
      const named = ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isVariableDeclaration(node);
      const within = outer || (named ? (node.name?.getText() ?? '') : '');
      if (ts.isBinaryExpression(node)) {
        const operator = node.operatorToken.getText();
        const joinsStrings = operator.startsWith('+') && typeOf(node) & ts.TypeFlags.StringLike;
        const truncates = operator === '/' && Boolean(typeOf(node) & ts.TypeFlags.BigIntLike);
        const operands = { left: spanOf(node.left), right: spanOf(node.right) };
        if (!joinsStrings) sites.push({ ...spanOf(node), within, operator, truncates, ...operands });
      } else if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
        const { expression, name } = node.expression;
        if (expression.getText() === 'Math') sites.push({ ...spanOf(node), within, method: name.text });
      }
      ts.forEachChild(node, (child) => visit(child, within));
    };
    visit(program.getSourceFile(file) as ts.SourceFile, '');
    return sites;
  };
}
