/** Reports the height of the page now, on load and on every resize, at most once a frame. */
export function watchHeight(view: Window & typeof globalThis, report: (height: number) => void): void {
  const elements = [view.document.body, view.document.documentElement];
  let scheduled = false;
  const schedule = () => {
    if (scheduled) return;
    scheduled = true;
    view.requestAnimationFrame(() => {
      scheduled = false;
      report(Math.ceil(Math.max(...elements.flatMap((element) => [element.scrollHeight, element.offsetHeight]))));
    });
  };
  const observer = new view.ResizeObserver(schedule);
  for (const element of elements) observer.observe(element);
  view.addEventListener('load', schedule);
  schedule();
}
