import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { chromiumPath, DESKTOP, launchBrowser, PHONE } from '../support/browser.ts';
import { axeFindings } from '../support/page-audit.ts';
import { pdfText } from '../support/pdf-text.ts';
import { serveStatic } from '../support/static-server.ts';
import {
  button,
  editorOf,
  editorText,
  fullEditorOf,
  openPage,
  outcomeOf,
  reachEditedReport,
  reportOf,
  typeSubmission,
} from './explorer-support.ts';

const testData = {
  test_id: 'TYPED-1',
  panel_type: 'UTI',
  patient_info: { patient_name: 'Sample Patient <b>Z</b>' },
  collection_info: { specimen_type: 'Urine' },
  test_details: { bacteria: [{ name: 'Escherichia coli', result: 'Detected' }] },
};

describe.skipIf(!chromiumPath)('the explorer on a static host', () => {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serveStatic>>;
  let opened: Awaited<ReturnType<typeof openPage>>;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serveStatic()]);
  });
  afterEach(async () => {
    await opened.page.close();
    expect(opened.errors).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    site.close();
  });

  async function open(path = '/explorer', options = {}) {
    opened = await openPage(browser, site.url + path, options);
    return opened.page;
  }

  it('takes typing in a plain field until the full editor has come, and keeps it', async () => {
    const page = await open('/explorer', { viewport: PHONE });
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await page.getByText('The bytes signed').waitFor();
    await page.route('**/*.js', (route) => released.then(() => route.continue()));
    const asked = page.waitForRequest('**/*.js');
    await editorOf(page).fill(JSON.stringify(testData, null, 2));
    await editorOf(page).scrollIntoViewIfNeeded();
    await asked;
    release();
    await page.keyboard.press('ControlOrMeta+Enter');
    await reportOf(page).getByText('TYPED-1').first().waitFor();
    expect(await editorOf(page).inputValue()).toContain('Sample Patient');
    await editorOf(page).blur();
    expect(await editorText(page)).toContain('Sample Patient');
  });

  it.each([
    ['light', DESKTOP],
    ['dark', PHONE],
  ])('gets from the home page to an edited report and its PDF, in %s', async (colorScheme, viewport) => {
    const page = await open('/', { colorScheme, viewport });
    await reachEditedReport(page);
    expect(await reportOf(page).getByRole('tablist', { name: 'Report sections' }).getByRole('tab').count()).toBe(7);
    const steps = await page.getByRole('list', { name: 'Timeline' }).getByRole('button').allInnerTexts();
    expect(steps.join(' ')).toMatch(/Submit\s+202.*Status\s+200\s+COMPLETED.*Report\s+200/s);

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download PDF').first().click()]);
    expect(await pdfText(readFileSync(await download.path()))).toContain('NDM');
    expect(opened.requests.filter((url) => !url.includes(site.url) || url.includes('/api/'))).toEqual([]);
    expect(await axeFindings(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
  });

  it('runs again without a 409, and shows how the treatment changed', async () => {
    const page = await open();
    await button(page, 'Run the whole flow').click();
    const first = await outcomeOf(page).getByRole('definition').first().innerText();
    await button(page, /^Switch on .* and run again$/).click();
    await outcomeOf(page).getByText('The treatment changed').waitFor();
    expect(await outcomeOf(page).getByRole('definition').first().innerText()).toContain(`was ${first.trim()}`);
  });

  it('offers ways out of a 409', async () => {
    const page = await open();
    await page.getByRole('checkbox', { name: /new test_id/ }).uncheck();
    await button(page, 'Run the whole flow').click();
    await outcomeOf(page).waitFor();
    await page.getByRole('switch', { checked: false }).first().click();
    await button(page, 'Run the whole flow').click();
    await page.getByRole('alert').getByText('409 DUPLICATE_TEST_ID').waitFor();
    await button(page, 'Send as a correction').click();
    await reportOf(page)
      .getByText(/Corrected/)
      .first()
      .waitFor();
  });

  it('marks a schema error as it is typed, and sends from the keyboard', async () => {
    const page = await open('/explorer?operation=submitData');
    await typeSubmission(page, { ...testData, collection_info: { collection_date: '03/01/2026' } });
    await expect.poll(() => page.locator('.cm-lintRange-error').allInnerTexts()).toEqual(['"03/01/2026"']);
    await button(page, /collection_info.collection_date must be/).click();
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.getByRole('alert').getByText('400 INVALID_DATA_FORMAT').waitFor();
    expect(await axeFindings(page)).toEqual([]);
  });

  it('carries the data_id from call to call', async () => {
    const page = await open('/explorer?operation=submitData');
    await typeSubmission(page, testData);
    await button(page, 'Send').click();
    const { data_id } = JSON.parse(await page.getByRole('figure', { name: 'Answer' }).locator('pre').innerText());
    await page.getByRole('radio', { name: 'Report' }).check();
    expect(await page.getByRole('textbox', { name: 'data_id' }).inputValue()).toBe(data_id);
    const answered = page.getByRole('alert').getByText('REPORT_NOT_READY').or(outcomeOf(page)).first();
    await expect
      .poll(
        async () => {
          await button(page, 'Send').click();
          await answered.waitFor();
          return outcomeOf(page).count();
        },
        { interval: 500 },
      )
      .toBe(1);
    await reportOf(page).getByRole('heading', { name: 'Sample Patient <b>Z</b>' }).waitFor();
  });

  it('cancels a slow run, and keeps its data_id', async () => {
    const page = await open();
    await typeSubmission(page, { ...testData, test_id: 'SIM-SLOW-1' });
    await button(page, 'Run the whole flow').click();
    await button(page, /Status.*200/)
      .first()
      .waitFor();
    await button(page, 'Cancel').click();
    await button(page, 'Check its status').click();
    await page.getByRole('figure', { name: 'Answer' }).getByText('"report_available"').waitFor();
  });

  it('takes a dropped file, with a choice of its tests and what was left out', async () => {
    const page = await open();
    await fullEditorOf(page);
    const lines = [testData, { test_id: 'BAD' }, { ...testData, test_id: 'TYPED-3' }].map((test) =>
      JSON.stringify(test),
    );
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'results.jsonl'));
      return transfer;
    }, lines.join('\r\n'));
    await editorOf(page).dispatchEvent('drop', { dataTransfer });
    await page.getByText(/^Line 2: .*panel_type/s).waitFor();
    await page.getByLabel('Test in the editor').selectOption({ index: 1 });
    await expect.poll(() => editorText(page)).toContain('TYPED-3');
    expect(await editorText(page)).not.toContain('TYPED-1');
  });

  it('hands a provoked signature error to the debugger', async () => {
    const page = await open('/explorer?tool=errors');
    await button(page, /^Wrong signature/).click();
    await page.getByRole('alert').getByText('401 INVALID_SIGNATURE').waitFor();
    expect(await axeFindings(page)).toEqual([]);
    await button(page, 'Open in the signature debugger').click();
    await page.getByRole('status').getByText('The signature is Base64').waitFor();
    const right = await page.getByRole('figure', { name: 'Signature of this body' }).locator('pre').innerText();
    await page.getByRole('textbox', { name: 'Signature', exact: true }).fill(right);
    await page.getByText('The signature is right').waitFor();
    expect(await axeFindings(page)).toEqual([]);
  });

  it('explains that this server has no sandbox', async () => {
    const page = await open();
    await page.getByRole('radio', { name: 'This server' }).check();
    await button(page, 'Run the whole flow').click();
    await page.getByRole('alert').getByText('served without a sandbox').waitFor();
  });

  it('explains a missing Web Crypto', async () => {
    const page = await open('/');
    await page.addInitScript(() => {
      delete Crypto.prototype.subtle;
      delete Crypto.prototype.randomUUID;
    });
    await page.goto(`${site.url}/explorer`);
    await page
      .getByRole('alert')
      .getByText(/over HTTPS/)
      .waitFor();
    await fullEditorOf(page);
  });
});
