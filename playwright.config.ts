import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/support/chromium.ts';

export default defineConfig({
  testDir: 'test/browser',
  outputDir: 'build/playwright',
  globalSetup: './test/browser/support/build-site.ts',
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { launchOptions: chromiumOptions() },
});
