// The product's speed and size targets in one table, each beside a peer or a baseline from the same
// run. Takes the names of measures as its arguments, and exits with 1 if a target is missed.
import { chromium } from '@playwright/test';
import { measureBriefing } from './speed/briefing.mjs';
import { measureEvidence } from './speed/evidence.mjs';
import { measureGrowth } from './speed/growth.mjs';
import { measureHistory } from './speed/history.mjs';
import { measureIdle } from './speed/idle.mjs';
import { measureIsolation } from './speed/isolation.mjs';
import { measureOpening } from './speed/opening.mjs';
import { findChromium } from './speed/review.mjs';
import { measureSending, measureWaking } from './speed/sending.mjs';
import { measureServers } from './speed/servers.mjs';
import { report } from './speed/table.mjs';

/** Each is given a browser, and gives rows of `{measure, own, beside, target, isMet}`. */
const MEASURES = {
  servers: measureServers,
  briefing: measureBriefing,
  sending: measureSending,
  waking: measureWaking,
  opening: measureOpening,
  evidence: measureEvidence,
  isolation: measureIsolation,
  history: measureHistory,
  growth: measureGrowth,
  idle: measureIdle,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
const unknown = names.find((name) => !Object.hasOwn(MEASURES, name));
if (unknown) {
  console.error(`There is no measure "${unknown}". They are: ${Object.keys(MEASURES).join(' ')}`);
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: findChromium() });
const rows = [];
try {
  for (const name of names) {
    console.error(`Measuring ${name}`);
    rows.push(...(await MEASURES[name](browser)));
  }
} finally {
  await browser.close();
}
report(rows, browser);
