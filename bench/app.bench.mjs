// Usage: scripts/bench app REAL_APP_FOLDER
// Ten notes on the dashboard of satnaing/shadcn-admin, which the folder holds with its packages
// installed: from Send to a whole briefing, and from a save to the verdicts on all ten rows.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { milliseconds } from './speed/review.mjs';
import { report } from './speed/table.mjs';
import { clock, median } from './support.mjs';
import { replace } from './verdicts/cases.mjs';
import { findChromium, Sandbox } from './verdicts/harness.mjs';
import { ServedApp } from './verdicts/served-app.mjs';
import { Stage } from './verdicts/stage.mjs';

const SENDS = 3;
const EDITS = 3;
/** Between two notes. Nobody points and writes faster. */
const WRITING_MS = 2000;
/** An agent's turn, between its briefing and an edit, and between two edits. */
const THINKING_MS = 8000;
const MOST_MS = 1000;
const DASHBOARD = 'src/features/dashboard/index.tsx';
const TARGETS = [
  'main h1',
  'role=button[name="Download"s]',
  'text="$45,231.89"',
  'text="+2350"',
  'text="Active Now"',
  'text="Recent Sales"',
  'text="Jackson Lee"',
  'text="Isabella Nguyen"',
  'role=tab[name="Analytics"s]',
  'a[href="/tasks"] span',
];

async function timeSend(stage, agent) {
  const held = agent
    .json('check_in', { waitMs: 50_000 }, { timeout: 120_000 })
    .then((result) => [result, clock()]);
  await stage.putToolAway();
  await stage.page.evaluate(() =>
    addEventListener('click', () => Object.assign(window, { pressedAt: Date.now() }), true),
  );
  await stage.surface.sendButton.click();
  const [{ annotations, deliveries }, returnedAt] = await held;
  const targets = annotations.flatMap((one) => one.targets);
  const whole = targets.filter(({ styles, noPicture }) => styles?.length > 0 && !noPicture);
  if (whole.length !== TARGETS.length) {
    throw new Error(`Only ${whole.length} targets came with their styles and picture.`);
  }
  await agent.json('acknowledge_intent', { envelopeId: deliveries[0].envelopeId });
  return returnedAt - (await stage.page.evaluate(() => window.pressedAt));
}

/** Runs in the app. Resolves with the time of the first frame whose heading has these words. */
function untilHeading(words) {
  return new Promise((resolve) => {
    const look = () =>
      document.querySelector('main h1')?.textContent === words
        ? resolve(Date.now())
        : requestAnimationFrame(look);
    look();
  });
}

/** Runs in the shell. Gives when the edited target had its verdict, and when all had theirs. */
function untilVerdicts() {
  const findings = () =>
    [...document.querySelectorAll('.row .finding')].map((one) => one.textContent);
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`The rows say: ${findings().join('; ')}`)), 30_000);
    let hasBegun = false;
    let first;
    const observer = new MutationObserver(() => {
      const said = findings();
      const count = (words) => said.filter((text) => words.test(text)).length;
      hasBegun ||= count(/Looking at the page/) === said.length;
      first ??= hasBegun && count(/Text.* changed/) === 1 ? Date.now() : undefined;
      if (first && count(/Nothing changed here/) === said.length - 1) {
        observer.disconnect();
        resolve({ first, all: Date.now() });
      }
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

function editHeading(app, words) {
  app.saveAfresh([replace(DASHBOARD, '>Dashboard</h1>', `>${words}</h1>`)]);
  return clock();
}

async function timeHotUpdate(app, page, words) {
  await sleep(WRITING_MS);
  const shown = page.evaluate(untilHeading, words);
  const savedAt = editHeading(app, words);
  return (await shown) - savedAt;
}

async function timeEdit(app, stage, words) {
  await sleep(THINKING_MS);
  const shown = stage.page.evaluate(untilVerdicts);
  const savedAt = editHeading(app, words);
  const { first, all } = await shown;
  return { first: first - savedAt, all: all - savedAt };
}

async function playReview(browser, app, times) {
  const sandbox = new Sandbox();
  let stage;
  try {
    const agent = await sandbox.agent({ cwd: app.project });
    const { reviewUrl } = await agent.json('open_visual_review', { url: app.url, waitMs: 0 });
    stage = await Stage.open(browser, reviewUrl);
    for (const [index, target] of TARGETS.entries()) {
      await sleep(WRITING_MS);
      await stage.annotate(target, `Please see to this (${index + 1}).`);
    }
    times.sends.push(await timeSend(stage, agent));
    await stage.movePointerAway();
    for (let edit = 0; edit < EDITS; edit += 1) {
      times.edits.push(await timeEdit(app, stage, `Dashboard ${edit + 2}`));
    }
  } finally {
    await stage?.close();
    await sandbox.dispose();
    await app.restore();
  }
}

/** The app by itself, in a tab of the stage's size. */
async function playWithoutReview(browser, app, times) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(app.url);
  await page.locator(TARGETS[0]).waitFor();
  for (let edit = 0; edit < EDITS; edit += 1) {
    times.updates.push(await timeHotUpdate(app, page, `Dashboard ${edit + 2}`));
  }
  await page.close();
  await app.restore();
}

function rowsFor({ sends, edits, updates }) {
  const spread = (times) =>
    `${milliseconds(median(times))}; the slowest ${milliseconds(Math.max(...times))}`;
  const saving = (measure, times) => ({
    measure,
    own: spread(times),
    beside: `The hot update ${milliseconds(median(updates))}`,
    target: 'That and 1 s',
    isMet: median(times) <= median(updates) + MOST_MS,
  });
  return [
    {
      measure: 'Send of ten notes just written, to a whole briefing',
      own: spread(sends),
      beside: '',
      target: '1 s',
      isMet: Math.max(...sends) <= MOST_MS,
    },
    saving(
      'Save to the edited target’s verdict',
      edits.map(({ first }) => first),
    ),
    saving(
      'Save to all ten verdicts',
      edits.map(({ all }) => all),
    ),
  ];
}

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: scripts/bench app REAL_APP_FOLDER');
  process.exit(2);
}
const browser = await chromium.launch({ executablePath: findChromium() });
const app = new ServedApp();
const times = { sends: [], edits: [], updates: [] };
try {
  await app.start({ folder: resolve(folder) });
  await app.warmUp(browser, ['/']);
  for (let send = 0; send < SENDS; send += 1) {
    await playWithoutReview(browser, app, times);
    await playReview(browser, app, times);
  }
} finally {
  await app.dispose();
  await browser.close();
}
report(rowsFor(times), browser);
