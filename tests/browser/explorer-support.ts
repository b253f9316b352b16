import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { DESKTOP, visit } from '../support/browser.ts';

/** Opens a page, and collects its uncaught errors and the addresses it asks for. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}) {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: 'reduce', permissions, ...options });
  const errors: string[] = [];
  const requests: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  await visit(page, url);
  return { page, errors, requests };
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const editorOf = (page: Page) => page.getByRole('textbox', { name: 'Submission, as JSON' });

/** Brings the editor into view, and waits for the full one to take the plain field's place. */
export async function fullEditorOf(page: Page) {
  await editorOf(page).evaluate((field) => field.localName === 'textarea' && field.scrollIntoView());
  await page.locator('.cm-content').waitFor();
  return editorOf(page);
}

export const editorText = async (page: Page) => (await fullEditorOf(page)).innerText();

export const reportOf = (page: Page) => page.getByRole('region', { name: 'Your report' });
export const outcomeOf = (page: Page) => page.getByRole('region', { name: 'Outcome' });

export async function typeSubmission(page: Page, testData: object) {
  await (await fullEditorOf(page)).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(JSON.stringify(testData, null, 2));
}

/** From the home page to the report of an edited submission, in three clicks. */
export async function reachEditedReport(page: Page) {
  await page.locator('main a[href$="/explorer"]:visible').first().click();
  await page.getByRole('switch', { name: /^NDM/, checked: false }).click();
  await button(page, 'Run the whole flow').click();
  await reportOf(page).getByText(/NDM/).first().waitFor();
}
