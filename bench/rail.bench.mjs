// Times scrolling the rail and typing in the card at 500 Annotations, beside the same at 5.
import { cpus, loadavg } from 'node:os';
import { chromium } from '@playwright/test';
import { importSupport, untilDrawn } from './support.mjs';

const COUNTS = [5, 500];
const FRAMES = 240;
const PIXELS_A_FRAME = 60;
const TYPED = 'Make this heading a little shorter, and keep it on one line on a phone.';
const KEY_GAP_MS = 80;

const support = await importSupport('chromium', 'person', 'sandbox', 'surface');

function page() {
  const line = (_, index) => `<p id="p${index}">Plant ${index}</p>`;
  return `<!doctype html><h1>Plants</h1>${Array.from({ length: Math.max(...COUNTS) }, line).join('')}`;
}

/** Each is on an element of its own, so each has a mark. Half are sent, and half queued. */
async function annotate(person, count) {
  const annotationIds = [];
  for (let index = 0; index < count; index += 1) {
    const description = { noun: 'paragraph', words: `Plant ${index}` };
    const command = await person.writing(`${index}: ${TYPED}`, { description });
    command.subject.targets[0].renderedGrounding.selectors = [`#p${index}`];
    annotationIds.push((await person.command(command)).annotationId);
  }
  await person.command({ type: 'send', annotationIds: annotationIds.slice(0, count / 2) });
  await untilDrawn(person);
}

/** Runs in the shell. Returns the times between frames, turning round at either end of the list. */
async function scrollRail({ frames, pixels }) {
  const body = document.querySelector('.rail-body');
  const times = [];
  let step = pixels;
  let last = await new Promise(requestAnimationFrame);
  while (times.length < frames) {
    const before = body.scrollTop;
    body.scrollTop += step;
    step = body.scrollTop === before ? -step : step;
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

/** Runs in the shell. From each key's event until the frame after its input has been painted. */
function recordKeys() {
  window.keyTimes = [];
  let pressedAt;
  addEventListener('keydown', ({ timeStamp }) => {
    pressedAt = timeStamp;
  });
  addEventListener('input', () => {
    const start = pressedAt;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => window.keyTimes.push(performance.now() - start);
    requestAnimationFrame(() => port2.postMessage(null));
  });
}

function summary(times) {
  const sorted = [...times].sort((one, other) => one - other);
  const at = (share) => Number(sorted[Math.floor((sorted.length - 1) * share)].toFixed(1));
  return { median: at(0.5), p95: at(0.95), max: at(1) };
}

async function measure(browser, count) {
  const sandbox = new support.Sandbox();
  const context = await browser.newContext({ viewport: { width: 1440, height: 700 } });
  try {
    const url = await sandbox.open(sandbox.write('plants.html', page()));
    await annotate(new support.Person(url), count);
    const surface = await support.Surface.open(context, url);
    const shell = surface.page;
    await shell.waitForFunction((all) => document.querySelectorAll('.row').length === all, count);

    // Rows pass under the pointer, and highlight their marks, as they do under a wheel.
    await shell.locator('.rail-body').hover();
    const frames = await shell.evaluate(scrollRail, { frames: FRAMES, pixels: PIXELS_A_FRAME });

    await surface.point('h1');
    const cost = await context.newCDPSession(shell);
    await cost.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busyMs = async () => {
      const { metrics } = await cost.send('Performance.getMetrics');
      return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
    };
    await shell.evaluate(recordKeys);
    const busyBefore = await busyMs();
    await shell.keyboard.type(TYPED, { delay: KEY_GAP_MS });
    await shell.waitForFunction((all) => window.keyTimes.length === all, TYPED.length);
    const cpuPerKey = Number((((await busyMs()) - busyBefore) / TYPED.length).toFixed(1));
    const keys = await shell.evaluate(() => window.keyTimes);
    return {
      annotations: count,
      scrollFrame: summary(frames),
      keyToPaint: summary(keys),
      cpuPerKey,
    };
  } finally {
    await context.close();
    await sandbox.dispose();
  }
}

const browser = await chromium.launch({ executablePath: support.findChromium() });
const results = [];
try {
  for (const count of COUNTS) {
    results.push(await measure(browser, count));
  }
} finally {
  await browser.close();
}

const machine = `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Chromium ${browser.version()}`;
if (process.argv.includes('--json')) {
  console.log(JSON.stringify({ machine, results }));
} else {
  const spread = ({ median, p95, max }) => `${median} / ${p95} / ${max}`;
  console.log(`${machine}\nMilliseconds: median / 95th percentile / most`);
  console.table(
    results.map(({ annotations, scrollFrame, keyToPaint, cpuPerKey }) => ({
      Annotations: annotations,
      'frame while scrolling': spread(scrollFrame),
      'keystroke to paint': spread(keyToPaint),
      'shell CPU a keystroke': cpuPerKey,
    })),
  );
}
