import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const root = join(import.meta.dirname, 'src/web');
const pages = ['.', ...readdirSync(root)].map((folder) => join(root, folder, 'index.html')).filter(existsSync);

/** `--mode gallery` puts the jam's widget in the cabinet's served HTML, where the gallery looks for it. */
const galleryWidget: Plugin = {
  name: 'gallery-widget',
  apply: (_, { mode }) => mode === 'gallery',
  transformIndexHtml: (_, { path }) =>
    path === '/index.html'
      ? [{ tag: 'script', attrs: { async: true, src: 'https://jam.chain.wtf/widget.js' }, injectTo: 'body' }]
      : [],
};

export default defineConfig({
  root,
  appType: 'mpa',
  plugins: [react(), galleryWidget],
  server: { host: '127.0.0.1' },
  build: { outDir: join(import.meta.dirname, 'dist/site'), emptyOutDir: true, rolldownOptions: { input: pages } },
});
