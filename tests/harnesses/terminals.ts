// Each harness in a terminal, set up to talk to a scripted model.

import { readdirSync } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { test as base, expect } from '../support/setup.ts';
import { provide, run } from './harnesses.ts';
import { ScriptedModel } from './scripted-model.ts';

function configureOpencode(machine, url) {
  const options = { baseURL: `${url}/v1`, apiKey: 'x' };
  machine.write('~/.config/opencode/opencode.json', {
    model: 's/m',
    provider: { s: { npm: '@ai-sdk/openai-compatible', options, models: { m: {} } } },
  });
  return { OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' };
}

/** `configure` writes a harness's settings, and returns its variables. `ready` is on its screen. */
export const HARNESSES = {
  'Claude Code': {
    command: ['claude', '--permission-mode', 'default'],
    once: ['-p', '--permission-mode', 'default'],
    ready: /for shortcuts|manual mode/,
    configure(machine, url) {
      machine.write('~/.claude.json', {
        hasCompletedOnboarding: true,
        projects: { [machine.sandbox.project]: { hasTrustDialogAccepted: true } },
      });
      machine.write('~/.claude/settings.json', {
        enabledMcpjsonServers: ['visual-intent'],
        permissions: { allow: ['mcp__visual-intent'] },
      });
      return { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: 'x' };
    },
  },
  Codex: {
    command: ['codex'],
    once: ['exec', '--skip-git-repo-check'],
    ready: /for shortcuts|Ask Codex/,
    firstQuestion: { shows: 'Trust all and continue', keys: ['Down', 'Enter'] },
    stop: ['app-server', 'daemon', 'stop'],
    configure(machine, url) {
      machine.write(
        '~/.codex/config.toml',
        `model = "m"\nmodel_provider = "s"
[model_providers.s]\nname = "s"\nbase_url = "${url}/v1"\nwire_api = "responses"
[projects."${machine.sandbox.project}"]\ntrust_level = "trusted"\n`,
      );
      return {};
    },
  },
  opencode: {
    command: ['opencode'],
    once: ['run'],
    ready: /Ask anything/,
    configure: configureOpencode,
  },
  'opencode 2': {
    command: ['opencode2'],
    folder: 'opencode2',
    once: ['run'],
    ready: /Ask anything/,
    stop: ['service', 'stop'],
    configure: configureOpencode,
  },
  pi: {
    command: ['pi', '--provider', 's', '--model', 'm'],
    once: ['--provider', 's', '--model', 'm', '-p'],
    ready: /visual-intent\.js/,
    configure(machine, url) {
      const provider = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'x' };
      machine.write('~/.pi/agent/models.json', {
        providers: { s: { ...provider, models: [{ id: 'm' }] } },
      });
      machine.write('~/.pi/agent/trust.json', { [machine.sandbox.project]: true });
      return { PI_OFFLINE: '1' };
    },
  },
  'Gemini CLI': {
    command: ['gemini', '-m', 'm', '--approval-mode', 'yolo'],
    flags: ['--harness', 'gemini'],
    ready: /Type your message/,
    configure(machine, url) {
      machine.write('~/.gemini/settings.json', {
        security: { auth: { selectedType: 'gemini-api-key' } },
      });
      return {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: 'x',
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
      };
    },
  },
};

/** Terminals in one tmux server of the test's own. */
class Terminals {
  count = 0;

  constructor(machine, model) {
    Object.assign(this, { machine, model });
  }

  tmux(...args) {
    return run(this.machine, 'tmux', ['-S', join(this.machine.sandbox.folder, 'tmux'), ...args]);
  }

  async setUp(name) {
    this.harness = HARNESSES[name];
    const { command, folder, configure, flags = [] } = this.harness;
    provide(this.machine, command[0], folder);
    Object.assign(
      this.machine.sandbox.env,
      { LANG: 'C.UTF-8' },
      configure(this.machine, this.model.url),
    );
    await this.machine.setup(...flags);
  }

  screenOf(session) {
    return this.tmux('capture-pane', '-p', '-t', session);
  }

  /** Starts the harness in a new terminal, and gives a function that types a prompt there. */
  async start() {
    const session = `agent${++this.count}`;
    await this.tmux(
      'new-session',
      '-d',
      '-s',
      session,
      '-x',
      '160',
      '-y',
      '50',
      ...this.harness.command,
    );
    const { firstQuestion, ready } = this.harness;
    if (firstQuestion && this.count === 1) {
      await expect.poll(() => this.screenOf(session)).toContain(firstQuestion.shows);
      await pause(1000);
      await this.tmux('send-keys', '-t', session, ...firstQuestion.keys);
      await expect.poll(() => this.screenOf(session)).not.toContain(firstQuestion.shows);
    }
    await expect.poll(() => this.screenOf(session)).toMatch(ready);
    return async (prompt) => {
      await this.tmux('send-keys', '-t', session, '-l', prompt);
      await expect.poll(() => this.screenOf(session)).toContain(prompt.slice(0, 30));
      // An Enter that follows fast typing at once is taken for part of a paste.
      await pause(3000);
      await this.tmux('send-keys', '-t', session, 'Enter');
    };
  }

  async stop(testInfo) {
    for (let at = 1; at <= this.count; at++) {
      await testInfo.attach('screen', { body: await this.screenOf(`agent${at}`).catch(String) });
    }
    await this.tmux('kill-server').catch(() => {});
    if (this.harness?.stop) {
      await run(this.machine, this.harness.command[0], this.harness.stop).catch(() => {});
    }
    // Codex leaves a process running from the copy of itself that it made in the sandbox.
    for (const pid of readdirSync('/proc').filter(Number)) {
      const program = await readlink(`/proc/${pid}/exe`).catch(() => '');
      if (program.startsWith(`${this.machine.home}/`)) {
        process.kill(Number(pid), 'SIGKILL');
      }
    }
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  model: async ({}, use) => {
    const model = await new ScriptedModel().start();
    await use(model);
    model.stop();
  },

  terminals: async ({ machine, model }, use, testInfo) => {
    const terminals = new Terminals(machine, model);
    await use(terminals);
    await terminals.stop(testInfo);
  },
});
