import { readFileSync } from 'node:fs';
import { createSandbox } from '@inocula/sandbox';
import { serveSandbox } from '@inocula/sandbox/node';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { chromiumPath, launchBrowser, PHONE, visit } from '../support/browser.ts';
import { axeFindings, sidewaysScroll } from '../support/page-audit.ts';
import { pdfText } from '../support/pdf-text.ts';
import { serveStatic } from '../support/static-server.ts';
import { button, editorText, openPage, outcomeOf, reportOf, typeSubmission } from './explorer-support.ts';

const testOf = (test_id, patient_info = {}, organism = 'Escherichia coli') => ({
  test_id,
  panel_type: 'UTI',
  patient_info: { patient_age: 40, patient_gender: 'Female', ...patient_info },
  collection_info: { specimen_type: 'Urine' },
  test_details: { bacteria: [{ name: organism, result: 'Detected' }] },
});

describe.skipIf(!chromiumPath)("the explorer's runs", () => {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serveStatic>>;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serveStatic()]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  async function open(query = '', options = {}) {
    const { page, errors } = await openPage(browser, `${site.url}/explorer${query}`, options);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    return page;
  }

  async function connect(page, options = {}) {
    const sandbox = createSandbox({ processingMs: 0, ...options });
    const server = await serveSandbox(sandbox, { port: 0 });
    onTestFinished(() => server.close());
    await page.getByRole('radio', { name: 'Another URL' }).check();
    await page.getByLabel('Base URL').fill(server.baseUrl);
    return sandbox;
  }

  const runsOf = (page) => page.getByRole('list', { name: 'Runs of this visit' }).getByRole('button');
  const field = (page, name) => page.getByRole('textbox', { name, exact: true });
  const diagnosisOf = (page) => page.locator('#diagnosis');

  /** Presses a button that starts a run, and waits for the run's end. */
  async function press(page, name) {
    const before = await runsOf(page).count();
    await button(page, name).click();
    await expect.poll(() => runsOf(page).count()).toBeGreaterThan(before);
    await button(page, 'Cancel').waitFor({ state: 'detached' });
  }

  async function run(page, testData) {
    await typeSubmission(page, testData);
    await press(page, 'Run the whole flow');
  }

  async function downloadedText(page) {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download PDF').first().click()]);
    return pdfText(readFileSync(await download.path()));
  }

  it('leads back to an earlier request, report and PDF, even after a reload', async () => {
    const page = await open('', { viewport: PHONE });
    await run(page, testOf('FIRST', { patient_name: 'Sample Ann' }));
    await run(page, testOf('SECOND', { patient_name: 'Sample Bea' }));
    for (const _ of ['as it is', 'reloaded']) {
      await runsOf(page).filter({ hasText: 'FIRST' }).click();
      await reportOf(page).getByRole('heading', { name: 'Sample Ann' }).waitFor();
      expect(await downloadedText(page)).toContain('Sample Ann');
      await button(page, /Submit.*202/).click();
      await page.getByText('The request as sent').click();
      await page.getByRole('figure', { name: 'The bytes signed' }).getByText('Sample Ann').waitFor();
      await visit(page, page.url());
    }
    await button(page, 'Put its test in the editor').click();
    await expect.poll(() => editorText(page)).toContain('Sample Ann');
    expect(await axeFindings(page)).toEqual([]);
    expect(await sidewaysScroll(page)).toBe(0);

    await button(page, 'Forget them').click();
    await page.reload();
    await page.getByText('Nothing has been sent yet').waitFor();
  });

  it('keeps the draft and the tab over Back and reload, although the link named others', async () => {
    const page = await open('?panel=gi_comp_112&operation=submitData');
    await page.getByRole('radio', { name: 'Submit', checked: true }).waitFor();
    await typeSubmission(page, testOf('DRAFTED'));
    await page.getByRole('tab', { name: 'Code' }).click();
    await page.getByRole('tab', { name: 'Errors' }).click();
    await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'FAQ' }).click();
    await page.getByRole('heading', { name: 'Frequently Asked Questions' }).waitFor();
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await page.getByRole('tab', { name: 'Errors', selected: true }).waitFor();
    }
    await page.getByRole('tab', { name: 'Requests' }).click();
    await page.getByRole('tab', { name: 'Code', selected: true }).waitFor();
    await expect.poll(() => editorText(page)).toContain('DRAFTED');

    await visit(page, `${site.url}/explorer?panel=uti_ud_112`);
    await expect.poll(() => page.getByLabel('Sample').inputValue()).toBe('uti_ud_112');
  });

  it('has stored a run by the time its report shows, so that no reload can lose it', async () => {
    const page = await open();
    await page.evaluate(() => {
      new MutationObserver(() => {
        if (document.querySelector('#your-report')) window.storedWhenShown ??= JSON.stringify(sessionStorage);
      }).observe(document.body, { childList: true, subtree: true });
    });
    await run(page, testOf('STORED'));
    const stored = JSON.parse(await page.evaluate(() => window.storedWhenShown));
    expect(JSON.parse(stored['explorer.1.runs']).map(({ state }) => state)).toEqual(['done']);
  });

  it('keeps the runs made with keys of your own, and not the keys', async () => {
    const page = await open();
    const own = (await connect(page)).addVendor({ vendorId: 'own-lab' });
    const keys = { 'Vendor ID': own.vendorId, 'API key': own.apiKey, 'Webhook secret': own.webhookSecret };
    for (const [name, value] of Object.entries(keys)) await field(page, name).fill(value);
    await run(page, testOf('OWN', { patient_name: 'Sample Ann' }));
    await page.reload();
    await reportOf(page).getByRole('heading', { name: 'Sample Ann' }).waitFor();
    const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state]));
    expect([own.apiKey, own.webhookSecret].filter((secret) => stored.includes(secret))).toEqual([]);
    expect(await field(page, 'API key').inputValue()).toBe('');
    await button(page, 'Download PDF').first().click();
    await page.getByRole('alert').getByText('Enter the API key above').waitFor();
    await field(page, 'API key').fill(own.apiKey);
    expect(await downloadedText(page)).toContain('Sample Ann');
  });

  it('offers to submit a failed test again, and shows no other report under it', async () => {
    const page = await open();
    await run(page, testOf('GOOD', { patient_name: 'Sample Ann' }));
    await reportOf(page).waitFor();
    await run(page, testOf('SIM-FAILED-1', { patient_name: 'Sample Bea' }));
    expect(await reportOf(page).count()).toBe(0);
    expect(await button(page, /Check its status|Fetch its report/).count()).toBe(0);
    for (const call of ['Status', 'Report']) {
      await page.getByRole('radio', { name: call }).check();
      await press(page, 'Send');
      expect(await button(page, /Check its status|Fetch its report/).count()).toBe(0);
    }
    expect(await page.getByRole('alert').innerText()).toMatch(/^(?!.*poll).*never have a report/is);
    await press(page, 'Submit it again under an ordinary test_id');
    await reportOf(page).getByRole('heading', { name: 'Sample Bea' }).waitFor();
  });

  it('submits a test that really failed again under the same test_id, and keeps the edits made since', async () => {
    const page = await open();
    const sandbox = await connect(page);
    sandbox.failNext('failed');
    await run(page, testOf('UNLUCKY'));
    await typeSubmission(page, testOf('EDITED-SINCE'));
    await press(page, 'Submit it again');
    await reportOf(page).waitFor();
    expect(await editorText(page)).toContain('EDITED-SINCE');
    expect(sandbox.submissions().map(({ testId, status }) => [testId, status])).toEqual([
      ['UNLUCKY', 'FAILED'],
      ['UNLUCKY', 'COMPLETED'],
    ]);
  });

  it('counts down the wait after a 429', async () => {
    const page = await open();
    await connect(page, { rateLimit: { submit: 1 } });
    await run(page, testOf('ONE'));
    await button(page, 'Run the whole flow').click();
    const seconds = async () => Number(/\d+/.exec(await page.getByText(/^Rate limited: trying again/).innerText()));
    const first = await seconds();
    await expect.poll(seconds).toBeLessThan(first);
    await button(page, 'Cancel').click();
    await page.getByText(/^Rate limited/).waitFor({ state: 'detached' });
    await page.getByText('The server refused the submit with 429').waitFor();
  });

  it('says after a reload that the sandbox in the page has lost the test that it was working on', async () => {
    const page = await open();
    await typeSubmission(page, testOf('SIM-SLOW-1'));
    await button(page, 'Run the whole flow').click();
    await button(page, /Submit.*202/).waitFor();
    await page.reload();
    await page.getByText('knows nothing of this test').waitFor();
    expect(await button(page, 'Check its status').count()).toBe(0);
  });

  it('warns of a near miss in the editor and beside the report', async () => {
    const page = await open();
    await run(page, testOf('SLIP', { allergy: ['Nitrofurantoin'] }));
    await page.getByText('the report will ignore 1 field').waitFor();
    expect(await page.getByRole('list', { name: 'Ignored fields' }).innerText()).toBe(
      'patient_info.allergy must be spelled allergies.',
    );
  });

  it("shows the last check of any server's report", async () => {
    const page = await open();
    const patient = { allergies: ['Nitrofurantoin (anaphylaxis)'], diagnosis_codes: ['Z33.1'] };
    await run(page, testOf('HEEDED', patient));
    await outcomeOf(page).getByText('The last check found no conflict').waitFor();

    await connect(page, { specOnly: true });
    await run(page, testOf('IGNORED', patient));
    expect(await outcomeOf(page).getByRole('alert').innerText()).toMatch(/advises nitrofurantoin.*anaphylaxis/s);
    await outcomeOf(page).getByText('no sign of using all that was sent').waitFor();
    expect(await runsOf(page).first().innerText()).toContain('Conflict');
    expect(await axeFindings(page)).toEqual([]);
  });

  it('says whose test the editor still holds when a file is refused', async () => {
    const page = await open();
    await typeSubmission(page, testOf('LAST', { patient_name: 'Sample Ann' }));
    await page.locator('input[type=file]').first().setInputFiles('samples/local-codes.csv');
    await page.getByRole('alert').getByText('which holds test LAST, of Sample Ann').waitFor();
  });

  it('compares only the same patient, lists an allergy, and calls an older report older', async () => {
    const page = await open();
    await run(page, testOf('NOBODY-1'));
    await run(page, testOf('NOBODY-2', {}, 'Enterococcus faecalis'));
    expect(await outcomeOf(page).getByRole('heading').innerText()).toBe('Your report is ready');

    await run(page, testOf('KNOWN-1', { patient_id: 'P-1' }));
    const drug = await outcomeOf(page).getByRole('definition').first().innerText();
    await page.getByRole('radio', { name: 'Report' }).check();
    const dataId = await field(page, 'data_id').inputValue();
    await page.getByRole('radio', { name: 'Whole flow' }).check();
    await run(page, testOf('KNOWN-2', { patient_id: 'P-1', allergies: [drug.trim()] }));
    expect(await outcomeOf(page).innerText()).toContain(`Since run 3, ${drug.trim()} was added to allergies.`);

    await page.getByRole('radio', { name: 'Report' }).check();
    await field(page, 'data_id').fill(dataId);
    await press(page, 'Send');
    expect(await outcomeOf(page).getByRole('heading').innerText()).toBe('An earlier report of KNOWN-1');
    expect(await outcomeOf(page).getByRole('definition').first().innerText()).toBe(drug);
  });

  it('runs one shipped sample after another without a 409', async () => {
    const page = await open();
    for (const name of ['uti.hl7', 'uti.fhir.json', 'uti-rows.csv']) {
      await page.locator('input[type=file]').first().setInputFiles(`samples/${name}`);
      await page.getByText(`Opened ${name}`).waitFor();
      await press(page, 'Run the whole flow');
      await outcomeOf(page).waitFor();
    }
    expect(await runsOf(page).count()).toBe(3);
  });

  it("moves on to a new test_id when another visitor has used the file's", async () => {
    const [page, other] = [await open(), await open()];
    await connect(page);
    await other.getByRole('radio', { name: 'Another URL' }).check();
    await other.getByLabel('Base URL').fill(await page.getByLabel('Base URL').inputValue());
    await run(other, testOf('SHARED'));
    await run(page, testOf('SHARED'));
    await reportOf(page)
      .getByText(/SHARED-run-/)
      .first()
      .waitFor();
  });

  it('marks only the one submission as corrected', async () => {
    const page = await open();
    const renew = page.getByRole('checkbox', { name: /new test_id/ });
    await renew.uncheck();
    await run(page, testOf('AMENDED'));
    await run(page, testOf('AMENDED', {}, 'Proteus mirabilis'));
    await press(page, 'Send as a correction');
    await outcomeOf(page).waitFor();
    expect(await editorText(page)).not.toContain('Corrected');
    await runsOf(page).filter({ hasText: 'Superseded' }).click();
    await reportOf(page).getByText('Superseded: do not act on this report').waitFor();

    await renew.check();
    await run(page, { ...testOf('AMENDED'), metadata: { report_status: 'Corrected' } });
    expect(await runsOf(page).first().innerText()).toMatch(/AMENDED\s/);
    expect(await editorText(page)).toMatch(/AMENDED-run-.*"Final"/s);
  });

  it('opens any 401 in the debugger', async () => {
    const page = await open();
    await button(page, 'Sandbox credentials').click();
    for (const [name, call, send, finding] of [
      ['Webhook secret', 'Whole flow', 'Run the whole flow', 'the server holds another secret'],
      ['API key', 'Ping', 'Send', 'does not know the API key'],
    ]) {
      await page.getByRole('tab', { name: 'Requests' }).click();
      await field(page, name).fill('mistyped');
      await page.getByRole('radio', { name: call }).check();
      await press(page, send);
      await button(page, 'Open in the signature debugger').click();
      await diagnosisOf(page).getByText(finding).waitFor();
    }
    await page.getByRole('tab', { name: 'Errors' }).click();
    await button(page, /^Wrong key/).click();
    await button(page, 'Open in the signature debugger').click();
    await diagnosisOf(page).getByText('carries no signature').waitFor();
  });

  it('says in the debugger that a body is not JSON, and that two things are wrong', async () => {
    const page = await open('?tool=signature');
    await field(page, 'Body, exactly as sent').fill("{'a': 1}");
    const right = await page.getByRole('figure', { name: 'Signature of this body' }).locator('pre').innerText();
    await field(page, 'Signature').fill(right);
    await diagnosisOf(page)
      .getByText(/^The body is not (valid )?JSON/)
      .waitFor();
    await field(page, 'Signature').fill(`sha256=${right}`);
    await diagnosisOf(page).getByText('2 things are wrong').waitFor();
    expect(await diagnosisOf(page).getByRole('listitem').count()).toBe(2);
  });

  it('reads a file with a map that comes beside it or after it', async () => {
    const page = await open();
    const [files, map] = [page.locator('input[type=file]').first(), 'samples/local-codes.map.json'];
    await files.setInputFiles([map, 'samples/local-codes.csv']);
    await page.getByText('Opened local-codes.csv').waitFor();
    await expect.poll(() => editorText(page)).toContain('Escherichia coli');
    await button(page, 'Remove the map local-codes.map.json').click();
    await page.getByText('No test could be taken from local-codes.csv').waitFor();
    await page.locator('input[type=file]').last().setInputFiles(map);
    await page.getByText('Opened local-codes.csv').waitFor();
    await files.setInputFiles({ name: 'lab.map.json', mimeType: 'text/plain', buffer: Buffer.from('{"target": {}}') });
    await page.getByText('The map lab.map.json needs correcting').waitFor();
  });
});
