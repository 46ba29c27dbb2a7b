import { autoUpdate } from '@floating-ui/dom';
import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Box } from '../../protocol/tab.ts';
import { isDrawing } from '../capture/pencil.ts';
import { isInPanel } from '../core/client.ts';
import { dragged, panel } from '../requests/requests.ts';
import type { Edit } from '../review/edit.ts';
import { isSpaceDown } from '../review/talk.ts';
import { armedTool } from '../review/tool.ts';
import { boxInStage, frameElement, frameInStage } from '../stage/elements.ts';
import { anchor } from '../stage/marks.ts';
import { placeCard } from './card-place.ts';
import { OpenCard } from './open-card-view.tsx';

function place(floating: HTMLElement, stage: HTMLElement, boxes: Box[]): void {
  const { width, height } = stage.getBoundingClientRect();
  const { box: frame, scale } = frameInStage();
  const targets = boxes.map((box) => ({
    x: frame.x + box.x * scale,
    y: frame.y + box.y * scale,
    width: box.width * scale,
    height: box.height * scale,
  }));
  const size = { width: floating.offsetWidth, height: floating.offsetHeight };
  const island = boxInStage(stage.querySelector('.island'));
  const { x, y } = placeCard(size, { stage: { width, height }, targets, island });
  floating.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

function keepAnchored(floating: HTMLElement, boxes: Box[]): (() => void) | undefined {
  const stage = floating.parentElement;
  if (!stage) {
    return undefined;
  }
  return autoUpdate(frameElement.current ?? stage, floating, () => place(floating, stage, boxes));
}

/** Makes the card give way to a pointer with Shift or Space held, to gather what it covers. */
function useGivingWay(): [boolean, (event: PointerEvent) => void] {
  const [givesWay, setGivesWay] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const comeBack = (event: Event) => {
      if (!(event as KeyboardEvent).shiftKey && !isSpaceDown.value) {
        setGivesWay(false);
      }
    };
    for (const type of ['keyup', 'pointermove', 'blur']) {
      addEventListener(type, comeBack, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  const onPointerMove = ({ shiftKey, buttons }: PointerEvent) =>
    setGivesWay(
      !isInPanel && (shiftKey || isSpaceDown.value) && buttons === 0 && armedTool.value !== null,
    );
  return [givesWay, onPointerMove];
}

/** The targets' boxes, but not while the person's hand is on a control that changes them. */
function useSteadyBoxes(card: RefObject<HTMLElement | null>): Box[] {
  const steady = useRef(anchor.value);
  const isInHand = dragged.value || anchor.value.length === 0 || card.current?.matches(':hover');
  if (!(panel.value && isInHand)) {
    steady.current = anchor.value;
  }
  return steady.current;
}

/** The card, placed by its targets. Each edit gets a new instance. */
export function AnchoredCard({ edit }: { edit: Edit }) {
  const floating = useRef<HTMLDivElement>(null);
  const boxes = useSteadyBoxes(floating);
  const [givesWay, onPointerMove] = useGivingWay();

  useLayoutEffect(() => {
    return floating.current && !isInPanel ? keepAnchored(floating.current, boxes) : undefined;
  }, [boxes]);

  return (
    <div
      class="card-anchor"
      ref={floating}
      data-gives-way={givesWay}
      data-drawing={isDrawing.value}
      onPointerMove={onPointerMove}
    >
      <OpenCard edit={edit} />
    </div>
  );
}
