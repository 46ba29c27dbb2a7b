import type { Frames } from './frames.ts';

/**
 * Keeps the page from taking focus out of a note. A framed page can do that whatever the shell
 * does, `inert` included, so while guarded its `focus()` does nothing and it never hears that it
 * lost focus. This must be installed before the page's own scripts run.
 */
export function guardFocus(frames: Frames, isGuarded: () => boolean): void {
  frames.each((view) => {
    const owners: { focus(options?: FocusOptions): void }[] = [
      view.HTMLElement.prototype,
      view.SVGElement.prototype,
      view,
    ];
    for (const owner of owners) {
      owner.focus = new Proxy(owner.focus, {
        apply: (focus, self, options) =>
          isGuarded() ? undefined : Reflect.apply(focus, self, options),
      });
    }
  });
  frames.listen(['blur', 'focusout'], (event) => {
    if (isGuarded()) {
      event.stopImmediatePropagation();
    }
  });
}
