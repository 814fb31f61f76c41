import { defineConfig } from 'vitest/config';

// Timeouts only catch hangs: speed is measured by `npm run bench`.
const patience = { testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], ...patience } },
      { test: { name: 'service', include: ['test/service/**/*.test.ts'], ...patience } },
      { test: { name: 'package', include: ['test/package/**/*.test.ts'], testTimeout: 900_000, hookTimeout: 900_000 } },
    ],
    coverage: {
      include: ['src/sdk/**/*.ts', 'src/bridge/**/*.ts', 'src/web/cabinet/{render,sound}/**/*.ts'],
      reporter: [['text', { skipFull: true }]],
      reportsDirectory: 'build/coverage',
      thresholds: { 100: true },
    },
  },
});
