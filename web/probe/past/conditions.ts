/** The conditions that a page is seen under. Its C++ side is src/evidence/model/conditions.hpp. */

import { attempt } from '../dom/attempt.ts';
import { elementsIn } from '../dom/tree.ts';

/** The media features that a person's system sets, with their values other than the default. */
const MEDIA_FEATURES = {
  'prefers-color-scheme': ['dark'],
  'prefers-reduced-motion': ['reduce'],
  'prefers-reduced-transparency': ['reduce'],
  'prefers-contrast': ['more', 'less', 'custom'],
  'forced-colors': ['active'],
  'color-gamut': ['rec2020', 'p3'],
  pointer: ['coarse'],
};

/** The attributes that count as settings on the body, where dialogs put many others. */
const ON_BODY = /^(dir|data-.*(theme|mode|scheme).*)$/;
const ON_ROOT = /^(dir|lang|data-(?!vi-).*)$/;
/** On an element that wraps the page, only these classes and attributes count. */
const THEME = /dark|light|theme|mode\b|scheme|contrast/i;
const WRAPPERS = 'body > *, body > * > *, body > * > * > *';
const MAX_SETTINGS = 100;
const MAX_VALUE = 100;

/** A class, an attribute or a style by which a page keeps its theme. */
export interface PageSetting {
  /** A selector of the root, the body, or an element that wraps most of the page. */
  on: string;
  kind: 'class' | 'attribute' | 'style';
  name: string;
  value: string;
}

export interface Conditions {
  pixelRatio: number;
  media: Record<string, string>;
  locale: string;
  timeZone: string;
  page: PageSetting[];
}

function isThemeStyle(name: string, value: string): boolean {
  const isColour = name.startsWith('--') && CSS.supports('color', value);
  return isColour || name === 'color-scheme' || name === 'font-size';
}

function settingsOn(element: Element, on: string): PageSetting[] {
  const { style } = element as HTMLElement;
  const setting = (kind: PageSetting['kind'], name: string, value: string | null = '') => ({
    on,
    kind,
    name,
    value: value ?? '',
  });
  return [
    ...[...element.classList]
      .filter((name) => on === element.localName || (THEME.test(name) && !name.includes(':')))
      .sort()
      .map((name) => setting('class', name)),
    ...element
      .getAttributeNames()
      .filter((name) => (on === 'html' ? ON_ROOT : ON_BODY).test(name))
      .map((name) => setting('attribute', name, element.getAttribute(name))),
    ...[...style]
      .map((name) => setting('style', name, style.getPropertyValue(name)))
      .filter(({ name, value }) => isThemeStyle(name, value)),
  ];
}

function selectorOf(element: Element): string {
  const parent = element.parentElement;
  if (!parent || element === document.body) {
    return element.localName;
  }
  const like = elementsIn(parent).filter(({ localName }) => localName === element.localName);
  return `${selectorOf(parent)} > ${element.localName}:nth-of-type(${like.indexOf(element) + 1})`;
}

export function pageSettings(): PageSetting[] {
  const sizeOf = (element: Element | null) => element?.getElementsByTagName('*').length ?? 0;
  const whole = sizeOf(document.body);
  return [...document.querySelectorAll(`html, body, ${WRAPPERS}`)]
    .filter((element) => 'style' in element && 2 * sizeOf(element) >= whole)
    .flatMap((element) => settingsOn(element, selectorOf(element)))
    .filter(({ name, value }) => name.length + value.length <= MAX_VALUE)
    .slice(0, MAX_SETTINGS);
}

function apply({ on, kind, name, value }: PageSetting, isSet: boolean): void {
  const element = document.querySelector<HTMLElement>(on);
  if (kind === 'class') {
    element?.classList.toggle(name, isSet);
  } else if (kind === 'style') {
    element?.style.setProperty(name, isSet ? value : '');
  } else if (!isSet) {
    element?.removeAttribute(name);
  } else if (ON_ROOT.test(name)) {
    element?.setAttribute(name, value);
  }
}

/** Makes on this page the changes that lead from one list of settings to another. */
export function changeSettings(from: PageSetting[], to: PageSetting[]): void {
  const keyOf = ({ on, kind, name, value }: PageSetting) => `${on} ${kind} ${name} ${value}`;
  const without = (settings: PageSetting[], others: PageSetting[]) =>
    settings.filter((one) => !others.map(keyOf).includes(keyOf(one)));
  for (const setting of without(from, to)) {
    attempt(() => apply(setting, false));
  }
  for (const setting of without(to, from)) {
    attempt(() => apply(setting, true));
  }
}

export function conditions(): Conditions {
  const media = Object.entries(MEDIA_FEATURES).flatMap(([name, values]) => {
    const value = values.find((one) => matchMedia(`(${name}: ${one})`).matches);
    return value ? [[name, value]] : [];
  });
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    pixelRatio: devicePixelRatio,
    media: Object.fromEntries(media),
    locale,
    timeZone: timeZone ?? '',
    page: pageSettings(),
  };
}
