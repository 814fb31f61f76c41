import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { NO_SERVICE, serveSite } from '../../src/server/site.ts';
import type { Fault, Gate } from './gate.ts';

/** What the gate says of a build: its figure if it passes, or why it fails. */
async function judge(gate: Gate, folder: string, browser: Browser) {
  const site = await serveSite({ port: 0, folder, config: NO_SERVICE });
  try {
    return { passed: true, said: await gate.check({ url: site.url, browser }) };
  } catch (error) {
    return { passed: false, said: (error as Error).message.split('\n')[0] };
  } finally {
    await site.stop();
  }
}

function plant({ file, plant }: Fault, folder: string): void {
  const html = readFileSync(join(folder, 'index.html'), 'utf8');
  const script = String(/\/assets\/[^"]+\.js/.exec(html));
  const path = join(folder, { page: 'index.html', style: 'index.html', manifest: 'game.manifest.json', script }[file]);
  const text = readFileSync(path, 'utf8');
  writeFileSync(path, file === 'style' ? text.replace(/(?<=<style>).*(?=<\/style>)/s, plant) : plant(text));
}

/** Runs a gate on the build and then on a copy with each of its faults. True if it passes one and catches the rest. */
export async function runGate(label: string, gate: Gate, folder: string, browser: Browser): Promise<boolean> {
  const { passed, said } = await judge(gate, folder, browser);
  console.log(`${passed ? 'ok  ' : 'FAIL'} ${label}. ${gate.title} (${said})`);
  let sound = passed;
  for (const fault of passed ? gate.faults : []) {
    const copy = mkdtempSync(join(tmpdir(), 'replay-gate-'));
    cpSync(folder, copy, { recursive: true });
    plant(fault, copy);
    const faulty = await judge(gate, copy, browser);
    rmSync(copy, { recursive: true });
    const caught = !faulty.passed && fault.caught.test(faulty.said);
    console.log(`       ${caught ? 'catches' : 'MISSES'} ${fault.name}: ${faulty.said}`);
    sound &&= caught;
  }
  return sound;
}
