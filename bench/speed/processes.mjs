import { readdirSync, readFileSync } from 'node:fs';

const MS_A_TICK = 10;
const PAGES_A_MIB = 256;

/** Every process, from Linux's /proc, with its processor time and its resident MiB. */
function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const stat = readFileSync(`/proc/${Number(name)}/stat`, 'utf8');
      const fields = stat
        .slice(stat.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      const [time, memory] = [(fields[11] + fields[12]) * MS_A_TICK, fields[21] / PAGES_A_MIB];
      return [{ pid: Number(name), parent: fields[1], time, memory }];
    } catch {
      return [];
    }
  });
}

/** A process's own `time` or `memory`, and that with all that it has started. */
export function useOf(resource, pid, all = processes()) {
  const own = all.find((each) => each.pid === pid)[resource];
  const children = all.filter(({ parent }) => parent === pid);
  const whole = children.reduce((sum, child) => sum + useOf(resource, child.pid, all).whole, own);
  return { own, whole };
}
