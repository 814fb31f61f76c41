import type { Estimate } from '../../src/studies/sample.ts';

interface Line {
  readonly name: string;
  readonly points: readonly { readonly x: number; readonly y: Estimate }[];
}

export interface LineChart {
  readonly title: string;
  readonly xTitle: string;
  readonly xTicks: readonly (readonly [x: number, label: string])[];
  readonly yStep: number;
  readonly lines: readonly Line[];
}

const INKS = ['#ffa51e', '#3dff6e', '#ff8a80', '#f3e3c3'];
const DASHES = ['none', '9 4', '2 4', '10 3 2 3'];
const [LEFT, RIGHT, TOP, BOTTOM] = [50, 730, 80, 370];

/** An SVG chart of means, each line in a band that is its 95% interval. */
export function drawLineChart({ title, xTitle, xTicks, yStep, lines }: LineChart): string {
  const points = lines.flatMap((line) => line.points);
  const [first, last] = [Math.min(...points.map(({ x }) => x)), Math.max(...points.map(({ x }) => x))];
  const least = Math.floor(Math.min(0, ...points.map(({ y }) => y.low)) / yStep) * yStep;
  const most = Math.ceil(Math.max(...points.map(({ y }) => y.high)) / yStep) * yStep;
  const across = (x: number) => Math.round(LEFT + ((RIGHT - LEFT) * (x - first)) / (last - first));
  const down = (y: number) => Math.round(BOTTOM - ((BOTTOM - TOP) * (y - least)) / (most - least));
  const trace = (line: Line, part: keyof Estimate) => line.points.map(({ x, y }) => `${across(x)},${down(y[part])}`);
  const text = (x: number, y: number, words: string | number, anchor = 'middle', ink = '#b9a98c') =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${ink}">${words}</text>`;

  const levels = Array.from({ length: (most - least) / yStep + 1 }, (_, step) => least + step * yStep);
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 430" font-family="monospace" font-size="12" role="img">',
    `<title>${title}</title>`,
    '<rect width="760" height="430" rx="12" fill="#05060b"/>',
    text(LEFT, 28, title, 'start', INKS[0]),
    ...levels.map(
      (y) => `<path d="M${LEFT} ${down(y)}H${RIGHT}" stroke="#2a2118"/>${text(LEFT - 8, down(y) + 4, y, 'end')}`,
    ),
    ...xTicks.map(([x, label]) => text(across(x), BOTTOM + 20, label)),
    text((LEFT + RIGHT) / 2, BOTTOM + 44, xTitle),
    ...lines.flatMap((line, index) => {
      const stroke = `fill="none" stroke="${INKS[index]}" stroke-width="2" stroke-dasharray="${DASHES[index]}"`;
      const band = [...trace(line, 'low'), ...trace(line, 'high').reverse()];
      const key = LEFT + 170 * index;
      return [
        `<polygon points="${band.join(' ')}" fill="${INKS[index]}" opacity="0.14"/>`,
        `<polyline points="${trace(line, 'mean').join(' ')}" ${stroke}/>`,
        `<path d="M${key} 52h24" ${stroke}/>${text(key + 30, 56, line.name, 'start', INKS[index])}`,
      ];
    }),
    '</svg>\n',
  ].join('\n');
}
