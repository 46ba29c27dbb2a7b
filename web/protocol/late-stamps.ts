/** An app's stamps may need a source map, which a proposal does not wait for. */
import type { ProposedTarget, Stamp } from './tab.ts';

/** A target's own, then those of what it encloses. */
export type TargetStamps = (Stamp | undefined)[];

export function stampsOf({ stamp, encloses = [] }: ProposedTarget): TargetStamps {
  return [stamp, ...encloses.map((one) => one.stamp)];
}

export function withStamps(
  target: ProposedTarget,
  [stamp, ...inner]: TargetStamps,
): ProposedTarget {
  const encloses = target.encloses?.map((one, index) => ({ ...one, stamp: inner[index] }));
  return { ...target, stamp, encloses };
}

/** Whether a stamp names no file, so that the service has to find one. */
export function isUnplaced({ relation }: Stamp): boolean {
  return relation === 'parsed' || relation === 'none';
}
