import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** `setup` puts the executable's name or path here. */
const PROGRAM = 'VISUAL_INTENT_PROGRAM';

/** What `wait --json` prints. */
export interface News {
  sessionId: string;
  text: string;
}

/** Runs one `visual-intent wait` at a time, and the next after each wake. */
export function waiterFor(wake: (news: News) => unknown) {
  let child: ChildProcess | undefined;

  async function wakeAndGoOn(printed: string, cwd: string | undefined): Promise<void> {
    const news: News = JSON.parse(printed);
    start(cwd);
    await wake(news);
  }

  function start(cwd: string | undefined): void {
    if (child) {
      return;
    }
    const started = spawn(PROGRAM, ['wait', '--for', 'plugin', '--json'], {
      cwd,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let printed = '';
    const end = (code?: number | null) => {
      if (child === started) {
        child = undefined;
        if (code === 0) {
          // The review says so if no Check-In follows.
          wakeAndGoOn(printed, cwd).catch(() => undefined);
        }
      }
    };
    child = started;
    started.on('error', () => end()).on('close', end);
    started.stdout.on('data', (text) => {
      printed += text;
    });
    // A harness that has been given one prompt must be able to exit.
    started.unref();
    (started.stdout as Partial<Socket>).unref?.();
  }

  function stop(): void {
    child?.kill();
    child = undefined;
  }

  return { start, stop };
}
