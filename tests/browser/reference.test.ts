import { readdirSync, readFileSync } from 'node:fs';
import { OPERATIONS } from '@inocula/sdk/internal';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import operations from '../../.generated/data/operations.json' with { type: 'json' };
import languages from '../../examples/languages.json' with { type: 'json' };
import { chromiumPath, DESKTOP, launchBrowser, PHONE, visit } from '../support/browser.ts';
import { axeFindings, recordScripts } from '../support/page-audit.ts';
import { serveStatic } from '../support/static-server.ts';

const HIGHLIGHTER = 'insertBefore:function';

it('keeps the contract, Redoc and the highlighter out of what every page loads', () => {
  const main = readdirSync('build/assets/js').find((name) => /^main\.\w+\.js$/.test(name));
  const script = readFileSync(`build/assets/js/${main}`, 'utf8');
  for (const mark of ['x-rate-limit', 'redoc-wrap', HIGHLIGHTER]) expect(script.includes(mark), mark).toBe(false);
});

describe.skipIf(!chromiumPath)('the API reference', () => {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serveStatic>>;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serveStatic()]);
  });
  afterAll(async () => {
    await browser.close();
    site.close();
  });

  async function open(path, options = {}) {
    const page = await browser.newPage({ viewport: DESKTOP, ...options });
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(site.url) || faults.push(request.url()));
    await visit(page, site.url + path);
    if (path.startsWith('/api-reference')) await page.locator('[id="operation/getPdfReport"]').waitFor();
    return { page, faults };
  }

  it.each([
    ['light', DESKTOP],
    ['dark', PHONE],
  ])('is clean in %s, with no outside request', async (colorScheme, viewport) => {
    const { page, faults } = await open('/api-reference', { colorScheme, viewport });
    await page.getByRole('tab', { name: '401' }).first().click();
    await page.getByRole('button', { name: /^400 / }).click();
    expect(await axeFindings(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    expect(faults).toEqual([]);
    await page.close();
  });

  it('opens at an operation, and links each one to the explorer', async () => {
    const { page } = await open('/api-reference#tag/Reports/operation/getReport');
    const links = page.getByRole('link', { name: 'Open in the explorer' });
    await expect.poll(() => page.locator('.reference-menu [aria-current]').textContent()).toContain('as JSON');
    expect(await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')))).toEqual(
      Object.keys(OPERATIONS).map((id) => `/explorer?operation=${id}`),
    );
    await page.locator('.reference-menu').getByText('Submit a result').click();
    await expect.poll(() => page.locator('.reference-menu [aria-current]').textContent()).toContain('Submit');
    const { y } = await page.getByRole('heading', { name: 'Submit a result' }).boundingBox();
    expect(y).toBeGreaterThan(64);
    expect(y).toBeLessThan(130);
    await links.nth(2).click();
    await page.getByRole('radio', { name: 'Status', checked: true }).waitFor();
    await page.close();
  });

  it.each([PHONE, DESKTOP])('lands on the last operation at $width px, by address and by menu', async (viewport) => {
    const { anchor, summary } = operations.getPdfReport;
    for (const hash of [`#${anchor}`, '']) {
      const { page } = await open(`/api-reference${hash}`, { viewport });
      if (!hash) await page.locator('.reference-menu').getByText(summary).click();
      const heading = page.locator('.api-content').getByRole('heading', { name: summary });
      await expect.poll(async () => (await heading.boundingBox()).y).toSatisfy((y) => y > 56 && y < 140);
      await page.close();
    }
  });

  it('shows each operation in the six example clients', async () => {
    const { page } = await open('/api-reference');
    const submit = page.locator('[id="operation/submitData"]');
    for (const { id, label, client } of languages) {
      await submit.getByRole('tab', { name: label, exact: true }).click();
      expect(await page.getByRole('tab', { name: label, exact: true }).count()).toBe(Object.keys(OPERATIONS).length);
      await submit.locator('pre .token.keyword').first().waitFor();
      const [, link, ...code] = (await submit.locator('pre').textContent()).split('\n');
      expect(link).toContain(`/examples/${id}/${client}`);
      expect(code.join('\n')).toMatch(/\/submit-data.*X-Vendor-Signature/s);
      for (const line of code) expect(readFileSync(`examples/${id}/${client}`, 'utf8')).toContain(line);
    }
    await page.close();
  });

  it('shares the choice of language with the guides, without moving the page', async () => {
    const { page } = await open('/api-reference');
    const selected = (name) => page.getByRole('tab', { name, exact: true, selected: true });
    const rust = page.locator('[id="operation/getReport"]').getByRole('tab', { name: 'Rust' });
    await rust.scrollIntoViewIfNeeded();
    const { y } = await rust.boundingBox();
    await rust.click();
    await expect.poll(() => selected('Rust').count()).toBe(Object.keys(OPERATIONS).length);
    expect(Math.abs((await rust.boundingBox()).y - y)).toBeLessThan(2);
    expect(await rust.evaluate((tab) => tab === document.activeElement)).toBe(true);

    await visit(page, `${site.url}/vendor-documentation`);
    await selected('Rust').first().waitFor();
    await page.getByRole('tab', { name: 'Go', exact: true }).first().click();
    await visit(page, `${site.url}/api-reference`);
    await expect.poll(() => selected('Go').count()).toBe(Object.keys(OPERATIONS).length);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.close();
  });

  it('loads the highlighter only for code that the page did not come with', async () => {
    const page = await browser.newPage({ viewport: PHONE });
    const scripts = recordScripts(page);
    const loaded = async () => (await Promise.all(scripts)).some((text) => text.includes(HIGHLIGHTER));
    for (const path of ['/blog/antimicrobial-resistance-3', '/vendor-documentation']) {
      await visit(page, site.url + path);
      await page.waitForLoadState('networkidle');
    }
    const panel = page.getByRole('tabpanel').first();
    expect(await panel.locator('pre.language-python .token.keyword').count()).toBeGreaterThan(0);
    await panel.scrollIntoViewIfNeeded();
    await panel.getByRole('button', { name: 'Toggle word wrap' }).dispatchEvent('click');
    expect(await panel.locator('pre').evaluate((block) => block.scrollWidth - block.clientWidth)).toBe(0);
    expect(await loaded()).toBe(false);

    await page.getByRole('tab', { name: 'Go', exact: true }).first().click();
    await panel.locator('pre.language-go .token.keyword').first().waitFor();
    expect(await loaded()).toBe(true);
    await page.close();
  });

  it('shows code plain when the highlighter cannot be fetched', async () => {
    const { page } = await open('/vendor-documentation');
    await page.route('**/*.js', (route) => route.abort());
    const refused = page.waitForEvent('requestfailed');
    await page.getByRole('tab', { name: 'Go', exact: true }).first().click();
    await refused;
    await page.getByRole('tab', { name: 'Rust', exact: true }).first().click();
    expect(await page.getByRole('tabpanel').first().locator('pre').innerText()).toContain('fn ');
    await page.close();
  });

  it('leaves the guides their highlighting', async () => {
    const { page, faults } = await open('/vendor-documentation');
    for (const [tab, language] of [
      ['Java', 'java'],
      ['C#', 'csharp'],
      ['Rust', 'rust'],
    ]) {
      await page.getByRole('tab', { name: tab, exact: true }).first().click();
      await page.locator(`pre.language-${language} .token.keyword`).first().waitFor();
    }
    expect(faults).toEqual([]);
    await page.close();
  });
});
