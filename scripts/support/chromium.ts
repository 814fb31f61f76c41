import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Launch options for `CHROMIUM_PATH`, else a Chromium on the PATH, else Playwright's own. */
export function chromiumOptions(): LaunchOptions {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return { executablePath: process.env.CHROMIUM_PATH ?? onPath, args: ['--disable-quic'] };
}
