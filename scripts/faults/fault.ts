/** Offsets into a source text; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What a parser finds: a numeric binary operation, or a call such as `Math.min`. `within` names its function. */
export type Site = Span & { readonly within: string } & (
    | { readonly operator: string; readonly left: Span; readonly right: Span; readonly truncates: boolean }
    | { readonly method: string }
  );

export interface Fault extends Span {
  readonly file: string;
  readonly line: number;
  readonly within: string;
  readonly original: string;
  readonly faulty: string;
}

const SWAPS = new Map(
  ['< <=', '> >=', '+ -', '+= -=', 'floor ceil', 'min max'].flatMap((pair) => {
    const [one, other] = pair.split(' ');
    return [[one, other] as const, [other, one] as const];
  }),
).set('round', 'floor');

/** How a literal operand moves. In a comparison it moves the boundary the way that swapping the operator does not. */
const NUDGES: Record<string, bigint> = { '+': 1n, '-': 1n, '>': 1n, '<=': 1n, '<': -1n, '>=': -1n };

function nudge(operand: string, by: bigint | undefined): string | undefined {
  const [, digits, suffix] = /^(0x[\da-f]+|\d+)(n?)$/i.exec(operand.replaceAll('_', '')) ?? [];
  return digits && by && BigInt(digits) + by >= 0n ? `${BigInt(digits) + by}${suffix}` : undefined;
}

function variantsOf(site: Site, source: string, one: string): string[] {
  const text = ({ start, end }: Span) => source.slice(start, end);
  if ('method' in site) {
    const other = SWAPS.get(site.method);
    return other ? [text(site).replace(site.method, other)] : [];
  }
  const { operator, truncates } = site;
  const [left, right] = [text(site.left), text(site.right)];
  if (operator === '/') return truncates ? [`((${left} + ${right} - ${one}) / ${right})`] : [];
  const swapped = SWAPS.get(operator);
  const movedLeft = operator === '+' || operator === '-' ? nudge(left, 1n) : undefined;
  const movedRight = nudge(right, NUDGES[operator]);
  return [
    swapped && `${left} ${swapped} ${right}`,
    movedLeft && `${movedLeft} ${operator} ${right}`,
    movedRight && `${left} ${operator} ${movedRight}`,
  ].filter((variant) => variant !== undefined);
}

/** Every fault that can be planted at these sites of a file. */
export function faultsAt(file: string, source: string, sites: readonly Site[]): Fault[] {
  return sites.flatMap((site) => {
    const { start, end, within } = site;
    const line = source.slice(0, start).split('\n').length;
    const variants = variantsOf(site, source, file.endsWith('.ts') ? '1n' : '1');
    return variants.map((faulty) => ({ file, line, within, start, end, original: source.slice(start, end), faulty }));
  });
}

export function plant(source: string, { start, end, faulty }: Fault): string {
  return source.slice(0, start) + faulty + source.slice(end);
}

export const oneLine = (code: string) => code.replace(/\s+/g, ' ');
