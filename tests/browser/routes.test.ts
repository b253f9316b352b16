import { readdirSync, readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { chromiumPath, DESKTOP, launchBrowser, PHONE, visit } from '../support/browser.ts';
import {
  axeFindings,
  colorFindings,
  recordScripts,
  sidewaysScroll,
  switchTheme,
  watchForProblems,
} from '../support/page-audit.ts';
import { startSiteServer } from '../support/site-server.ts';

/** Routes that show another route's page, and so stay out of the sitemap. */
const ALIASES = {
  '/features': '/',
  '/how-it-works': '/',
  '/vendor/docs/api-documentation': '/vendor-documentation',
};

const PROMISED_ROUTES = `
  / /about-us /clinical-microbiology /antimicrobial-resistance /treatment-recommendations /complexity-assessment
  /monitoring-plans /interactive-reporting /privacy-policy /terms-and-conditions /faq /contact /report /reports /blog
  /blog/antimicrobial-resistance /blog/antimicrobial-resistance-2 /blog/antimicrobial-resistance-3 /explorer
  /vendor-documentation /vendor-integration /vendor-support /api-reference /docs/quickstart`
  .trim()
  .split(/\s+/);

/** Each large library: a text that only its code holds, and the routes that may load it. */
const HEAVY_CODE = {
  Redoc: { marker: 'redoc-markdown', routes: ['/api-reference'] },
  editor: { marker: 'cm-announced', routes: ['/explorer'] },
  sandbox: { marker: 'Staged by the sandbox', routes: ['/explorer'] },
  PDF: { marker: 'FontDescriptor', routes: [] },
};

/** What shows that a page drawn only in the browser is complete. */
const READY = { '/api-reference': '[id="operation/getPdfReport"]', '/explorer': '[aria-label="Submission, as JSON"]' };

const sitemap = [...readFileSync('build/sitemap.xml', 'utf8').matchAll(/<loc>(.*?)<\/loc>/g)].map(
  ([, url]) => new URL(url),
);
const listed = sitemap.map(({ pathname }) => pathname);
const routes = [...listed, ...Object.keys(ALIASES)];

describe.skipIf(!chromiumPath)('every route', () => {
  let server: Awaited<ReturnType<typeof startSiteServer>>;
  let browser: Browser;
  let screens = [];
  const inspections = new Map();

  async function openScreen(viewport, themes) {
    const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
    return {
      page,
      themes,
      width: viewport.width,
      problems: await watchForProblems(page, server.url),
      scripts: recordScripts(page),
    };
  }

  beforeAll(async () => {
    [server, browser] = await Promise.all([startSiteServer(), launchBrowser()]);
    screens = [await openScreen(PHONE, ['dark', 'light']), await openScreen(DESKTOP, ['light', 'dark'])];
  });

  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  async function settle(page, route) {
    await page.waitForSelector(READY[route] ?? 'h1', { state: 'attached' });
    await page.waitForLoadState('networkidle');
  }

  /** Loads a route in the screen's first theme, and audits it in both. */
  async function audit({ page, themes, width, problems, scripts }, route) {
    scripts.length = 0;
    await page.emulateMedia({ colorScheme: themes[0] });
    await visit(page, server.url + route);
    await settle(page, route);
    const findings = [];
    for (const theme of themes) {
      await switchTheme(page, theme);
      const overflow = await sidewaysScroll(page);
      const found = await (theme === themes[0] ? axeFindings : colorFindings)(page);
      if (overflow > 0) found.push(`scrolls sideways by ${overflow} px`);
      findings.push(...[...found, ...problems.splice(0)].map((finding) => `${width} px, ${theme}: ${finding}`));
    }
    return findings;
  }

  async function inspect(route) {
    const findings = (await Promise.all(screens.map((screen) => audit(screen, route)))).flat();
    const code = (await Promise.all(screens.flatMap(({ scripts }) => scripts))).join();
    const facts = await screens[1].page.evaluate(() => ({
      title: document.title,
      heading: document.querySelector('h1').textContent,
      canonical: document.querySelector('link[rel=canonical]').href,
      meta: Object.fromEntries(
        [...document.querySelectorAll('meta')].map((tag) => [
          tag.name || tag.httpEquiv || tag.getAttribute('property'),
          tag.content,
        ]),
      ),
      ids: [...document.querySelectorAll('[id]')].map(({ id }) => id),
      links: [...document.querySelectorAll('a[href]')].map(({ href }) => href),
      sameTabLinks: [...document.querySelectorAll('a[href]:not([target=_blank])')].map(({ href }) => href),
    }));
    const heavy = Object.keys(HEAVY_CODE).filter((name) => code.includes(HEAVY_CODE[name].marker));
    return { ...facts, findings, heavy };
  }

  /** Each route is loaded and audited once, by whichever test asks first. */
  function inspected(route) {
    if (!inspections.has(route)) inspections.set(route, inspect(route));
    return inspections.get(route);
  }

  async function inspectAll() {
    const pages = new Map();
    for (const route of routes) pages.set(route, await inspected(route));
    return pages;
  }

  it('is in the sitemap, once', () => {
    expect(listed).toEqual(expect.arrayContaining(PROMISED_ROUTES));
    expect(new Set(routes).size).toBe(routes.length);
  });

  it.each(routes)('%s opens directly, at both widths and in both themes', async (route) => {
    const { findings, heavy, canonical, meta } = await inspected(route);
    expect.soft(findings).toEqual([]);
    expect.soft(heavy.filter((name) => !HEAVY_CODE[name].routes.includes(route))).toEqual([]);
    expect.soft(canonical).toBe(sitemap[0].origin + (ALIASES[route] ?? route));
    expect(meta).toMatchObject({
      description: expect.stringMatching(/.{30}/),
      'og:title': expect.any(String),
      'og:image': expect.stringMatching(/^https?:.*\.(png|jpg|webp)$/),
      referrer: 'strict-origin-when-cross-origin',
      'Content-Security-Policy': expect.not.stringContaining('unsafe-eval'),
    });
    expect((await fetch(server.url + new URL(meta['og:image']).pathname)).status).toBe(200);
  });

  it('would notice each large library', () => {
    const code = readdirSync('build/assets/js')
      .filter((name) => name.endsWith('.js'))
      .map((name) => readFileSync(`build/assets/js/${name}`, 'utf8'));
    const absent = Object.values(HEAVY_CODE).filter(({ marker }) => !code.some((text) => text.includes(marker)));
    expect(absent).toEqual([]);
  });

  it('links only to pages, files and anchors that exist', async () => {
    const pages = await inspectAll();
    const links = new Map([...pages].flatMap(([route, page]) => page.links.map((link) => [link, route])));
    const broken = [];
    for (const [link, from] of links) {
      if (!link.startsWith(server.url)) continue;
      const { pathname, hash } = new URL(link);
      const target = pages.get(pathname);
      const exists = target
        ? !hash || target.ids.includes(decodeURIComponent(hash.slice(1)))
        : (await fetch(link, { redirect: 'manual' })).ok;
      if (!exists) broken.push(`${from} links to ${pathname}${hash}`);
    }
    expect(broken).toEqual([]);
  });

  it.each(routes)('%s opens by a link, at both widths', async (route) => {
    const pages = await inspectAll();
    const referrers = routes.filter(
      (from) => from !== route && pages.get(from).sameTabLinks.includes(server.url + route),
    );
    expect(referrers).not.toEqual([]);

    async function follow({ page, problems }) {
      // Staying in the running site where it has the link carries state from page to page, as a visitor would.
      const link = page.locator(`a[href="${route}"]:not([target=_blank])`).first();
      if (page.url() === server.url + route || (await link.count()) === 0) {
        await visit(page, server.url + referrers[0]);
        const menu = page.getByRole('button', { name: 'Menu', exact: true });
        if ((await menu.isVisible()) && (await link.count()) === 0) await menu.click();
      }
      await link.dispatchEvent('click');
      await page.waitForURL(server.url + route);
      await expect.poll(() => page.title()).toBe(pages.get(route).title);
      await settle(page, route);
      expect(await page.locator('h1').first().textContent()).toBe(pages.get(route).heading);
      expect(await sidewaysScroll(page)).toBe(0);
      expect(problems.splice(0)).toEqual([]);
    }
    await Promise.all(screens.map(follow));
  });
});
