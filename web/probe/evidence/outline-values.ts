/** Attribute and style values as an outline holds them: short, and the same on any origin. */
import { hashOf } from '../dom/hash.ts';

const MAX_VALUE = 300;
const URL_ATTRIBUTES = ['href', 'src', 'action', 'poster', 'xlink:href'];
const LEFT_OUT_ATTRIBUTES = [
  'style',
  'data-vi-stamp',
  'data-astro-source-file',
  'data-astro-source-loc',
  'nonce',
];
const SECRET_FIELDS = ['password', 'hidden'];
const CHOICE_FIELDS = ['checkbox', 'radio'];

function clip(value: string): string {
  return value.length <= MAX_VALUE
    ? value
    : `${value.slice(0, MAX_VALUE)}…${hashOf(value.slice(MAX_VALUE)).toString(16)}`;
}

/** A URL without the page's own origin: a decoded path, or the fragment of a link in the page. */
function portableUrl(written: string, base: string): string {
  if (written.startsWith('#') || written.startsWith('data:') || written === '') {
    return written;
  }
  try {
    const url = new URL(written, base);
    if (url.protocol === 'blob:') {
      return 'blob:';
    }
    if (url.protocol !== location.protocol || url.host !== location.host) {
      return url.href;
    }
    const isWithinPage = url.pathname === location.pathname && url.href.includes('#');
    return isWithinPage
      ? url.hash || '#'
      : decodeURIComponent(url.pathname) + url.search + url.hash;
  } catch {
    return written;
  }
}

export function portableStyle(value: string): string {
  const portable = (_: string, url: string) => `url("${portableUrl(url, document.baseURI)}")`;
  return clip(value.replace(/url\("([^"]*)"\)/g, portable));
}

function setFlag(attributes: Map<string, string>, name: string, isSet: boolean): void {
  if (isSet) {
    attributes.set(name, '');
  } else {
    attributes.delete(name);
  }
}

/** Puts what an element shows just now in place of what it was written with. */
function addLiveState(element: Element, attributes: Map<string, string>): void {
  const { localName, currentSrc } = element as HTMLImageElement;
  if (localName === 'img' && currentSrc) {
    attributes.set('src', currentSrc);
  }
  if (!['input', 'textarea', 'select'].includes(localName)) {
    return;
  }
  const { type, value, checked } = element as HTMLInputElement;
  if (CHOICE_FIELDS.includes(type)) {
    setFlag(attributes, 'checked', checked);
  } else if (value && !SECRET_FIELDS.includes(type)) {
    attributes.set('value', value);
  } else {
    attributes.delete('value');
  }
}

export function attributesOf(element: Element): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const name of element.getAttributeNames()) {
    if (!LEFT_OUT_ATTRIBUTES.includes(name)) {
      attributes.set(name, element.getAttribute(name) ?? '');
    }
  }
  addLiveState(element, attributes);
  if (element.localName === 'pre') {
    // An outline's text has its white space collapsed, which in code has a meaning.
    const indents = (element.textContent ?? '').split('\n').map((line) => line.search(/\S|$/));
    if (indents.some(Boolean)) {
      attributes.set('indentation', indents.join(' '));
    }
  }
  for (const [name, value] of attributes) {
    const isUrl = URL_ATTRIBUTES.includes(name);
    attributes.set(name, clip(isUrl ? portableUrl(value, element.baseURI) : value));
  }
  // An image under review is known by its content, whatever its file is called.
  const content = attributes.get('data-vi-content');
  if (content) {
    attributes.set('src', content);
  }
  return attributes;
}
