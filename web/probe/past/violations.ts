import type { OriginUse } from '../../protocol/origins.ts';

const USES: Record<string, OriginUse | undefined> = {
  style: 'style',
  font: 'font',
  img: 'image',
  media: 'media',
  script: 'script',
  frame: 'frame',
  connect: 'data',
};

/** The ending that tells the gateway's content policy from a page's or an app's own. */
const GATEWAYS_ENDING = "connect-src 'self' data: blob:; form-action 'none'; frame-ancestors";

/** Calls `listener` whenever the gateway's content policy keeps the page from an origin. */
export function onViolation(listener: (origin: string, use: OriginUse) => void): void {
  const onEvent = (event: SecurityPolicyViolationEvent) => {
    const use = USES[event.effectiveDirective.split('-')[0] ?? ''];
    const isGateways = event.originalPolicy.includes(GATEWAYS_ENDING);
    if (use && isGateways && /^(http|ws)s?:/.test(event.blockedURI)) {
      listener(new URL(event.blockedURI.replace(/^ws/, 'http')).origin, use);
    }
  };
  addEventListener('securitypolicyviolation', onEvent, true);
}
