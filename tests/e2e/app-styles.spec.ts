import { openApp, Vite } from '../support/apps.ts';
import { expect, Surface, test } from '../support/surface.ts';

/** The target's rules, each as its declarations and its place, if it has one. */
async function rulesIn(agent, tool, args = {}) {
  const [{ targets }] = (await agent.json(tool, args)).annotations;
  const entries = (targets[0].styles ?? []).map(({ declarations, file, line }) => [
    declarations.join('; '),
    file ? `${file}:${line}` : 'nowhere',
  ]);
  return Object.fromEntries(entries);
}

async function sendNote(sandbox, context, vite, target) {
  const agent = await sandbox.agent();
  const surface = await Surface.open(context, await openApp(sandbox, vite.url));
  await surface.annotate(target, 'Restyle this');
  await surface.send();
  return agent;
}

test('a rule has its line on disk, however Vite serves it', async ({ sandbox, context }) => {
  const outside = sandbox.write('../outside.css', '.probe { z-index: 8 }\n');
  const files = {
    'public/linked.css': '\n.probe { margin-top: 1px }\n',
    'src/imported.css': '\n\n.probe { margin-left: 2px }\n',
    'src/plain.css': '@import "./imported.css";\n\n\n.probe { margin-right: 3px }\n',
    'src/look.module.css': '.other { top: 0 }\n.look { margin-bottom: 4px }\n',
    'index.html': `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="/linked.css">
    <style>
      .probe { padding-top: 5px }
    </style>
    <style data-vite-dev-id="${outside}">.probe { z-index: 8 }</style>
    <style data-vite-dev-id="${sandbox.project}/src/imported.css">.probe { order: 9 }</style>
    <div id="app"></div><script type="module" src="/src/main.js"></script>`,
    'src/App.vue': `<script setup>
    import './plain.css';
    import styles from './look.module.css';
    </script>
    <template><h1 class="probe" :class="styles.look">Trail Log</h1></template>
    <style scoped>

    .probe { padding-left: 6px }
    </style>`,
  };
  const vite = await Vite.of(sandbox, 'vue', { files });
  const agent = await sendNote(sandbox, context, vite, 'h1');
  const places = {
    'margin-top: 1px': 'public/linked.css:2',
    'margin-left: 2px': 'src/imported.css:3',
    'margin-right: 3px': 'src/plain.css:4',
    'margin-bottom: 4px': 'src/look.module.css:2',
    'padding-top: 5px': 'index.html:3',
    'padding-left: 6px': 'src/App.vue:8',
  };
  const forged = { 'z-index: 8': 'nowhere', 'order: 9': 'nowhere' };
  expect(await rulesIn(agent, 'check_in')).toMatchObject({ ...places, ...forged });
});

test("a Svelte block's rule is found again after an edit", async ({ sandbox, context }) => {
  const vite = await Vite.of(sandbox, 'svelte');
  vite.edit('src/Counter.svelte', '</div>', '</div>\n<style>\noutput { order: 1 }\n</style>');
  const agent = await sendNote(sandbox, context, vite, 'output');
  expect(await rulesIn(agent, 'check_in')).toMatchObject({ 'order: 1': 'src/Counter.svelte:10' });

  const { deliveries } = await agent.json('check_in');
  vite.edit('src/Counter.svelte', 'output { order: 1 }', '\noutput { order: 2 }');
  await expect
    .poll(() => rulesIn(agent, 'get_intent_status', { envelopeId: deliveries[0].envelopeId }))
    .toMatchObject({ 'order: 2': 'src/Counter.svelte:11' });
});
