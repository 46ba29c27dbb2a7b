import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { FEWER_PROCESSES, findChromium } from './tests/support/chromium.ts';

const firefox = process.env.TEST_FIREFOX;
// This channel drives an ordinary Firefox over WebDriver BiDi.
const browser = firefox
  ? { browserName: 'firefox', channel: 'moz-firefox', launchOptions: { executablePath: firefox } }
  : { launchOptions: { executablePath: findChromium(), args: FEWER_PROCESSES } };
// A sanitizer makes the executable many times slower.
const patience = process.env.VISUAL_INTENT_PRESET?.includes('sanitizer') ? 4 : 1;

export default defineConfig({
  testDir: 'tests/e2e',
  outputDir: '.scratch/test-results',
  snapshotPathTemplate: 'tests/baselines/{platform}/{arg}{ext}',
  updateSnapshots: process.env.UPDATE_GALLERY === '1' ? 'all' : 'none',
  fullyParallel: true,
  // The extra worker uses the time in which the others wait.
  workers: Math.min(8, availableParallelism() + 1),
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000 * patience,
  expect: { timeout: 15_000 * patience },
  reporter: 'list',
  use: {
    ...browser,
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
  },
});
