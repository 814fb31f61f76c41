import { parse, visit } from '@solidity-parser/parser';
import type { Site, Span } from './fault.ts';

function spanOf({ range = [0, 0] }: { range?: [number, number] }): Span {
  return { start: range[0], end: range[1] + 1 };
}

export function soliditySites(source: string): Site[] {
  const sites: Site[] = [];
  let within = '';
  visit(parse(source, { range: true }), {
    FunctionDefinition: ({ name }) => {
      within = name ?? 'constructor';
    },
    VariableDeclaration: ({ name, isStateVar }) => {
      if (isStateVar) within = name ?? '';
    },
    BinaryOperation: (node) => {
      const { operator, left, right } = node;
      sites.push({ ...spanOf(node), within, operator, left: spanOf(left), right: spanOf(right), truncates: true });
    },
    FunctionCall: (node) => {
      const { start, end } = spanOf(node.expression);
      const [library, method] = source.slice(start, end).split('.');
      if (library === 'Math') sites.push({ ...spanOf(node), within, method });
    },
  });
  // The parser visits a state variable's value twice.
  return [...new Map(sites.map((site) => [`${site.start} ${site.end}`, site])).values()];
}
