/**
 * Keeps the page from taking focus out of a note. A framed page can do that whatever the shell
 * does, `inert` included, so while guarded its `focus()` does nothing and it never hears that it
 * lost focus. This must be installed before the page's own scripts run.
 */
export function guardFocus(isGuarded: () => boolean): void {
  const owners: { focus(options?: FocusOptions): void }[] = [
    HTMLElement.prototype,
    SVGElement.prototype,
    window,
  ];
  for (const owner of owners) {
    owner.focus = new Proxy(owner.focus, {
      apply: (focus, self, options) =>
        isGuarded() ? undefined : Reflect.apply(focus, self, options),
    });
  }

  const swallow = (event: Event) => {
    if (isGuarded()) {
      event.stopImmediatePropagation();
    }
  };
  addEventListener('blur', swallow, true);
  addEventListener('focusout', swallow, true);
}
