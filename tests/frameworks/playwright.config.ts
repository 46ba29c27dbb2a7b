import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config.ts';

export default defineConfig({
  ...shared,
  testDir: '.',
  outputDir: '../../.scratch/framework-results',
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 60_000 },
});
