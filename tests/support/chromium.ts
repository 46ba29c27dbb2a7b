import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** These flags save the person's browser about a fifth of its processor time. */
export const FEWER_PROCESSES = [
  '--disable-gpu',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface',
];

/** The system's Chromium. The tests never download a browser. */
export function findChromium() {
  return process.env.VISUAL_INTENT_CHROMIUM || findOnPath(NAMES);
}

/** The headless shell has no extensions. */
export function findFullChromium() {
  return findOnPath(NAMES.slice(1));
}

function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = candidates.find((candidate) => existsSync(candidate));
  if (!found) {
    throw new Error(`None of ${names.join(', ')} is on PATH.`);
  }
  return found;
}
