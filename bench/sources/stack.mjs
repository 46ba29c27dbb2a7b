// Serves a copy of one app, points at its targets in a real tab, and returns what the agent is told.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { importSupport, untilDrawn } from '../support.mjs';
import { expect, PATIENCE_MS, until } from '../verdicts/harness.mjs';
import { copyFolder } from '../verdicts/served-app.mjs';

const { copyApp, disarm, freePort, Person, REPOSITORY, Sandbox, Surface } = await importSupport(
  'app-review',
  'apps',
  'person',
  'sandbox',
  'surface',
);

const STACKS = join(REPOSITORY, 'fixtures/stacks');
/** More would not fit in one briefing. */
const NOTES_PER_SEND = 10;
const LOOPBACK_ONLY = join(REPOSITORY, 'tests/frameworks/loopback-only.cjs');

function copyStack(sandbox, name) {
  if (name !== 'next') {
    copyApp(sandbox, name, 'stacks');
    return;
  }
  // Turbopack follows no link out of the project.
  cpSync(join(STACKS, name), sandbox.project, { recursive: true });
  execFileSync('cp', ['-al', join(STACKS, 'node_modules'), sandbox.project]);
  sandbox.write('.gitignore', 'node_modules\n.next\n');
}

async function serve(sandbox, { command, env }) {
  const port = await freePort();
  const [program, ...args] = command.map((word) => word.replace('PORT', port));
  const child = spawn(program, args, {
    cwd: sandbox.project,
    env: { ...sandbox.env, ...env, NODE_OPTIONS: `--require ${JSON.stringify(LOOPBACK_ONLY)}` },
    stdio: 'ignore',
    // A server may start processes of its own, which go with its group.
    detached: true,
  });
  return { url: `http://127.0.0.1:${port}`, stop: () => process.kill(-child.pid, 'SIGKILL') };
}

/** A point of the element itself, rather than of an element in it, if it has one. */
function ownPointOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const points = [width / 2, 3, width - 3].flatMap((x) =>
    [height / 2, 3, height - 3].map((y) => ({ x, y })),
  );
  const isOwn = ({ x, y }) => element.ownerDocument.elementFromPoint(left + x, top + y) === element;
  return points.find(isOwn) ?? points[0];
}

async function annotate(surface, target, previous) {
  const { route, clicks = [], frame, selector, note } = target;
  const root = frame ? surface.artifact.frameLocator(frame) : surface.artifact;
  if (route !== previous?.route || String(clicks) !== String(previous.clicks ?? [])) {
    await disarm(surface);
    const page = await (await surface.frame.elementHandle()).contentFrame();
    await page.goto(new URL(route, page.url()).href);
    await surface.ready();
    for (const click of clicks) {
      await root.locator(click).click();
    }
  }
  const element = root.locator(selector);
  await element.scrollIntoViewIfNeeded();
  await surface.arm();
  await element.hover({ position: await element.evaluate(ownPointOf), force: true });
  await surface.page.mouse.down();
  await surface.page.mouse.up();
  await expect(surface.note, `${selector} opens the card`).toBeFocused();
  await surface.note.fill(note);
  await surface.queue();
}

/** The briefing of each target, in order. `folder` holds an app that is not a fixture. */
export async function briefingsOf(browser, { name, folder, labels, withoutEvidence }) {
  const sandbox = new Sandbox();
  const context = await browser.newContext({ viewport: { width: 1600, height: 1000 } });
  context.setDefaultTimeout(PATIENCE_MS);
  let server;
  try {
    if (withoutEvidence) {
      sandbox.env.VISUAL_INTENT_CHROMIUM = '/no/chromium';
    }
    if (folder) {
      copyFolder(sandbox, folder);
    } else {
      copyStack(sandbox, name);
    }
    server = await serve(sandbox, labels);
    await until(() => fetch(server.url).then(Boolean, () => false), 'The server starts');
    // A dev server reloads the page when it has bundled the packages that a first visit asks for.
    const visitor = await context.newPage();
    await visitor.goto(server.url + labels.targets[0].route, { waitUntil: 'networkidle' });
    await visitor.close();

    const agent = await sandbox.agent();
    const { reviewUrl } = await agent.json('open_visual_review', { url: server.url, waitMs: 0 });
    const surface = await Surface.open(context, reviewUrl);
    const briefings = [];
    for (const [index, target] of labels.targets.entries()) {
      await annotate(surface, target, labels.targets[index - 1]);
      if ((index + 1) % NOTES_PER_SEND === 0 || index + 1 === labels.targets.length) {
        await surface.send();
        if (!withoutEvidence) {
          await untilDrawn(new Person(reviewUrl));
        }
        const text = await agent.text('check_in', { waitMs: 0 });
        await agent.text('acknowledge_intent', { envelopeId: text.match(/env_\w+/)[0] });
        briefings.push(...text.match(/^#\d+ ann_.*\n(?:.+\n?)+/gm));
      }
    }
    return briefings;
  } finally {
    await context.close();
    server?.stop();
    await sandbox.dispose();
  }
}
