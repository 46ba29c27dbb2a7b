// What a host pays for `visual-intent hook` after a tool call, when there is nothing to say.
import { spawnSync } from 'node:child_process';
import { importSupport } from './support.mjs';

const { EXECUTABLE, Sandbox } = await importSupport('sandbox');
const EVENT = JSON.stringify({ hook_event_name: 'PostToolUse', tool_name: 'Bash' });
const sandbox = new Sandbox();

function measure(name, args) {
  const times = Array.from({ length: 40 }, () => {
    const start = performance.now();
    spawnSync(EXECUTABLE, args, { input: EVENT, cwd: sandbox.project, env: sandbox.env });
    return performance.now() - start;
  }).sort((one, other) => one - other);
  console.log(`${name}: ${times[20].toFixed(1)} / ${times[37].toFixed(1)} ms`);
}

try {
  measure('--version, as a baseline', ['--version']);
  measure('No data directory', ['hook']);
  await (await sandbox.agent()).open(sandbox.write('index.html', '<h1>Title</h1>'));
  measure('An open review with nothing new', ['hook']);
} finally {
  await sandbox.dispose();
}
