// What the benchmark borrows from the tests, with more patience for a busy machine.
import { expect as hastyExpect } from '@playwright/test';
import { importSupport } from '../support.mjs';

export const {
  copyApp,
  findChromium,
  freePort,
  RequestCard,
  Sandbox,
  Surface,
  Vite,
  WATCHER_REST_MS,
} = await importSupport('apps', 'chromium', 'requests', 'sandbox', 'surface');

export const PATIENCE_MS = 45_000;
export const expect = hastyExpect.configure({ timeout: PATIENCE_MS });

/** Waits until the function returns something truthy. */
export function until(condition, message, timeout = PATIENCE_MS) {
  return expect.poll(condition, { message, timeout, intervals: [25] }).toBeTruthy();
}
