import { memoized } from '../dom/memoized.ts';
import { Table } from '../dom/table.ts';
import { isRendered, leadingText } from '../dom/text.ts';
import { allElements, holds } from '../dom/tree.ts';
import { MAX_WORDS, nounOf, wordsOf } from './naming.ts';
import { surroundingsOf } from './surroundings.ts';

const LABELLED = '[aria-label], [aria-labelledby], [title]';

/**
 * An index of the elements that look alike. It reads each element once however often it is asked,
 * so it is valid only while the page stays as it is.
 */
export class LookAlikeIndex {
  readonly #textOf = memoized((element: Element) => leadingText(element, MAX_WORDS));
  readonly #wordsOf = memoized(wordsOf);
  readonly #nounOf = memoized(nounOf);
  readonly #byNoun = new Map<string, Element[]>();
  readonly #drawings = new Table<Element>();
  readonly #groups = new Map<string, Element[]>();

  /** The heading or label around an element, which tells it from its look-alikes. */
  readonly surroundingsOf = memoized((element: Element) =>
    surroundingsOf(element, this.lookAlikesOf(element)),
  );

  /** Everything rendered with the element's noun and words, itself included, in document order. */
  lookAlikesOf(element: Element): Element[] {
    const group = this.#groupOf(element);
    if (group.includes(element)) {
      return group;
    }
    // A wrapper around the element is the same thing to the eye, not a second one.
    const isSameThing = (other: Element) => holds(other, element) || holds(element, other);
    const itself = group.find(isSameThing);
    return itself
      ? group.map((other) => (other === itself ? element : other))
      : [...group, element];
  }

  /** With no words, only elements of one tag and class, and of one drawing, look alike. */
  #kindOf(element: Element): string {
    const drawing = (element as Partial<SVGElement>).ownerSVGElement;
    return `${element.localName} ${element.classList[0]} ${drawing && this.#drawings.numberOf(drawing)}`;
  }

  #called(noun: string): Element[] {
    const found =
      this.#byNoun.get(noun) ??
      allElements().filter((one) => this.#nounOf(one) === noun && isRendered(one));
    this.#byNoun.set(noun, found);
    return found;
  }

  #groupOf(element: Element): Element[] {
    const [noun, words, text] = [
      this.#nounOf(element),
      this.#wordsOf(element),
      this.#textOf(element),
    ];
    const kind = words ? '' : this.#kindOf(element);
    const key = [noun, words, text, kind].join('\n');
    // Accessible names are slow to compute, so text rules out most candidates first.
    const couldMatch = (other: Element) => {
      const otherText = this.#textOf(other);
      return (
        !otherText || otherText === text || otherText.includes(words) || other.matches(LABELLED)
      );
    };
    let group = this.#groups.get(key);
    if (!group) {
      const found = this.#called(noun).filter(
        (other) =>
          couldMatch(other) &&
          this.#wordsOf(other) === words &&
          (words || this.#kindOf(other) === kind),
      );
      group = [];
      for (const other of found) {
        const outer = group.at(-1);
        if (!outer || !holds(outer, other)) {
          group.push(other);
        }
      }
      this.#groups.set(key, group);
    }
    return group;
  }
}
