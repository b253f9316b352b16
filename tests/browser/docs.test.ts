import { readFileSync } from 'node:fs';
import { createSandbox } from '@inocula/sandbox';
import { ERROR_CODES, OPERATIONS } from '@inocula/sdk/internal';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import languages from '../../examples/languages.json' with { type: 'json' };
import { chromiumPath, DESKTOP, launchBrowser, PHONE, visit } from '../support/browser.ts';
import { serveStatic } from '../support/static-server.ts';

describe.skipIf(!chromiumPath)('the docs in a browser', () => {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serveStatic>>;

  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serveStatic()]);
  });

  afterAll(async () => {
    await browser.close();
    site.close();
  });

  async function open(route, viewport = DESKTOP) {
    const page = await browser.newPage({ viewport });
    onTestFinished(() => page.close());
    await visit(page, site.url + route);
    return page;
  }

  /** Whether the element is on screen and not under the top bar. */
  const isInSight = (locator) =>
    locator.evaluate((element) => {
      const { x, y, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + 4, y + height / 2));
    });

  const chooseLanguage = (page, name) => page.getByRole('tab', { name, exact: true }).last().click();

  test.for([PHONE, DESKTOP])(
    "a doc_url lands on its error at $width px, though the remembered language changes the page's height",
    async (viewport) => {
      const sandbox = createSandbox({ docsUrl: site.url });
      const { doc_url } = await (await sandbox.fetch(`http://localhost/api/v1${OPERATIONS.ping.path}`)).json();
      const page = await open('/docs/signing', viewport);
      await chooseLanguage(page, 'C#');
      await visit(page, doc_url);
      await page.getByRole('tab', { name: 'C#', selected: true }).first().waitFor();
      await expect.poll(() => isInSight(page.locator('h3', { hasText: 'INVALID_API_KEY' }))).toBe(true);
    },
  );

  test.for([PHONE, DESKTOP])('code that is not laid out yet has its real height at $width px', async (viewport) => {
    const page = await open('/vendor-documentation', viewport);
    const heights = () => page.locator('pre').evaluateAll((all) => all.map((block) => block.offsetHeight));
    const before = await heights();
    await page.addStyleTag({ content: 'pre { content-visibility: visible !important }' });
    const errors = (await heights()).map((height, index) => Math.abs(height - before[index]));
    expect(errors.length).toBeGreaterThan(5);
    expect(Math.max(...errors)).toBeLessThanOrEqual(2);
  });

  test('each error code is at the anchor that its doc_url names', async () => {
    const page = await open('/vendor-documentation');
    for (const code of Object.keys(ERROR_CODES)) {
      await page.goto(`${site.url}/vendor-documentation/#error-${code.toLowerCase().replaceAll('_', '-')}`);
      await expect.poll(() => isInSight(page.locator('h3', { hasText: code })), { message: code }).toBe(true);
    }
  });

  test("the text keeps its width while hydration rewrites the root's classes", async () => {
    const page = await open('/vendor-documentation');
    const before = await page.locator('article').boundingBox();
    await page.evaluate(() => document.documentElement.removeAttribute('class'));
    expect((await page.locator('article').boundingBox()).width).toBe(before.width);
  });

  test('the tabs show and serve the very files that are tested', async () => {
    const page = await open('/vendor-integration');
    const panel = page.getByRole('tabpanel').last();
    for (const { id, label, files, client } of languages) {
      await chooseLanguage(page, label);
      const lines = readFileSync(`examples/${id}/${client}`, 'utf8').split('\n');
      const code = lines.filter((line) => line && !/(#|\/\/) (end)?region/.test(line));
      const shown = () => panel.locator('pre').last().locator('.token-line').allTextContents();
      await expect.poll(async () => (await shown()).filter((line) => line.trim())).toEqual(code);
      await panel.locator('pre').last().locator('.token.keyword').first().waitFor();
      for (const file of files) {
        const href = await panel.getByRole('link', { name: file }).getAttribute('href');
        expect(await (await fetch(site.url + href)).text()).toBe(readFileSync(`examples/${id}/${file}`, 'utf8'));
      }
    }
  });

  test('the chosen language holds in every tab group and on the next page', async () => {
    const page = await open('/vendor-integration');
    const selected = async () => new Set(await page.getByRole('tab', { selected: true }).allTextContents());
    await chooseLanguage(page, 'Go');
    await expect.poll(selected).toEqual(new Set(['Go']));
    await visit(page, `${site.url}/vendor-documentation`);
    await expect.poll(selected).toEqual(new Set(['Go']));
  });

  test("the integration guide's contents stay in sight far down the page", async () => {
    const page = await open('/vendor-integration#step-5');
    await expect.poll(() => isInSight(page.locator('h2#step-5'))).toBe(true);
    expect(await isInSight(page.locator('.theme-doc-toc-desktop').getByText('Prerequisites'))).toBe(true);
  });

  test('the go-live checklist remembers what is ticked, and what is unticked again', async () => {
    const page = await open('/vendor-integration');
    const boxes = page.getByRole('checkbox');
    for (const place of [0, 2, 3, 3]) await boxes.nth(place).click();
    await visit(page, page.url());
    const ticks = () => boxes.evaluateAll((all) => all.slice(0, 4).map(({ checked }) => checked));
    await expect.poll(ticks).toEqual([true, false, true, false]);
  });
});
