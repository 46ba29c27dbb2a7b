/** A paired device, between the shell and the layer. */
import type { StageCopy } from './shots.ts';
import type { DeviceAct } from './tab.ts';

/** Of one line, as a device sends it. */
export const MAX_DEVICE_POINTS = 4000;

export type DeviceRequest =
  /** While it is on, each new state of the page is sent as a `device-picture`. */
  | { type: 'device'; isOn: boolean }
  /** A finished line is answered with `device-line`, after its `stroke`. */
  | { type: 'device-act'; act: DeviceAct };

export type DeviceMessage =
  | { type: 'device-picture'; id: string; stageCopy: StageCopy }
  /** `isOutdated`: the page is no longer as in the line's picture, so the line was not read. */
  | { type: 'device-line'; id: string; isOutdated: boolean };
