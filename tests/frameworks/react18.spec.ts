import { copyApp, freePort, Vite } from '../support/apps.ts';
import { expect, test } from '../support/provenance.ts';
import { measureReactApp, runLoop } from '../support/react-app.ts';

/** The same app as for React 19, with this folder's packages. */
async function serve(sandbox) {
  copyApp(sandbox, '../apps/react', 'frameworks');
  const vite = new Vite(sandbox, 'localhost', await freePort());
  await vite.start();
  return vite.url;
}

test('React 18: locations are right, though the compiled lines are off', async ({
  sandbox,
  reviewMarked,
}) => {
  const url = await serve(sandbox);
  const compiled = await (await fetch(`${url}/src/Counter.jsx`)).text();
  expect(Number(/lineNumber: (\d+)/.exec(compiled)[1])).toBeGreaterThan(10);
  await measureReactApp(await reviewMarked(url));
});

test('React 18: the loop', async ({ sandbox, reviewMarked }) => {
  const app = await reviewMarked(await serve(sandbox));
  await runLoop(app, { mark: 'title', file: 'src/Home.jsx', from: 'Grow something', to: 'Sow' });
});
