import { useEffect, useRef } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

export const COLORS = { amber: '#ffa51e', green: '#3dff6e', red: '#e8322a', white: '#f3e3c3' };

const AXIS: UPlot.Axis = {
  stroke: '#b9a98c',
  font: '12px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
  grid: { stroke: '#1d1b1a', width: 1 },
  ticks: { show: false },
};

/** What a chart draws. It is read once, so declare it outside the component. */
export interface Plot {
  readonly height: number;
  readonly series: readonly UPlot.Series[];
  readonly x?: UPlot.Scale;
  readonly y?: UPlot.Scale;
  readonly yAxis?: UPlot.Axis;
  readonly legend?: boolean;
}

/** A chart over time, as wide as its container. `data` starts with the times, in milliseconds. */
export function Chart({ label, plot, data }: { label: string; plot: Plot; data: UPlot.AlignedData }) {
  const container = useRef<HTMLDivElement>(null);
  const chart = useRef<UPlot>(null);

  useEffect(() => {
    const element = container.current as HTMLDivElement;
    const { height, series, x = {}, y = {}, yAxis, legend = true } = plot;
    const size = () => ({ width: element.clientWidth, height: Math.min(height, 0.55 * element.clientWidth) });
    const options: UPlot.Options = {
      ...size(),
      ms: 1,
      series: [{ label: 'Time' }, ...series],
      scales: { x, y },
      axes: [
        { ...AXIS, space: 64 },
        { ...AXIS, size: 56, ...yAxis },
      ],
      legend: { show: legend },
      cursor: { show: legend, y: false, drag: { x: false } },
    };
    const drawn = new UPlot(options, undefined, element);
    const resizing = new ResizeObserver(() => {
      if (element.clientWidth !== drawn.width) drawn.setSize(size());
    });
    resizing.observe(element);
    chart.current = drawn;
    return () => {
      resizing.disconnect();
      drawn.destroy();
    };
  }, [plot]);

  useEffect(() => chart.current?.setData(data), [data]);
  return <div ref={container} className="chart" role="img" aria-label={label} />;
}
