/** Captures the tab's real pixels, with whatever may show a secret painted over. */
import { newId } from '../protocol/ids.ts';
import type { ToLayer } from '../protocol/port.ts';
import type { BarePage, SiteMessage } from '../protocol/site.ts';
import { haveSameJson, pause } from '../shell/core/stable-signal.ts';
import { tabId } from './own-tab.ts';

/** The browser allows two captures a second. */
const SPACING_MS = 550;
const ANSWER_MS = 1000;
const MASK_COLOUR = 'gray';
/** Letters may reach a little outside their box. */
const MASK_MARGIN = 2;
const JPEG_QUALITY = 0.92;

type Tell = (message: ToLayer) => void;

const listeners = new Map<string, (page?: BarePage) => void>();
let turn: Promise<unknown> = Promise.resolve();

export function hearBare({ id, page }: SiteMessage): void {
  listeners.get(id)?.(page);
}

function bare(tell: Tell, isOn: boolean, takenAt: number): Promise<BarePage | undefined> {
  const id = newId('bare');
  return new Promise<BarePage | undefined>((resolve) => {
    listeners.set(id, resolve);
    setTimeout(resolve, ANSWER_MS);
    tell({ type: 'bare', id, isOn, takenAt });
  }).finally(() => listeners.delete(id));
}

/** The browser captures whichever tab is in front, so that must be ours before and after. */
async function captureOwnTab(): Promise<string | undefined> {
  const { active, windowId } = await chrome.tabs.get(tabId);
  const png = active ? await chrome.tabs.captureVisibleTab(windowId, { format: 'png' }) : undefined;
  return (await chrome.tabs.get(tabId)).active ? png : undefined;
}

async function masked(
  png: string,
  { masks, viewportWidth }: BarePage,
): Promise<string | undefined> {
  const image = await createImageBitmap(await (await fetch(png)).blob());
  const { width, height } = image;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (!context) {
    return undefined;
  }
  context.drawImage(image, 0, 0);
  context.scale(width / viewportWidth, width / viewportWidth);
  context.fillStyle = MASK_COLOUR;
  for (const box of masks) {
    const grown = 2 * MASK_MARGIN;
    context.fillRect(
      box.x - MASK_MARGIN,
      box.y - MASK_MARGIN,
      box.width + grown,
      box.height + grown,
    );
  }
  return canvas.toDataURL('image/jpeg', JPEG_QUALITY);
}

async function capture(tell: Tell, takenAt: number): Promise<string | undefined> {
  const before = await bare(tell, true, takenAt);
  const png = before && (await captureOwnTab().catch(() => undefined));
  const after = await bare(tell, false, takenAt);
  const isAsCopied = before && haveSameJson(before, after) && !before.hasMovedOn;
  return png && isAsCopied ? masked(png, before) : undefined;
}

/** A data URL. Nothing if the tab is out of sight, or has moved on since a still's `takenAt`. */
export function realPixels(tell: Tell, takenAt: number): Promise<string | undefined> {
  const captured = turn.then(() => capture(tell, takenAt)).catch(() => undefined);
  turn = captured.then(() => pause(SPACING_MS));
  return captured;
}
