import { ArrowLeft, ArrowRight, EyeOff } from 'lucide-preact';
import { useState } from 'preact/hooks';
import {
  type InspectedTarget,
  type Inspection,
  MAX_ADJUSTED_TEXT,
  PROPERTIES,
  type Property,
} from '../../protocol/adjusting.ts';
import type { Adjustment } from '../../protocol/tab.ts';
import { IconButton } from '../widgets/button.tsx';
import { follow } from './dragging.ts';
import type { Wish } from './requests.ts';
import {
  CONTROLS,
  hintFor,
  parseValue,
  type Scale,
  type Suggestion,
  stepped,
  suggestionsFor,
  variableFor,
} from './values.ts';

const PIXELS_A_STEP = 3;
const MOST_SUGGESTIONS = 24;

export interface AdjustPanelProps {
  page: Inspection;
  target: InspectedTarget;
  /** The target's own. */
  adjustments: Adjustment[];
  isForAll: boolean;
  onAdjust(wish: Wish, isTyped?: boolean): void;
  onDrag(wishes: Wish[]): void;
  onDragEnd(isKept: boolean): void;
  onForAll(isForAll: boolean): void;
}

function wantedIn({ adjustments }: AdjustPanelProps, property: string): string | undefined {
  return adjustments.find((one) => one.property === property)?.wanted;
}

function givenIn({ target }: AdjustPanelProps, property: Property): string | undefined {
  return target.values.find(({ name }) => name === property)?.value;
}

function scaleOf(panel: AdjustPanelProps): Scale {
  const size = wantedIn(panel, 'font-size') ?? givenIn(panel, 'font-size') ?? '';
  return { ...panel.page, fontSize: Number.parseFloat(size) || panel.page.rootFontSize };
}

/** What typing that would wish for. An empty field wishes for the value that the page has. */
function wishFor(panel: AdjustPanelProps, property: Property, typed: string): Wish | undefined {
  const [before = '', scale] = [givenIn(panel, property), scaleOf(panel)];
  const wanted = typed.trim() ? parseValue(property, typed, scale) : before;
  const variable = variableFor(property, typed, panel.page, scale);
  return wanted === undefined ? undefined : { property, before, wanted, variable };
}

interface FieldProps {
  panel: AdjustPanelProps;
  property: Property;
  onFocus(): void;
  onRefused(isRefused: boolean): void;
}

function Field({ panel, property, onFocus, onRefused }: FieldProps) {
  const wanted = wantedIn(panel, property);
  const value = wanted ?? givenIn(panel, property) ?? '';
  // What was typed stays as it is for as long as it is what the value came from.
  const [typed, setTyped] = useState<{ text: string; gave: string; from: Wish } | undefined>(
    undefined,
  );
  const text = typed?.gave === value ? typed.text : value;
  const isRefused = text !== value && !wishFor(panel, property, text);
  const { kind } = CONTROLS[property];
  const isNumeric = kind === 'length' || kind === 'number';

  const type = (next: string) => {
    const wish = wishFor(panel, property, next);
    const before = givenIn(panel, property) ?? '';
    const { variable } = panel.adjustments.find((one) => one.property === property) ?? {};
    const from = typed?.gave === value ? typed.from : { property, before, wanted: value, variable };
    // On the way to `50%` comes `50`, which must not be what is left.
    setTyped({ text: next, gave: (wish ?? from).wanted, from });
    onRefused(!wish);
    panel.onAdjust(wish ?? from, true);
  };
  const steppedBy = (steps: number) => {
    const among = isNumeric ? [] : suggestionsFor(property, panel.page, scaleOf(panel));
    const from = value === 'normal' ? `${Math.round(1.2 * scaleOf(panel).fontSize)}px` : value;
    return stepped(property, from, steps, among);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) {
      event.preventDefault();
      type(steppedBy(step * (event.shiftKey ? 10 : 1)));
    } else if (event.key === 'Enter' && !isRefused) {
      setTyped(undefined);
    }
  };
  const scrub = (press: PointerEvent) =>
    follow(press, {
      move: ({ x }) =>
        panel.onDrag(
          [wishFor(panel, property, steppedBy(Math.round(x / PIXELS_A_STEP))) ?? []].flat(),
        ),
      end: panel.onDragEnd,
    });
  return (
    <div class="adjust-field" data-adjusted={wanted !== undefined || undefined}>
      <label
        for={`adjust-${property}`}
        data-scrubs={isNumeric || undefined}
        onPointerDown={isNumeric ? scrub : undefined}
      >
        {property}
      </label>
      {kind === 'colour' && (
        <input
          type="color"
          tabIndex={-1}
          aria-hidden="true"
          value={value.startsWith('#') ? value.slice(0, 7) : '#ffffff'}
          onFocus={onFocus}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
      )}
      <input
        id={`adjust-${property}`}
        type="text"
        value={text}
        aria-invalid={isRefused}
        autocomplete="off"
        spellcheck={false}
        onFocus={({ currentTarget }) => {
          currentTarget.select();
          onFocus();
        }}
        onBlur={() => !isRefused && setTyped(undefined)}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

function TextField(panel: AdjustPanelProps & { before: string }) {
  const { before } = panel;
  const value = wantedIn(panel, 'text') ?? before;
  const [typed, setTyped] = useState(value);
  const plain = (text: string) => text.replace(/[ \t\r\n]+/g, ' ').trim();
  return (
    <input
      type="text"
      class="adjust-text"
      aria-label="Text"
      dir="auto"
      maxLength={MAX_ADJUSTED_TEXT}
      value={plain(typed) === value ? typed : value}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        panel.onAdjust({ property: 'text', before, wanted: plain(currentTarget.value) }, true);
      }}
    />
  );
}

export function placeWish({ place, siblingCount }: InspectedTarget, wanted: number): Wish {
  const words = (at: number) => `${at} of ${siblingCount}`;
  return { property: 'place', before: words(place), wanted: words(wanted) };
}

export function hidingWish(isHidden: boolean): Wish {
  return { property: 'presence', before: 'shown', wanted: isHidden ? 'hidden' : 'shown' };
}

function Arrangement(panel: AdjustPanelProps) {
  const { target, isForAll, onAdjust, onForAll } = panel;
  const isHidden = wantedIn(panel, 'presence') !== undefined;
  const place = Number.parseInt(wantedIn(panel, 'place') ?? `${target.place}`, 10);
  const moving = (to: number) =>
    to >= 1 && to <= target.siblingCount ? () => onAdjust(placeWish(target, to)) : undefined;
  return (
    <div class="adjust-arrangement">
      <IconButton
        icon={EyeOff}
        label="Hide"
        pressed={isHidden}
        onClick={() => onAdjust(hidingWish(!isHidden))}
      />
      {place > 0 && target.siblingCount > 1 && (
        <>
          <IconButton icon={ArrowLeft} label="Move earlier" onClick={moving(place - 1)} />
          <IconButton icon={ArrowRight} label="Move later" onClick={moving(place + 1)} />
        </>
      )}
      {target.alikeCount > 1 && (
        <fieldset class="adjust-scope" aria-label="For">
          <button
            type="button"
            class="button quiet"
            aria-pressed={!isForAll}
            onClick={() => onForAll(false)}
          >
            This one
          </button>
          <button
            type="button"
            class="button quiet"
            aria-pressed={isForAll}
            onClick={() => onForAll(true)}
          >
            All {target.alikeCount} like it
          </button>
        </fieldset>
      )}
    </div>
  );
}

function Suggestions({ panel, property }: { panel: AdjustPanelProps; property: Property }) {
  const isColour = CONTROLS[property].kind === 'colour';
  const all = suggestionsFor(property, panel.page, scaleOf(panel)).slice(0, MOST_SUGGESTIONS);
  const pick = ({ value, variable }: Suggestion) =>
    panel.onAdjust({ property, before: givenIn(panel, property) ?? '', wanted: value, variable });
  if (all.length === 0) {
    return <p class="remark">The arrow keys step it. So does dragging its name.</p>;
  }
  return (
    <fieldset class="suggestions" aria-label="The page’s values">
      {all.map((one) => {
        const name = [one.variable, one.value].filter(Boolean).join(': ');
        return (
          <button
            key={one.value}
            type="button"
            class={isColour ? 'colour' : undefined}
            style={isColour ? { backgroundColor: one.value } : undefined}
            aria-label={name}
            title={name}
            onClick={() => pick(one)}
          >
            {!isColour && one.value}
          </button>
        );
      })}
    </fieldset>
  );
}

export function AdjustPanel(panel: AdjustPanelProps) {
  const [active, setActive] = useState<Property>();
  const [refused, setRefused] = useState<Property[]>([]);
  const hinted = refused.at(-1);
  const { text } = panel.target;
  return (
    <div class="adjust-panel">
      {text !== undefined && <TextField {...panel} before={text} />}
      <div class="adjust-fields">
        {PROPERTIES.filter((property) => givenIn(panel, property) !== undefined).map((property) => (
          <Field
            key={property}
            panel={panel}
            property={property}
            onFocus={() => setActive(property)}
            onRefused={(isRefused) =>
              setRefused([
                ...refused.filter((one) => one !== property),
                ...(isRefused ? [property] : []),
              ])
            }
          />
        ))}
      </div>
      <div class="adjust-help">
        {hinted ? (
          <p class="remark warning" role="status">
            {hintFor(hinted)} What is typed there is left out.
          </p>
        ) : active ? (
          <Suggestions panel={panel} property={active} />
        ) : (
          <p class="remark">
            Type a value, or drag its name. On the page, drag the target or its handles.
          </p>
        )}
      </div>
      <Arrangement {...panel} />
    </div>
  );
}
