import type { Browser } from '@playwright/test';

/** A served build, and the browser to look at it with. */
export interface Subject {
  readonly url: string;
  readonly browser: Browser;
}

/** One change to a copy of the build, which the gate must then refuse with a message that matches `caught`. */
export interface Fault {
  readonly name: string;
  readonly file: 'page' | 'script' | 'style' | 'manifest';
  plant(text: string): string;
  readonly caught: RegExp;
}

export interface Gate {
  readonly title: string;
  /** Throws if the subject fails. It may return a figure to print. */
  check(subject: Subject): Promise<string>;
  readonly faults: readonly Fault[];
}

export function appending(extra: string): Fault['plant'] {
  return (text) => `${text}\n${extra}`;
}

export function replacing(old: string, replacement: string): Fault['plant'] {
  return (text) => text.replaceAll(old, replacement);
}
