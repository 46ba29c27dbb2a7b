import { autoUpdate, computePosition, flip, offset, shift } from '@floating-ui/dom';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Box } from '../../protocol/port.ts';
import { Card } from '../components/card.tsx';
import { session } from '../service/stored.ts';
import { isBehind } from '../stage/frame.ts';
import { anchor, frameElement } from '../stage/layer-link.ts';
import { pageOf } from '../stage/marks.ts';
import * as card from '../state/card.ts';
import { type Remark, sourceLine } from '../wording.ts';

const GAP = 14;
/** The bottom leaves the island clear. */
const PADDING = { top: 12, right: 12, bottom: 84, left: 12 };

/** With no target to go by, the card sits at the top right, next to the rail. */
function referenceRect(box: Box | null, frame: DOMRect): DOMRect {
  return box
    ? new DOMRect(frame.x + box.x, frame.y + box.y, box.width, box.height)
    : new DOMRect(frame.right, frame.top, 0, 0);
}

function keepAnchored(floating: HTMLElement, box: Box | null): (() => void) | undefined {
  const boundary = floating.parentElement;
  if (!boundary) {
    return undefined;
  }
  const reference = {
    getBoundingClientRect: () =>
      referenceRect(box, (frameElement.current ?? boundary).getBoundingClientRect()),
  };
  const limits = { boundary, padding: PADDING };
  return autoUpdate(reference, floating, async () => {
    const { x, y } = await computePosition(reference, floating, {
      placement: 'bottom-start',
      middleware: [
        offset({ mainAxis: GAP, alignmentAxis: -4 }),
        flip({ ...limits, crossAxis: false, fallbackPlacements: ['top-start', 'right', 'left'] }),
        shift({ ...limits, crossAxis: true }),
      ],
    });
    floating.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
}

function remark(): Remark | undefined {
  if (card.cardProblem.value) {
    return { tone: 'warning', text: card.cardProblem.value };
  }
  if (isBehind.value) {
    return { tone: 'neutral', text: 'The artifact has changed. It reloads when this card closes.' };
  }
  return undefined;
}

/** One of these lives for one edit. */
export function AnchoredCard({ edit }: { edit: card.Edit }) {
  const floating = useRef<HTMLDivElement>(null);
  const note = useRef<HTMLTextAreaElement>(null);
  const box = anchor.value;

  useLayoutEffect(() => {
    return floating.current ? keepAnchored(floating.current, box) : undefined;
  }, [box]);
  useLayoutEffect(() => {
    note.current?.focus({ preventScroll: true });
    note.current?.setSelectionRange(note.current.value.length, note.current.value.length);
  }, []);

  const targets = card.cardRow.value?.targets ?? edit.subject.targets;
  const isOwnPage = pageOf(edit.subject.route) === pageOf(session.value?.route);
  return (
    <div class="card-anchor" ref={floating}>
      <Card
        targets={targets}
        source={
          targets[0] && sourceLine(targets[0], isOwnPage ? session.value?.sourceFile : undefined)
        }
        text={card.text.value}
        remark={remark()}
        canQueue={card.canQueue.value}
        noteRef={note}
        onInput={card.setText}
        onQueue={card.queueCard}
        onDiscard={card.discardCard}
      />
    </div>
  );
}
