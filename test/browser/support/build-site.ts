import { build } from 'vite';

export default async function buildSite() {
  await build({ configFile: 'vite.config.ts', logLevel: 'warn' });
}
