import type { OriginUse } from '../protocol/origins.ts';
import type { Tell } from './shell-port.ts';

const USES: Record<string, OriginUse | undefined> = {
  style: 'style',
  font: 'font',
  img: 'image',
  media: 'media',
  script: 'script',
  frame: 'frame',
  connect: 'data',
};

/** Tells the shell of each remote origin that the content policy keeps the page from, once a use. */
export function reportViolations(tell: Tell): void {
  const told = new Set<string>();
  const onViolation = (event: SecurityPolicyViolationEvent) => {
    const use = USES[event.effectiveDirective.split('-')[0] ?? ''];
    // A policy that the page sets for itself cannot name frame ancestors. The gateway's does.
    const isGateways = event.originalPolicy.includes('frame-ancestors');
    if (!use || !isGateways || !/^(http|ws)s?:/.test(event.blockedURI)) {
      return;
    }
    const { origin } = new URL(event.blockedURI.replace(/^ws/, 'http'));
    if (origin !== location.origin && !told.has(`${use} ${origin}`)) {
      told.add(`${use} ${origin}`);
      tell({ type: 'blocked', origin, use });
    }
  };
  addEventListener('securitypolicyviolation', onViolation, true);
}
