import { writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { By } from 'selenium-webdriver';

const PATIENCE = { timeout: 60_000, intervals: [100, 250] };

/** Runs in the page: the first control that can be used and whose label matches. */
function findControl(source) {
  const labelOf = (control) =>
    control.getAttribute('aria-label') ?? (control.labels?.[0] ?? control).textContent.replace(/\s+/g, ' ').trim();
  return [...document.querySelectorAll('button, a, input, textarea, summary')].find(
    (control) => !control.disabled && control.checkVisibility() && new RegExp(source).test(labelOf(control)),
  );
}

/** Runs in the page: keeps every uncaught error from now on. */
function keepErrors() {
  window.uncaught = [];
  addEventListener('error', ({ message }) => window.uncaught.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.uncaught.push(String(reason)));
}

/** What a person can do in a browser that WebDriver drives. Every step waits until it can be done. */
export function visitorIn(driver, site) {
  const find = (label) => driver.executeScript(findControl, label.source);
  const text = (selector = 'body') =>
    driver.executeScript('return document.querySelector(arguments[0])?.textContent ?? ""', selector);
  const use = (label, action) =>
    expect(async () => {
      const control = await find(label);
      if (!control) throw new Error(`No control is named ${label}. The page says: ${await text()}`);
      await driver.executeScript('arguments[0].scrollIntoView({ block: "center" })', control);
      await action(control);
    }).toPass(PATIENCE);

  return {
    find,
    async open(path) {
      await driver.get('about:blank');
      await driver.get(new URL(path, site).href);
      await driver.executeScript(keepErrors);
    },
    press: (label) => use(label, (control) => control.click()),
    type: (label, words) => use(label, (field) => field.clear().then(() => field.sendKeys(words))),
    key: (key) => driver.actions().sendKeys(key).perform(),
    chooseFile: (path) => driver.findElement(By.css('input[type=file]')).sendKeys(path),
    sees: (pattern, selector) => expect.poll(() => text(selector), PATIENCE).toMatch(pattern),
    /** Presses the first of `moves` that is offered, again and again, until `isOver`. */
    playUntil: (isOver, moves) =>
      expect(async () => {
        if (await isOver()) return;
        await (await find(moves))?.click();
        throw new Error('The round is not over yet.');
      }).toPass(PATIENCE),
    /** Checks that the page fits its window and threw nothing, and keeps a picture of it. */
    async leave(name) {
      const overflow = 'return document.documentElement.scrollWidth - document.documentElement.clientWidth';
      expect(await driver.executeScript(overflow), `${name} is wider than its window`).toBe(0);
      expect(await driver.executeScript('return window.uncaught'), `errors in ${name}`).toEqual([]);
      await writeFile(test.info().outputPath(`${name}.png`), await driver.takeScreenshot(), 'base64');
    },
  };
}
