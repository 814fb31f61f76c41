import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig(base, { testDir: '.', outputDir: '../../build/playwright-kit', globalSetup: undefined });
