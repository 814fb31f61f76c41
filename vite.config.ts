import { existsSync, readdirSync } from 'node:fs';
import type { Server } from 'node:http';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, createServer, defineConfig, type InlineConfig, type Plugin } from 'vite';

const root = join(import.meta.dirname, 'src/web');

/** The gallery's script can read all that its origin stores, so that build has no page that keeps a bank or a seat. */
const pagesFor = (mode: string) =>
  (mode === 'gallery' ? ['verify'] : readdirSync(root))
    .map((folder) => join(root, folder, 'index.html'))
    .filter(existsSync);

/** `--mode gallery` puts the jam's widget in the cabinet's served HTML, where the gallery looks for it. */
const galleryWidget: Plugin = {
  name: 'gallery-widget',
  apply: (_, { mode }) => mode === 'gallery',
  transformIndexHtml: () => [
    { tag: 'script', attrs: { async: true, src: 'https://jam.chain.wtf/widget.js' }, injectTo: 'body' },
  ],
};

const { SITE_URL, VERCEL_PROJECT_PRODUCTION_URL: vercelHost } = process.env;
const address = SITE_URL || (vercelHost && `https://${vercelHost}`);

/** Sites that show a preview of a link take its picture only from a full address. */
const previewPicture: Plugin = {
  name: 'preview-picture',
  transformIndexHtml: (html) =>
    html.replace(/(?<=property="og:image" content=")[^"]+/, (path) => (address ? new URL(path, address).href : path)),
};

/** The cabinet's few controls run on Preact's implementation of React's API, as React would weigh more than the game. */
const cabinet = (): InlineConfig => ({
  configFile: false,
  root,
  plugins: [galleryWidget, previewPicture],
  resolve: { alias: { react: 'preact/compat', 'react-dom': 'preact/compat' } },
});

/** The cabinet is served and built apart, since a module shared with the other pages would be bound to React. */
const cabinetApart: Plugin = {
  name: 'cabinet-apart',
  async configureServer({ config: { mode, logLevel, cacheDir }, httpServer, middlewares }) {
    const base = '/@cabinet/';
    const server = await createServer({
      ...{ ...cabinet(), mode, logLevel, base, cacheDir: `${cacheDir}-cabinet` },
      optimizeDeps: { entries: 'index.html' },
      server: { middlewareMode: true, hmr: { server: httpServer as Server } },
    });
    httpServer?.once('close', () => server.close());
    middlewares.use((request, response, next) => {
      request.url = request.url?.replace(/^\/(index\.html)?(?=\?|$)/, base);
      if (!request.url?.startsWith(base)) return next();
      // Vite leaves the page's relative script without its base if the address was first a bare slash.
      request.originalUrl = request.url;
      server.middlewares(request, response, next);
    });
  },
  async writeBundle() {
    const { mode, base, logLevel, build: options } = this.environment.getTopLevelConfig();
    await build({
      ...{ ...cabinet(), mode, base, logLevel },
      build: {
        ...{ outDir: options.outDir, emptyOutDir: false, copyPublicDir: false, modulePreload: false },
        // Has V8 compile the whole script off the main thread while it downloads.
        rolldownOptions: { output: { postBanner: '//# allFunctionsCalledOnLoad' } },
      },
    });
  },
};

export default defineConfig(({ mode }) => ({
  root,
  appType: 'mpa',
  plugins: [react(), cabinetApart],
  resolve: { alias: [{ find: /^react\/jsx(-dev)?-runtime$/, replacement: join(root, 'ui/shell/jsx-runtime.ts') }] },
  // The verifier's worker loads viem on demand, which only a module can do.
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
  build: {
    outDir: join(import.meta.dirname, 'dist/site'),
    emptyOutDir: true,
    rolldownOptions: { input: pagesFor(mode) },
  },
}));
