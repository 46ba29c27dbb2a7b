import { Tablet } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { encode } from 'uqr';
import type { DeviceAddress, DeviceView } from '../../protocol/tab.ts';
import { Banner } from '../widgets/banner.tsx';
import { Button } from '../widgets/button.tsx';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';

/** A reader needs four light modules around a code. */
const QUIET_ZONE = 4;

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: 'M', border: QUIET_ZONE });
  const modules = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code">
      <path d={modules.join('')} />
    </svg>
  );
}

interface PairingProps extends ModalProps {
  addresses: DeviceAddress[];
  device?: DeviceView;
  problem?: string;
  onOffer(address: string): void;
  onConfirm(number: string): void;
  onUnpair(): void;
}

function AddressChoice({ addresses, onOffer }: PairingProps) {
  const [picked, setPicked] = useState<string | undefined>(undefined);
  const chosen = picked ?? addresses[0]?.address;
  return (
    <section class="choices">
      <p>
        A tablet can show this page, scroll it, draw on it, and start dictation, a recording or a
        shot here. It cannot send, decide, or read a note or a file.
      </p>
      <p>
        <strong>The connection is not encrypted.</strong> Whoever can watch this network can see the
        pictures of your page and your ink, and can act as the tablet. Pair only on a network that
        you trust.
      </p>
      <fieldset>
        <legend>Listen on</legend>
        {addresses.map(({ address, interface: name }) => (
          <label key={address}>
            <input
              type="radio"
              name="address"
              checked={address === chosen}
              onChange={() => setPicked(address)}
            />
            <span>
              <code>{address}</code>
              <small>
                {address.startsWith('127.')
                  ? 'This machine only, for a tunnel or a USB cable'
                  : name}
              </small>
            </span>
          </label>
        ))}
      </fieldset>
      <footer>
        <Button kind="primary" disabled={!chosen} onClick={() => chosen && onOffer(chosen)}>
          Listen and show the code
        </Button>
      </footer>
    </section>
  );
}

function Progress({ device, onConfirm, onUnpair }: PairingProps & { device: DeviceView }) {
  const { state, origin, code, number = '', peer } = device;
  const url = `${origin}/#${code}`;
  if (state === 'offered') {
    return (
      <section>
        <p>Scan this with the device’s camera. It works once, within two minutes.</p>
        <QrCode text={url} />
        <code>{url}</code>
        <footer>
          <Button onClick={onUnpair}>Cancel</Button>
        </footer>
      </section>
    );
  }
  return state === 'asking' ? (
    <section>
      <p role="status">A device at {peer} has used the code. Pair it only if your own shows</p>
      <p class="pairing-number">{number}</p>
      <footer>
        <Button onClick={onUnpair}>Refuse</Button>
        <Button kind="primary" onClick={() => onConfirm(number)}>
          Pair
        </Button>
      </footer>
    </section>
  ) : (
    <section>
      <p>
        The device at {peer} is paired, through {origin}. Pictures of the page cross the network
        unencrypted until you unpair it or end the session.
      </p>
      <footer>
        <Button onClick={onUnpair}>Unpair</Button>
      </footer>
    </section>
  );
}

export function Pairing(props: PairingProps) {
  const { device, problem, inline, onClose } = props;
  return (
    <Dialog class="pairing" label="Pair a device" inline={inline} onClose={onClose}>
      {device ? <Progress {...props} device={device} /> : <AddressChoice {...props} />}
      {problem && <p role="alert">{problem}</p>}
    </Dialog>
  );
}

/** Stays in the rail for as long as the service listens on the network. */
export function DeviceBanner({ device, onUnpair }: { device: DeviceView; onUnpair(): void }) {
  const { state, origin, peer, isConnected } = device;
  const paired = isConnected
    ? `The device at ${peer} sees this page.`
    : 'The paired device is not connected.';
  return (
    <Banner tone="accent" icon={Tablet} role="status">
      <div class="device-status">
        {state === 'paired' ? paired : `Listening for a device at ${new URL(origin).host}.`}
        <Button onClick={onUnpair}>{state === 'paired' ? 'Unpair' : 'Stop'}</Button>
      </div>
    </Banner>
  );
}
