import { useEffect, useState } from 'preact/hooks';
import type { DeviceAddress } from '../../protocol/tab.ts';
import { Refusal, request } from '../core/client.ts';
import { notify } from '../core/notice.ts';
import { device, isPairingOpen } from './device.ts';
import { DeviceBanner, Pairing } from './pairing-dialog.tsx';

function reasonOf(error: unknown): string {
  return error instanceof Refusal ? error.message : 'The service is away.';
}

function unpair(): void {
  isPairingOpen.value = false;
  request('/device-end', '{}').catch((error) =>
    notify({ tone: 'warning', text: `The device was not unpaired. ${reasonOf(error)}` }),
  );
}

/** Closing the dialog before the device is confirmed also closes the listener. */
function close(): void {
  if (isPairingOpen.value && device.value && device.value.state !== 'paired') {
    unpair();
  }
  isPairingOpen.value = false;
}

export function PairingView() {
  const [addresses, setAddresses] = useState<DeviceAddress[]>([]);
  const [problem, setProblem] = useState<string | undefined>(undefined);
  const fail = (error: unknown) => setProblem(reasonOf(error));
  const post = (path: string) => {
    setProblem(undefined);
    return request(path, '{}');
  };
  const state = device.value?.state;
  useEffect(() => {
    request('/device-addresses').then((answer) => answer.json().then(setAddresses), fail);
  }, []);
  useEffect(
    () => () => {
      if (state && state !== 'paired' && !device.peek()) {
        setProblem('The code has expired, and the listener is closed.');
      }
    },
    [state],
  );
  const confirmed = () => {
    isPairingOpen.value = false;
  };
  return (
    <Pairing
      addresses={addresses}
      device={device.value}
      problem={problem}
      onOffer={(address) => post(`/device-offer?address=${address}`).catch(fail)}
      onConfirm={(number) => post(`/device-confirmation?number=${number}`).then(confirmed, fail)}
      onUnpair={unpair}
      onClose={close}
    />
  );
}

export function DeviceStatus() {
  return device.value ? <DeviceBanner device={device.value} onUnpair={unpair} /> : null;
}
