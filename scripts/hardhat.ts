// Runs Hardhat under tsx, which lets Node 20 load the ESM tests.
import { createRequire } from 'node:module';

// Stops Hardhat's telemetry prompt, banner and version check.
process.env.CI = 'true';
createRequire(import.meta.url)('hardhat/internal/cli/cli.js');
