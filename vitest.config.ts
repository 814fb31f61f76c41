import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

// Timeouts only catch hangs: speed is measured by `npm run bench`.
const patience = { testTimeout: 240_000, hookTimeout: 240_000 };

/** The unit tests alone must cover every line and branch of these. */
const FULLY_COVERED = ['src/sdk/**/*.ts', 'src/bridge/**/*.ts', 'src/web/cabinet/{render,sound}/**/*.ts'];

/** Vitest starts with the largest files. The escrow's is the smallest and the slowest, since it only imports its suites. */
class EscrowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isEscrow = ({ moduleId }: TestSpecification) => Number(moduleId.endsWith('service/escrow/escrow.test.ts'));
    return (await super.sort(files)).sort((one, other) => isEscrow(other) - isEscrow(one));
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: EscrowFirst },
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], ...patience } },
      { test: { name: 'service', include: ['test/service/**/*.test.ts'], ...patience } },
      {
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          globalSetup: 'test/package/pack.ts',
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
    coverage: {
      // scripts/check-coverage.ts puts a floor under the last three, from the reports of all the suites.
      include: [...FULLY_COVERED, 'src/{client,protocol,chain}/**/*.ts'],
      reporter: [['text', { skipFull: true }], 'json'],
      reportsDirectory: 'build/coverage/unit',
      thresholds: Object.fromEntries(FULLY_COVERED.map((files) => [files, { 100: true }])),
    },
  },
});
