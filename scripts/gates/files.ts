import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { loadedAssets } from './assets.ts';
import { appending, type Gate } from './gate.ts';

const GRADIENT = /create(Linear|Radial|Conic)Gradient|(linear|radial|conic)-gradient\(|<(linear|radial)Gradient/g;

export const oneGradient: Gate = {
  title: 'The build has exactly one gradient',
  async check(subject) {
    const assets = await loadedAssets(subject);
    const gradients = assets.flatMap(({ body }) => body.toString().match(GRADIENT) ?? []);
    assert.equal(gradients.length, 1, `there are ${gradients.length} gradients: ${gradients.join(', ')}`);
    return `in ${assets.length} files`;
  },
  faults: [
    {
      name: 'a vignette',
      file: 'style',
      plant: appending('body{background:radial-gradient(#111,#000)}'),
      caught: /2 gradients/,
    },
  ],
};

export const noMedia: Gate = {
  title: 'It loads no audio, font or image file but its icon',
  async check(subject) {
    const assets = await loadedAssets(subject);
    for (const { path, kind, body } of assets) {
      assert.ok(['document', 'script', 'icon'].includes(kind), `it loads the ${kind} ${path}`);
      assert.ok(!/data:(image|audio|font)\//.test(body.toString()), `${path} has a media file inlined`);
    }
    return assets.map(({ kind }) => kind).join(', ');
  },
  faults: [
    { name: 'a logo', file: 'page', plant: appending('<img src="/logo.png" alt="">'), caught: /image \/logo.png/ },
    {
      name: 'an inlined font',
      file: 'style',
      plant: appending('@font-face{font-family:x;src:url(data:font/woff2;base64,AA==)}'),
      caught: /inlined/,
    },
  ],
};

const BUDGET_BYTES = 100_000;

export const budget: Gate = {
  title: 'All the JavaScript of / is at most 100 KB gzipped',
  async check(subject) {
    const scripts = (await loadedAssets(subject)).filter(({ kind }) => kind === 'script');
    const bytes = scripts.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
    assert.ok(bytes <= BUDGET_BYTES, `the scripts come to ${bytes} bytes`);
    return `${bytes} bytes`;
  },
  faults: [
    {
      name: '100 KB more',
      file: 'script',
      plant: appending(`// ${randomBytes(BUDGET_BYTES).toString('hex')}`),
      caught: /scripts come to/,
    },
  ],
};
