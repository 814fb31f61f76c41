// Starting a chain takes longer than most tests do, so the suites share one and run from this file.
import { afterAll, afterEach, beforeAll } from 'vitest';
import { casino } from './support/casino.ts';
import './play.ts';
import './seats.ts';
import './settings.ts';
import './in-flight.ts';
import './outages.ts';
// Last, since it wipes the chain.
import './chains.ts';

beforeAll(() => casino.start());
afterEach(() => casino.tidy());
afterAll(() => casino.stop());
