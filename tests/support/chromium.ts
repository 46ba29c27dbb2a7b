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
  if (process.env.VISUAL_INTENT_CHROMIUM) {
    return process.env.VISUAL_INTENT_CHROMIUM;
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = candidates.find((candidate) => existsSync(candidate));
  if (!found) {
    throw new Error('No Chromium on PATH. Install one, or set VISUAL_INTENT_CHROMIUM.');
  }
  return found;
}
