/** Giving a loaded page another size. */
import { answerResize } from '../loaded-page.ts';
import { setViewport } from './host.ts';

/** Returns once the page's own handlers have run, since before that it may overflow. */
export async function resizeTo(width: number, height: number): Promise<void> {
  if (innerWidth !== width || innerHeight !== height) {
    await setViewport(width, height);
    await answerResize();
  }
}
