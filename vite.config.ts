import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const root = join(import.meta.dirname, 'src/web');
const pages = ['.', ...readdirSync(root)].map((folder) => join(root, folder, 'index.html')).filter(existsSync);

export default defineConfig({
  root,
  appType: 'mpa',
  plugins: [react()],
  server: { host: '127.0.0.1' },
  build: { outDir: join(import.meta.dirname, 'dist/site'), emptyOutDir: true, rolldownOptions: { input: pages } },
});
