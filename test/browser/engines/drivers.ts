// Playwright drives only its own builds of Firefox and WebKit. The system's builds are driven through WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

async function start(command, args, options) {
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  await once(child, 'spawn').catch(() => {
    throw new Error(`${command} is not on the PATH. ".ci/run" shows how to install it.`);
  });
  return child;
}

async function drive(command, capabilities, env = {}) {
  const port = await findFreePort('127.0.0.1');
  const server = await start(command, ['--host=127.0.0.1', `--port=${port}`], { env: { ...process.env, ...env } });
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 60_000);
  const driver = WebDriver.createSession(new Executor(new HttpClient(url)), capabilities, () => server.kill());
  await driver.getSession();
  return driver;
}

/** Each starts a browser with an empty profile, and resolves to its driver and a way to stop it. */
export const ENGINES = {
  async Firefox() {
    const driver = await drive('geckodriver', { 'moz:firefoxOptions': { args: ['-headless'] } });
    return { driver, stop: () => driver.quit() };
  },

  async WebKit() {
    // WebKitGTK has no headless mode, so it gets a display of its own.
    const screen = await start('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1000x24', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [display] = await once(screen.stdout, 'data');
    // The C locale is the hardest case: WebKit passes it to pages as their language.
    const env = { LC_ALL: 'C', DISPLAY: `:${String(display).trim()}` };
    const driver = await drive('WebKitWebDriver', {}, env);
    // A driver that is stuck cannot quit, but the browser ends when its display does.
    const giveUp = () => setTimeout(() => screen.kill(), 5000).unref();
    return { driver, stop: () => giveUp() && driver.quit().finally(() => screen.kill()) };
  },
};
