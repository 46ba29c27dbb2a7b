import type { DeviceView } from '../protocol/tab.ts';
import { DeviceBanner, Pairing } from '../shell/device/pairing-dialog.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';

const ADDRESSES = [
  { address: '192.168.1.20', interface: 'en0' },
  { address: '127.0.0.1', interface: 'lo0' },
];
const LISTENER = { origin: 'http://192.168.1.20:3743', isConnected: true };
const DEVICE = { ...LISTENER, number: '4821', peer: '192.168.1.31' };
const STATES: Record<string, DeviceView | undefined> = {
  'Before listening': undefined,
  'The code': { ...LISTENER, state: 'offered', code: '5e'.repeat(24) },
  'A device asks': { ...DEVICE, state: 'asking' },
};

export function Devices() {
  const handlers = { onOffer: nothing, onConfirm: nothing, onUnpair: nothing, onClose: nothing };
  return (
    <Exhibit title="Pairing a device">
      {Object.entries(STATES).map(([name, device]) => (
        <Specimen key={name} name={name} room="dialog">
          <Pairing addresses={ADDRESSES} device={device} inline {...handlers} />
        </Specimen>
      ))}
      <Specimen name="In the rail" room="rail">
        <DeviceBanner device={{ ...DEVICE, state: 'paired' }} onUnpair={nothing} />
      </Specimen>
    </Exhibit>
  );
}
