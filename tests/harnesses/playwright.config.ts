import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig({
  ...base,
  testDir: '.',
  outputDir: '../../.scratch/harness-results',
  workers: 1,
  timeout: 120_000,
  // opencode 2 lists no servers until its own service has started, which a busy machine delays.
  expect: { timeout: 40_000 },
});
