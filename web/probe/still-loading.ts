/** Brings back a drawn still's stylesheets, pixels and media. */
import type { StillElement } from './still-format.ts';
import { outcomeOf } from './waiting.ts';

const LINKED_SHEET = '[rel~="stylesheet" i][href]:not([href=""], [disabled])';

async function paint(canvas: HTMLCanvasElement, pixels: string): Promise<void> {
  const image = new Image();
  image.src = pixels;
  await image.decode();
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
}

function loadsSheet(element: Element): boolean {
  if (element.localName === 'link') {
    return element.matches(LINKED_SHEET);
  }
  return element.textContent?.includes('@import') === true;
}

function pauseAt(media: HTMLMediaElement, time: number): Promise<unknown> | undefined {
  media.pause();
  if (time > 0) {
    media.currentTime = time;
    const lastSource = media.querySelector('source:last-of-type') ?? media;
    return Promise.race([outcomeOf(media, 'seeked'), outcomeOf(lastSource, 'error')]);
  }
  return undefined;
}

/** For an element that is in its document. Gives what there is to wait for, if anything. */
export function startLoading(element: Element, copy: StillElement): Promise<unknown> | undefined {
  const { pixels, time = 0, disabledSheet } = copy;
  switch (element.localName) {
    case 'link':
    case 'style':
      return loadsSheet(element) && !disabledSheet ? outcomeOf(element, 'load') : undefined;
    case 'canvas':
      return pixels ? paint(element as HTMLCanvasElement, pixels) : undefined;
    case 'video':
    case 'audio':
      return pauseAt(element as HTMLMediaElement, time);
    case 'img':
      if (pixels) {
        (element as HTMLImageElement).src = pixels;
      }
      break;
    case 'svg':
      (element as SVGSVGElement).pauseAnimations();
      (element as SVGSVGElement).setCurrentTime(time);
      break;
  }
  return undefined;
}
