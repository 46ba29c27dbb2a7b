import { autoUpdate, computePosition, flip, offset, shift } from '@floating-ui/dom';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Box } from '../../protocol/port.ts';
import { anchor, frameElement } from '../stage/layer-link.ts';
import type { Edit } from '../state/card.ts';
import { OpenCard } from './open-card.tsx';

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

/** One of these lives for one edit. */
export function AnchoredCard({ edit }: { edit: Edit }) {
  const floating = useRef<HTMLDivElement>(null);
  const box = anchor.value;

  useLayoutEffect(() => {
    return floating.current ? keepAnchored(floating.current, box) : undefined;
  }, [box]);

  return (
    <div class="card-anchor" ref={floating}>
      <OpenCard edit={edit} />
    </div>
  );
}
