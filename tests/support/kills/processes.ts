import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { EXECUTABLE } from '../sandbox.ts';

async function ps(...args) {
  try {
    return (await promisify(execFile)('ps', args, { maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    // That is how it says that the process has gone.
    if (error.code === 1) {
      return '';
    }
    throw error;
  }
}

async function allProcesses() {
  const lines = (await ps('-A', '-ww', '-o', 'pid=,args=')).trim().split('\n');
  return lines.map((line) => ({ pid: Number.parseInt(line, 10), line }));
}

/** The sandbox's services, including one that is still starting and has no record yet. */
export async function servicesOf(sandbox) {
  const pids = [];
  for (const { pid, line } of await allProcesses()) {
    const whole = line.includes(`${EXECUTABLE} serve`) ? await ps('eww', '-p', String(pid)) : '';
    if (whole.includes(`VISUAL_INTENT_DATA_DIR=${sandbox.dataDir}`)) {
      pids.push(pid);
    }
  }
  return pids;
}

/** The processes that name one of the sandbox's profiles: browsers, their children and keepers. */
export async function browsersOf(sandbox) {
  return (await allProcesses()).filter(({ line }) => line.includes(`${sandbox.dataDir}/profiles/`));
}

/** Whether it was still there to be killed. */
export function kill(pid) {
  try {
    return pid !== undefined && process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (error.code === 'ESRCH') {
      return false;
    }
    throw error;
  }
}
