import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, cpSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../support/apps.ts';
import { test as base, expect } from '../support/provenance.ts';
import { runLoop } from '../support/react-app.ts';
import { REPOSITORY } from '../support/sandbox.ts';

const FIXTURES = join(REPOSITORY, 'fixtures/frameworks');

const test = base.extend({
  /** `serveNext(flag)` gives the address of a dev server for a copy of the app. */
  serveNext: async ({ sandbox, context }, use) => {
    const { project } = sandbox;
    cpSync(join(FIXTURES, 'next'), project, { recursive: true });
    // Turbopack follows no link out of the project.
    const copying = { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE };
    cpSync(join(FIXTURES, 'node_modules'), join(project, 'node_modules'), copying);
    sandbox.write('.gitignore', 'node_modules\n.next\n');
    const guard = JSON.stringify(join(REPOSITORY, 'tests/frameworks/loopback-only.cjs'));
    const env = {
      ...sandbox.env,
      NEXT_TELEMETRY_DISABLED: '1',
      NODE_OPTIONS: `--require ${guard}`,
    };
    const started = [];
    await use(async (flag) => {
      const port = String(await freePort());
      const args = ['node_modules/next/dist/bin/next', 'dev', flag, '-H', 'localhost', '-p', port];
      // It starts processes of its own, which go with its group.
      const options = { cwd: project, env, stdio: 'ignore', detached: true };
      started.push(spawn(process.execPath, args, options));
      const url = `http://localhost:${port}`;
      const answers = () => fetch(url).then(Boolean, () => false);
      await expect.poll(answers, { timeout: 180_000 }).toBe(true);
      return url;
    });
    await Promise.all(context.pages().map((page) => page.close()));
    for (const child of started.filter(({ exitCode }) => exitCode === null)) {
      process.kill(-child.pid, 'SIGKILL');
      await once(child, 'exit');
    }
  },
});

async function shiftLines(app, round) {
  await app.edit('components/Counter.jsx', 'import', '// One line more.\nimport');
  await app.addTwin('components/Tips.jsx', 'li', 'tip-water', `tip-${round}`);
  await app.addTwin('components/PlantCard.jsx', 'p', 'card-light', `light-${round}`);
  await app.addTwin('app/page.jsx', 'p', 'lead', `lead-${round}`);
}

for (const bundler of ['turbopack', 'webpack']) {
  test(`Next.js with ${bundler}`, async ({ context, serveNext, reviewMarked }) => {
    const complaints = [];
    context.on('console', (message) => {
      if (/hydrat/i.test(message.text())) {
        complaints.push(message.text());
      }
    });
    const app = await reviewMarked(await serveNext(`--${bundler}`));
    const isHydrated = (element) => Object.keys(element).some((key) => key.startsWith('__react'));
    await expect.poll(() => app.find('counter').evaluate(isHydrated)).toBe(true);

    await test.step('a server action passes the gateway', async () => {
      await app.use('counter');
      await app.find('input').fill('basil');
      await app.use('subscribe');
      await expect(app.find('answer')).toHaveText('Subscribed basil.');
    });

    await test.step('the loop', () =>
      runLoop(app, { mark: 'title', file: 'app/page.jsx', from: 'Grow something', to: 'Sow' }));

    await expect(app.find('counter')).toHaveText('Watered 1 times');
    await app.surface.inArtifact(() => {
      window.isFirstLoad = true;
    });

    await test.step('client and server components have their lines', async () => {
      const received = await app.measure();
      const chain = ['PlantList', 'Home'];
      expect(received['card-add']).toMatchObject({ component: 'PlantCard', chain, key: 'thyme' });
      expect(received.counter).toMatchObject({ component: 'Counter', chain: ['Home'] });
      expect(received['about-link']).toMatchObject({ component: 'Layout', drawnBy: 'Link' });
    });

    await test.step('and keep them through hot updates', async () => {
      await shiftLines(app, 1);
      await shiftLines(app, 2);
      // With webpack, some tags of an edited server component can only be inferred.
      await app.measure(undefined, bundler === 'webpack' ? 0.85 : 0.95);
      // Next.js mounts the counter afresh for these edits, with or without a review.
      // With webpack, the page also reloads itself once in this run of edits.
      if (bundler === 'turbopack') {
        expect(await app.surface.inArtifact(() => window.isFirstLoad)).toBe(true);
      }
    });

    expect(complaints).toEqual([]);
  });
}
