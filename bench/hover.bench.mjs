// Times hover feedback and a dragged preview on a 10,000-element page, each beside a baseline.
import { cpus, loadavg } from 'node:os';
import { chromium } from '@playwright/test';
import { importSupport, untilDrawn } from './support.mjs';

const CARDS = 2000;
const ANNOTATIONS = 500;
const WARM_UP = 20;
const MOVES = 200;
const FRAME_MS = 1000 / 60;

function largePage() {
  const card = (_, index) =>
    `<article><h3>Plant ${index}</h3><p>From <b>$${index % 90}</b></p><button>Add</button></article>`;
  return `<!doctype html><style>
    main { display: grid; grid-template-columns: repeat(8, 1fr); gap: 8px; font: 13px sans-serif }
    article { padding: 4px 8px; border: 1px solid #ccc }
  </style><main>${Array.from({ length: CARDS }, card).join('')}</main>`;
}

/**
 * Runs in the page. `drawn` is from the event's creation in the browser until the page has painted
 * the frame that follows. `work` leaves out the wait for that frame to begin.
 */
function record() {
  const onMove = ({ timeStamp, x, y }) => {
    const startedAt = performance.now();
    if (window.isBaseline) {
      document.elementFromPoint(x, y);
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      const now = performance.now();
      window.onSample?.({ drawn: now - timeStamp, work: now - startedAt });
    };
    requestAnimationFrame(() => port2.postMessage(0));
  };
  // No listener can come before the layer's, whose first act on a move is to read its position.
  const { get } = Object.getOwnPropertyDescriptor(MouseEvent.prototype, 'clientX');
  let latest;
  Object.defineProperty(MouseEvent.prototype, 'clientX', {
    get() {
      if (this.type === 'pointermove' && this !== latest) {
        latest = this;
        onMove(this);
      }
      return get.call(this);
    },
  });
}

async function measure(surface, isBaseline) {
  const stage = await surface.frame.boundingBox();
  const frame = await (await surface.frame.elementHandle()).contentFrame();
  const samples = [];
  for (let move = 0; move < WARM_UP + MOVES; move += 1) {
    await frame.evaluate((baseline) => {
      window.isBaseline = baseline;
      window.sample = new Promise((resolve) => {
        window.onSample = resolve;
      });
    }, isBaseline);
    // Strides that are prime to the grid land on a new element each time, clear of the island.
    const x = stage.x + 20 + ((move * 137) % (stage.width - 60));
    await surface.page.mouse.move(x, stage.y + 20 + ((move * 89) % (stage.height - 140)));
    samples.push(await frame.evaluate(() => window.sample));
  }
  return summaryOf(samples);
}

function summaryOf(samples) {
  const summary = (name) => {
    const sorted = samples
      .slice(WARM_UP)
      .map((sample) => sample[name])
      .sort((one, other) => one - other);
    const at = (share) => Number(sorted[Math.floor(sorted.length * share)].toFixed(1));
    return { median: at(0.5), p95: at(0.95) };
  };
  return { work: summary('work'), drawn: summary('drawn') };
}

/** Runs in the page. A sample is the time at which the first frame with a new value was painted. */
function recordValues(property) {
  const style = getComputedStyle(document.querySelector('button'));
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => window.onSample?.(performance.timeOrigin + performance.now());
  let last = style[property];
  const look = () => {
    if (style[property] !== last) {
      last = style[property];
      port2.postMessage(0);
    }
    window.looking = requestAnimationFrame(look);
  };
  cancelAnimationFrame(window.looking);
  look();
}

/** Runs where the pointer's events arrive. */
function recordMoves() {
  const onMove = ({ timeStamp }) => {
    const { timeOrigin } = performance;
    window.move = { madeAt: timeOrigin + timeStamp, heardAt: timeOrigin + performance.now() };
  };
  addEventListener('pointermove', onMove, true);
}

/** Drags to and fro from a place, where `listener` is the frame that gets the pointer's events. */
async function measureDrag(surface, frame, listener, { x, y }) {
  await listener.evaluate(recordMoves);
  await surface.page.mouse.move(x, y);
  await surface.page.mouse.down();
  const samples = [];
  for (let move = 0; move < WARM_UP + MOVES; move += 1) {
    await frame.evaluate(() => {
      window.sample = new Promise((resolve) => {
        window.onSample = resolve;
      });
    });
    await surface.page.mouse.move(x + 4 + ((move * 7) % 16), y);
    const paintedAt = await frame.evaluate(() => window.sample);
    const { madeAt, heardAt } = await listener.evaluate(() => window.move);
    samples.push({ drawn: paintedAt - madeAt, work: paintedAt - heardAt });
  }
  await surface.page.mouse.up();
  return summaryOf(samples);
}

/** A handle of the first button, and a script of the page that sets the same property. */
async function measurePreview(surface, property, handleName) {
  const frame = await (await surface.frame.elementHandle()).contentFrame();
  await frame.evaluate(recordValues, property);
  await frame.evaluate((name) => {
    const { style } = document.querySelector('button');
    window.onpointermove = ({ buttons, x }) => {
      style[name] = buttons ? `${x / 2}px` : '';
    };
  }, property);
  const bare = await measureDrag(surface, frame, frame, { x: 100, y: 100 });
  await surface.page.mouse.move(100, 100);
  await frame.evaluate(() => {
    window.onpointermove = null;
  });
  await new RequestCard(surface).adjust('button >> nth=0');
  const { x, y } = await surface.page.locator(`.handle.${handleName}`).boundingBox();
  const handle = await measureDrag(surface, frame, surface.page, { x: x + 5, y: y + 5 });
  await surface.card.getByRole('button', { name: 'Discard' }).click();
  await surface.page.close();
  return { property, bare, handle };
}

/** One on every fourth card's heading, so that some are in view and most are not. */
async function annotate(person) {
  for (let index = 0; index < ANNOTATIONS; index += 1) {
    const card = index * (CARDS / ANNOTATIONS);
    const command = await person.writing('Note', {
      description: { noun: 'heading', words: `Plant ${card}` },
    });
    command.subject.targets[0].renderedGrounding.selectors = [
      `article:nth-of-type(${card + 1}) > h3`,
    ];
    await person.command(command);
  }
  await untilDrawn(person);
}

function print({ elements, baseline, armed, marked, previews, machine }) {
  const line = (name, { median, p95 }) =>
    console.log(`  ${name.padEnd(44)} median ${median} ms, p95 ${p95} ms`);
  console.log(`Hover on ${elements} elements, ${MOVES} moves; ${machine}`);
  line('Move to drawn, Point armed', armed.drawn);
  line(`Move to drawn, with ${ANNOTATIONS} Annotations`, marked.drawn);
  line('Move to drawn, bare elementFromPoint', baseline.drawn);
  line('Of that, script and paint, Point armed', armed.work);
  line(`Of that, script and paint, ${ANNOTATIONS} Annotations`, marked.work);
  line('Of that, script and paint, bare', baseline.work);
  for (const { property, bare, handle } of previews) {
    line(`Drag to drawn, ${property} by its handle`, handle.drawn);
    line(`Drag to drawn, ${property} by the page`, bare.drawn);
  }
  const verdict = ({ work }) => (work.p95 <= FRAME_MS ? 'fits' : 'does not fit');
  console.log(`  At p95 the work ${verdict(armed)} in one ${FRAME_MS.toFixed(1)} ms frame.`);
  console.log(`  With ${ANNOTATIONS} Annotations it ${verdict(marked)}.`);
}

const { findChromium, Person, RequestCard, Sandbox, Surface } = await importSupport(
  'chromium',
  'person',
  'requests',
  'sandbox',
  'surface',
);

/** Outside the test runner, `Surface.open` waits only five seconds, which a busy machine can exceed. */
async function open(context, url) {
  const surface = new Surface(await context.newPage());
  await surface.page.goto(url);
  await surface.page.locator('iframe[aria-busy="false"]').waitFor({ timeout: 60_000 });
  await surface.ready();
  return surface;
}

const sandbox = new Sandbox();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const url = await sandbox.open(sandbox.write('index.html', largePage()));
  const surface = await open(context, url);
  await surface.inArtifact(record);
  const elements = await surface.inArtifact((root) => root.querySelectorAll('*').length);
  const baseline = await measure(surface, true);
  await surface.arm();
  const armed = await measure(surface, false);
  if (!(await surface.inArtifact((root) => root.querySelector('visual-intent-layer') !== null))) {
    throw new Error('The layer drew nothing, so there is nothing to time.');
  }
  await surface.page.goto('about:blank');
  const previews = [
    await measurePreview(await open(context, url), 'border-radius', 'radius'),
    await measurePreview(await open(context, url), 'width', 'width'),
  ];
  await annotate(new Person(url));
  const annotated = await open(context, url);
  // Only a mark can put the layer's element there, as no tool is armed yet.
  await annotated.artifact.locator('visual-intent-layer').waitFor({ state: 'attached' });
  await annotated.inArtifact(() => new Promise((resolve) => requestIdleCallback(resolve)));
  await annotated.inArtifact(record);
  await annotated.arm();
  const marked = await measure(annotated, false);
  const load = loadavg()[0].toFixed(1);
  const machine = `${cpus().length} × ${cpus()[0].model}, load ${load}, Chromium ${browser.version()}`;
  const result = { elements, baseline, armed, marked, previews, machine };
  if (process.argv.includes('--json')) {
    console.log(JSON.stringify(result));
  } else {
    print(result);
  }
} finally {
  await browser.close();
  await sandbox.dispose();
}
