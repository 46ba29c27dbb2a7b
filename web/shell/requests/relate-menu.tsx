import { ArrowLeftRight } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Operator } from '../../protocol/tab.ts';
import { IconButton } from '../widgets/button.tsx';
import { OPERATOR_NAMES } from './relations.ts';

export interface Choice {
  operator: Operator;
  property?: string;
}

interface RelateMenuProps {
  /** The reference's title. There is none until a second element has been gathered. */
  reference?: string;
  targetCount: number;
  /** The properties that all the targets have. */
  properties: string[];
  takesFocus?: boolean;
  standingOf(choice: Choice): string;
  onChoose(choice: Choice): void;
  onConsider(choice: Choice | undefined): void;
  onNextReference(): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -2, ArrowDown: 2 };

function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const items = [...(event.currentTarget as Element).querySelectorAll('button')];
  if (step) {
    event.preventDefault();
    items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
  }
}

export function RelateMenu(props: RelateMenuProps) {
  const { reference, targetCount, properties, standingOf, onChoose, onConsider } = props;
  const menu = useRef<HTMLDivElement>(null);
  const [listsProperties, setListsProperties] = useState(false);
  useLayoutEffect(() => {
    if (props.takesFocus) {
      menu.current?.querySelector('button')?.focus({ preventScroll: true });
    }
    return () => onConsider(undefined);
  }, [listsProperties, reference === undefined]);

  if (reference === undefined) {
    return <p class="remark">Hold Shift and click the element that this one should go by.</p>;
  }
  const choices = listsProperties
    ? properties.map((property): Choice => ({ operator: 'shared-property', property }))
    : (Object.keys(OPERATOR_NAMES) as Operator[]).map((operator): Choice => ({ operator }));
  const choose = (choice: Choice) => {
    const needsProperty = choice.operator === 'shared-property' && !choice.property;
    setListsProperties(needsProperty);
    if (!needsProperty) {
      onChoose(choice);
    }
  };
  return (
    <div class="relate">
      <p class="relate-reference">
        <span class="request-words">
          <span class="remark">Reference</span> <bdi>{reference}</bdi>
        </span>
        <IconButton
          icon={ArrowLeftRight}
          label="Change the reference"
          onClick={props.onNextReference}
        />
      </p>
      <div class="relate-menu" role="menu" aria-label="Relations" ref={menu} onKeyDown={moveFocus}>
        {choices.map((choice, at) => {
          const name = choice.property ?? OPERATOR_NAMES[choice.operator];
          const isPossible = choice.operator !== 'equal-gap' || targetCount > 2;
          const standing = isPossible ? standingOf(choice) : 'needs three';
          return (
            <button
              key={name}
              type="button"
              role="menuitem"
              tabIndex={at === 0 ? 0 : -1}
              aria-label={name}
              aria-description={standing}
              aria-disabled={!isPossible}
              onClick={() => isPossible && choose(choice)}
              onPointerEnter={() => onConsider(choice)}
              onPointerLeave={() => onConsider(undefined)}
              onFocus={() => onConsider(choice)}
              onBlur={() => onConsider(undefined)}
            >
              {name}
            </button>
          );
        })}
      </div>
    </div>
  );
}
