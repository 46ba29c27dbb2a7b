// A whole conversation through each real harness, with nothing typed in its terminal but the opening.

import { setTimeout as pause } from 'node:timers/promises';
import { Person } from '../support/person.ts';
import { expect } from '../support/setup.ts';
import { replaceIn } from '../support/source.ts';
import { Surface } from '../support/surface.ts';
import { run } from './harnesses.ts';
import { HARNESSES, test } from './terminals.ts';

const SENTENCE = 'There is news in the visual-intent review. Call its check_in tool to get it.';
const PAGE = '<!doctype html><title>Shop</title><h1 style="color: black">Plants</h1>';
/** How long a harness is given to become idle, and to show that it has not been woken. */
const QUIET_MS = 3000;

async function openReview(sandbox, model, name) {
  const path = sandbox.write(name, PAGE);
  const opened = await model.call('open_visual_review', { path, waitMs: 0 });
  return { path, url: opened.match(/http:[^\s\\]+#[\w-]+/)[0] };
}

async function endTurn(model) {
  await model.endTurn();
  await pause(QUIET_MS);
  expect(model.requests.map(({ latest }) => latest)).toEqual([]);
}

/** Does what should wake the agent, prints how long that took, and gives the request. */
async function wake(model, what, act) {
  const from = Date.now();
  await act();
  const request = await model.next();
  expect(request.latest).toContain(SENTENCE);
  expect(request.latest).not.toContain('Make it');
  console.log(`    ${what}: woken in ${request.at - from} ms`);
  return request;
}

for (const name of ['Claude Code', 'Codex', 'opencode', 'opencode 2', 'pi']) {
  test.describe(name, () => {
    test.beforeEach(({ terminals }) => terminals.setUp(name));

    test('Send, a question, a reply, an edit and verdicts', async ({
      sandbox,
      model,
      terminals,
      context,
    }) => {
      await (await terminals.start())('Open the page for review');
      const { path, url } = await openReview(sandbox, model, 'index.html');
      await endTurn(model);
      const surface = await Surface.open(context, url);
      await expect(surface.rail).toContainText('will be woken');

      await surface.annotate('h1', 'Make it louder');
      await wake(model, 'Send', () => surface.send());
      const [annotationId] = (await model.call('check_in', { maxImages: 0 })).match(/ann_\w+/);
      const options = [{ label: 'Red', css: 'color: red' }, { label: 'Larger' }];
      await model.call('acknowledge_intent', { annotationId, question: 'How?', options });
      await endTurn(model);

      await wake(model, 'Reply', () => surface.press('louder', 'Red'));
      expect(await model.call('check_in')).toContain('picked your option: Red');
      replaceIn(path, 'black', 'red');
      await model.call('acknowledge_intent', { annotationId, message: 'It is red.' });
      expect(await model.call('get_intent_status', { annotationId })).toContain('#ff0000');
      await model.endTurn();
      await expect(surface.row('louder')).toContainText('It is red.');
      await surface.press('louder', 'Approve');
      await pause(QUIET_MS);
      expect(model.requests).toEqual([]);

      await wake(model, 'Undo', () => surface.press('louder', 'Undo'));
      expect(await model.call('check_in')).toContain('undid their verdict');
      const duringHold = async (...acts) => {
        const held = model.call('check_in', { waitMs: 50_000 });
        await expect(surface.rail).toContainText('is listening');
        for (const act of acts) {
          await act();
        }
        return held;
      };
      const press = (label) => () =>
        surface.rail.getByRole('button', { name: label, exact: true }).click();
      expect(await duringHold(press('Approve'))).toContain('closed every Annotation');
      expect(await duringHold(press('Undo'))).toContain('undid their verdict');
      expect(await duringHold(press('Ask agent to stop'))).toContain('ASKS YOU TO STOP');
      expect(await duringHold(press('Withdraw request'))).toContain('withdrew the request');
      await endTurn(model);
    });

    test('of two agents in a project, only the owner is woken', async ({
      sandbox,
      model,
      terminals,
    }) => {
      const people = {};
      for (const page of ['ferns', 'palms']) {
        await (await terminals.start())(`Open the page on ${page}`);
        people[page] = new Person((await openReview(sandbox, model, `${page}.html`)).url);
        await endTurn(model);
      }
      for (const page of ['ferns', 'palms']) {
        const { whole } = await wake(model, page, () => people[page].send(`Make it about ${page}`));
        expect(whole).toContain(`Open the page on ${page}`);
        expect(await model.call('check_in')).toContain(`Make it about ${page}`);
        const [envelopeId] = (await model.next()).latest.match(/env_\w+/);
        await model.call('acknowledge_intent', { envelopeId });
        await endTurn(model);
      }
    });

    test('a Send after Escape wakes it, or the rail says otherwise', async ({
      sandbox,
      model,
      terminals,
      context,
    }) => {
      await (await terminals.start())('Open the page for review');
      const { url } = await openReview(sandbox, model, 'index.html');
      model.requests.length = 0;
      // opencode asks for a second press.
      for (const _ of name.startsWith('opencode') ? [1, 2] : [1]) {
        await terminals.tmux('send-keys', 'Escape');
        await pause(500);
      }
      await pause(QUIET_MS);
      const send = () => new Person(url).send('Make it louder');
      if (name === 'Codex') {
        const surface = await Surface.open(context, url);
        await send();
        await expect(surface.rail).toContainText('has not checked in since the wake');
      } else {
        await wake(model, 'Send', send);
      }
    });

    test('a run with one prompt ends', async ({ machine, sandbox, model }) => {
      const { command, once } = HARNESSES[name];
      // The run may have been started by an agent in a terminal, and inherit this.
      sandbox.env.CLAUDE_CODE_ENTRYPOINT = 'cli';
      if (name === 'opencode 2') {
        // Its first prompt would come before its service has started the server.
        await expect.poll(() => run(machine, command[0], ['mcp', 'list'])).toContain('connected');
      }
      const running = run(machine, command[0], [...once, 'Open the page for review']);
      await openReview(sandbox, model, 'index.html');
      await model.endTurn();
      expect(await running).toContain('That is all for now.');
    });
  });
}

test('Gemini CLI cannot be woken, and takes the sentence that the rail gives', async ({
  sandbox,
  model,
  terminals,
  context,
}) => {
  await terminals.setUp('Gemini CLI');
  const type = await terminals.start();
  await type('Open the page for review');
  const surface = await Surface.open(context, (await openReview(sandbox, model, 'index.html')).url);
  await endTurn(model);
  await expect(surface.rail).toContainText('Gemini CLI cannot be woken');
  await surface.annotate('h1', 'Make it louder');
  await surface.send();

  await type(await surface.rail.locator('q').textContent());
  const [annotationId] = (await model.call('check_in')).match(/ann_\w+/);
  await model.call('acknowledge_intent', {
    annotationId,
    question: 'How?',
    options: [{ label: 'Red' }],
  });
  const held = model.call('check_in', { waitMs: 50_000 });
  await surface.press('louder', 'Red');
  expect(await held).toContain('picked your option: Red');
  await endTurn(model);
});
