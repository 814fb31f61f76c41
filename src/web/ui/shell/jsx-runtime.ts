import { createElement, type ElementType, Fragment, type Key, type ReactNode } from 'react';

/*
 * The build compiles JSX against this module in place of React's own, to keep a translated page alive.
 *
 * "Translate this page" swaps text nodes for elements of its own. React goes on writing to the nodes that it made, so
 * amounts freeze, and it throws when it removes one. Text that is an element's only child is safe, because React
 * replaces that element's whole content. So each run of text is joined into one string and given an element to itself.
 */

export { Fragment };

type Props = { children?: ReactNode } & Record<string, unknown>;

const NO_BOX = { display: 'contents' };

const isText = (child: ReactNode) => typeof child === 'string' || typeof child === 'number';
const isTextOrNothing = (child: ReactNode) => isText(child) || child == null || typeof child === 'boolean';
const joinText = (children: ReactNode[]) => children.filter(isText).join('');

/** Every element keeps its index, which is how React knows it from one render to the next. */
function wrapText(children: ReactNode[]): ReactNode[] {
  return children.map((child, index) => {
    if (Array.isArray(child)) return wrapText(child);
    if (!isTextOrNothing(child)) return child;
    if (index > 0 && isTextOrNothing(children[index - 1])) return null;
    const end = children.findIndex((later, at) => at > index && !isTextOrNothing(later));
    const text = joinText(children.slice(index, end < 0 ? undefined : end));
    return text ? createElement('text-run', { key: `text ${index}`, style: NO_BOX }, text) : null;
  });
}

export function jsxDEV(type: ElementType, { children, ...props }: Props, key?: Key, several = false) {
  const list = several ? (children as ReactNode[]) : [children];
  const create = (...content: ReactNode[]) =>
    createElement(type, key === undefined ? props : { ...props, key }, ...content);
  if (children === undefined) return create();
  if (type !== Fragment && typeof type !== 'string') return create(...list);
  const flat = several || !Array.isArray(children) ? list : children;
  return type !== Fragment && flat.every(isTextOrNothing) ? create(joinText(flat)) : create(...wrapText(list));
}

export const jsx = (type: ElementType, props: Props, key?: Key) => jsxDEV(type, props, key);
export const jsxs = (type: ElementType, props: Props, key?: Key) => jsxDEV(type, props, key, true);
