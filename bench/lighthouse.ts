import { readFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../tests/support/browser.ts';
import { startSiteServer } from '../tests/support/site-server.ts';
import { loadPeer } from './peers.ts';
import { freePort } from './support/servers.ts';

const PAGES = [
  '/',
  '/antimicrobial-resistance',
  '/blog/antimicrobial-resistance-3',
  '/vendor-documentation',
  '/reports',
  '/feed-check',
];
const TARGETS = { performance: 95, accessibility: 100, 'best-practices': 100, seo: 100 };
const METRICS = {
  FCP: 'first-contentful-paint',
  LCP: 'largest-contentful-paint',
  TBT: 'total-blocking-time',
  CLS: 'cumulative-layout-shift',
};

type Category = keyof typeof TARGETS;

interface Request {
  resourceType: string;
  transferSize: number;
}

interface Result {
  environment: { benchmarkIndex: number };
  runtimeError?: { message: string };
  categories: Record<Category, { score: number; auditRefs: { id: string; weight: number }[] }>;
  audits: Record<string, { score: number | null; displayValue?: string; details?: { items: Request[] } }>;
}

type Lighthouse = (url: string, flags: object) => Promise<{ lhr: Result }>;

/** The run with the median performance score. Lighthouse's defaults are a mid-range phone on slow 4G. */
async function medianRun(lighthouse: Lighthouse, url: string, port: number, runs: number): Promise<Result> {
  const results: Result[] = [];
  for (let run = 0; run < runs; run++) {
    const { lhr } = await lighthouse(url, {
      port,
      onlyCategories: Object.keys(TARGETS),
      disableFullPageScreenshot: true,
    });
    if (lhr.runtimeError) throw new Error(`Lighthouse could not load ${url}: ${lhr.runtimeError.message}`);
    results.push(lhr);
  }
  results.sort((a, b) => a.categories.performance.score - b.categories.performance.score);
  return results[Math.floor(runs / 2)] as Result;
}

function describe({ categories, audits, environment }: Result): Record<string, unknown> {
  const names = Object.keys(TARGETS) as Category[];
  const score = (name: Category): number => Math.round(categories[name].score * 100);
  const heldBackBy = names
    .filter((name) => score(name) < TARGETS[name])
    .flatMap((name) => categories[name].auditRefs)
    .filter(({ id, weight }) => weight > 0 && (audits[id]?.score ?? 1) < 0.95)
    .map(({ id }) => id);
  const scripts = audits['network-requests']?.details?.items.filter(({ resourceType }) => resourceType === 'Script');
  return {
    ...Object.fromEntries(names.map((name) => [name, score(name)])),
    ...Object.fromEntries(Object.entries(METRICS).map(([label, id]) => [label, audits[id]?.displayValue])),
    'script KB': scripts && Math.round(scripts.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000),
    'CPU index': Math.round(environment.benchmarkIndex),
    target: heldBackBy.length === 0 ? 'met' : `missed: ${heldBackBy.join(', ')}`,
  };
}

/** Prints Lighthouse's mobile scores for pages of the built site, served as `npm start` serves it. */
export async function benchLighthouse(pages = PAGES, runs = 5): Promise<void> {
  if (!chromiumPath) throw new Error('Lighthouse needs Chrome or Chromium. Install one, or set CHROME_PATH.');
  const { default: lighthouse } = await loadPeer<{ default: Lighthouse }>('lighthouse');
  const port = await freePort();
  const browser = await chromium.launch({ executablePath: chromiumPath, args: [`--remote-debugging-port=${port}`] });
  const server = await startSiteServer();
  try {
    const rows: Record<string, unknown> = {};
    for (const page of pages) rows[page] = describe(await medianRun(lighthouse, server.url + page, port, runs));
    console.log(`Lighthouse, mobile, median of ${runs} runs`);
    console.table(rows);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export async function benchEveryPage(): Promise<void> {
  const sitemap = await readFile('build/sitemap.xml', 'utf8');
  const pages = [...sitemap.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url = '']) => new URL(url).pathname);
  await benchLighthouse(pages, 3);
}
