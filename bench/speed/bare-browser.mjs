// A Chromium with as little as possible attached. Playwright holds each new process until it has set
// up a world of its own there, and follows every request, which a person's browser does not do.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium, VIEWPORT } from './review.mjs';

const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

/** Gives a function that sends a DevTools command and awaits its result. */
function callerOf({ stdio: [, , , commands, replies] }) {
  const waiting = new Map();
  let unread = '';
  replies.setEncoding('utf8').on('data', (text) => {
    const messages = (unread + text).split('\0');
    unread = messages.pop();
    for (const message of messages.map((each) => JSON.parse(each))) {
      waiting.get(message.id)?.(message);
    }
  });
  return async (method, params = {}, sessionId = undefined) => {
    const id = waiting.size + 1;
    const { result, error } = await new Promise((resolve) => {
      waiting.set(id, resolve);
      commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
    if (error) {
      throw new Error(`${method}: ${error.message}`);
    }
    return result;
  };
}

/** The few of a Playwright page's methods that timing a load needs. They reach the top frame only. */
function pageOver(call) {
  return {
    addInitScript: (script, argument) =>
      call('Page.addScriptToEvaluateOnNewDocument', {
        source: `(${script})(${JSON.stringify(argument)})`,
      }),
    goto: (url) => call('Page.navigate', { url }),
    screenshot: () => call('Page.captureScreenshot', { format: 'jpeg' }),
    async evaluate(script) {
      const options = { expression: `(${script})()`, awaitPromise: true, returnByValue: true };
      return (await call('Runtime.evaluate', options)).result.value;
    },
  };
}

async function withTab(call, use) {
  const context = await call('Target.createBrowserContext');
  try {
    const tab = await call('Target.createTarget', { url: 'about:blank', ...context, ...VIEWPORT });
    const { sessionId } = await call('Target.attachToTarget', { ...tab, flatten: true });
    await call('Page.enable', {}, sessionId);
    return await use(pageOver((method, params) => call(method, params, sessionId)));
  } finally {
    await call('Target.disposeBrowserContext', context);
  }
}

/** `use` is given a function that lends an empty tab with no cookies or cache. */
export async function withBareBrowser(use) {
  const profile = mkdtempSync(join(tmpdir(), 'visual-intent-bench-'));
  const child = spawn(findChromium(), [...FLAGS, `--user-data-dir=${profile}`, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  const call = callerOf(child);
  try {
    return await use((useTab) => withTab(call, useTab));
  } finally {
    void call('Browser.close');
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
