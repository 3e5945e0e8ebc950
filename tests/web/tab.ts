// Tabs of one browser, which is closed after the tests of a file.

import { after } from 'node:test';
import type { Browser, Page } from 'playwright-core';
import { launchChromium } from './chromium.ts';

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export interface Tab {
  page: Page;
  /** Uncaught exceptions, and the console's errors and warnings, which is where WebGPU's go. */
  problems: string[];
  /** Every URL that the page asked for. */
  requests: string[];
}

/** Without a URL the tab stays blank, for a test that prepares it first. */
export async function openTab(url?: string, options: Parameters<Browser['newPage']>[0] = {}): Promise<Tab> {
  browser ??= launchChromium();
  const page = await (await browser).newPage({ viewport: { width: 320, height: 180 }, ...options });
  const tab: Tab = { page, problems: [], requests: [] };
  page.setDefaultTimeout(120_000); // The adapter is software.
  page.on('pageerror', (error) => tab.problems.push(error.message));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) tab.problems.push(message.text());
  });
  page.on('request', (request) => tab.requests.push(request.url()));
  if (url) await page.goto(url);
  return tab;
}
