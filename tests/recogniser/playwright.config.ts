import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config.ts';

export default defineConfig({
  ...shared,
  testDir: '.',
  outputDir: '../../.scratch/recogniser-results',
  workers: 1,
});
