import { pagePast } from '../../probe/past/page-past.ts';
import { onViolation } from '../../probe/past/violations.ts';
import type { Tell } from './shell-port.ts';

/** Tells the shell, once for each use, of each remote origin that the content policy blocks. */
export function reportViolations(tell: Tell): void {
  onViolation((origin, use) => {
    const uses = pagePast.blocked.get(origin) ?? [];
    if (origin !== location.origin && !uses.includes(use)) {
      pagePast.blocked.set(origin, [...uses, use]);
      tell({ type: 'blocked', origin, use });
    }
  });
}
