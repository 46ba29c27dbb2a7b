// Times a paired device's ink until it is painted on the desktop, beside a pen on the desktop itself.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { importSupport, percentile } from './support.mjs';

const LINES = 5;
const MOVES = 40;
const SCROLLS = 10;
/** Long enough for a line's pictures to have been drawn. */
const REST_MS = 2500;

const support = await importSupport('sandbox', 'surface', 'chromium', 'tablet');
const { Sandbox, Surface, Tablet, findChromium, FEWER_PROCESSES, expect } = support;

/** Runs in the artifact. The next `nextInk()` resolves when ink that has changed has been painted. */
function watchInk() {
  const { setAttribute } = Element.prototype;
  let onInk;
  SVGPathElement.prototype.setAttribute = function (...given) {
    const resolve = onInk;
    onInk = undefined;
    requestAnimationFrame(() =>
      setTimeout(() => resolve?.(performance.timeOrigin + performance.now())),
    );
    return setAttribute.apply(this, given);
  };
  window.awaitInk = () => {
    window.inked = new Promise((resolve) => {
      onInk = resolve;
    });
  };
}

/** Each move is timed from before it is handed to the browser that has the pen. */
async function timeLines(surface, pen) {
  const times = [];
  for (let line = 0; line < LINES; line += 1) {
    const at = (move) => ({ x: 60 + move * 6, y: 300 + line * 40 + (move % 2) * 12 });
    await pen(0, at(0));
    await sleep(300);
    for (let move = 1; move <= MOVES; move += 1) {
      await surface.inArtifact(() => window.awaitInk());
      const movedAt = performance.timeOrigin + performance.now();
      await pen(1, at(move));
      times.push((await surface.inArtifact(() => window.inked)) - movedAt);
    }
    await pen(2, at(MOVES));
    await sleep(REST_MS);
  }
  return times;
}

async function timeScrolls(tablet) {
  const times = [];
  for (let scroll = 0; scroll < SCROLLS; scroll += 1) {
    await tablet.page.evaluate(() => {
      window.shown = new Promise((resolve) =>
        addEventListener(
          'pointerup',
          ({ timeStamp }) => {
            const noteTime = () => resolve(performance.now() - timeStamp);
            new MutationObserver(noteTime).observe(document.querySelector('img'), {
              attributes: true,
            });
          },
          { once: true },
        ),
      );
    });
    await tablet.swipe(40);
    times.push(await tablet.page.evaluate(() => window.shown));
    await sleep(REST_MS / 2);
  }
  return times;
}

const sandbox = new Sandbox();
const launch = () => chromium.launch({ executablePath: findChromium(), args: FEWER_PROCESSES });
const [desktop, device] = await Promise.all([launch(), launch()]);
try {
  const page = sandbox.copyFixture('sample');
  sandbox.write(page, `${readFileSync(page, 'utf8')}<div style="height: 1000px"></div>`);
  const context = await desktop.newContext({ viewport: { width: 1440, height: 900 } });
  const surface = await Surface.open(context, await sandbox.open(page));
  await surface.inArtifact(watchInk);
  await surface.point('h1');
  await surface.card.getByRole('button', { name: 'Draw', exact: true }).click();
  await expect(surface.artifact.locator(':root')).toHaveCSS('touch-action', 'pinch-zoom');
  const own = new Tablet(surface.page, await context.newCDPSession(surface.page), surface);
  const rows = {
    'A pen on the desktop, move to painted': await timeLines(surface, own.pen.bind(own)),
  };

  const tablet = await Tablet.open(device, surface);
  await tablet.pair();
  const shown = await tablet.picture.boundingBox();
  const pen = (phase, { x, y }) => tablet.pen(phase, { x: shown.x + x, y });
  rows['A pen on the device, move to painted on the desktop'] = await timeLines(surface, pen);
  rows['A scroll on the device, lift to the new picture'] = await timeScrolls(tablet);

  console.log('| Case | Median / 95th percentile / slowest, in ms |\n|---|---|');
  for (const [name, times] of Object.entries(rows)) {
    console.log(
      `| ${name} | ${[0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(0)).join(' / ')} |`,
    );
  }
} finally {
  await Promise.all([desktop.close(), device.close()]);
  await sandbox.dispose();
}
