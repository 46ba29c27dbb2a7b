/** The handles and guides that lie over the page. They are the shell's, so the page can move none. */
import { useState } from 'preact/hooks';
import type { Property } from '../../protocol/adjusting.ts';
import type { Point } from '../../protocol/port.ts';
import type { Box, Relation } from '../../protocol/tab.ts';
import { frameInStage } from '../stage/elements.ts';
import { tellLayer } from '../stage/layer-port.ts';
import { placeWish } from './adjust-panel.tsx';
import { type Drag, follow } from './dragging.ts';
import { ALIGNMENTS, gapsBetween, lineOf, proposedBy, wantedBox } from './relations.ts';
import * as state from './requests.ts';

/** How far a guide runs past the boxes that it joins. */
const OVERSHOOT = 12;

function at({ x, y, width, height }: Box) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** Follows a drag in the page's own pixels, which differ where the frame is scaled down. */
function dragOnPage(press: PointerEvent, { move, end }: Drag): void {
  const { scale } = frameInStage();
  follow(press, { move: ({ x, y }) => move({ x: x / scale, y: y / scale }), end });
}

function lengthWish(property: Property, length: number): state.Wish {
  const before = state.inspected.value?.values.find(({ name }) => name === property)?.value ?? '';
  return { property, before, wanted: `${Math.max(0, Math.round(length))}px` };
}

function Handles({ box }: { box: Box }) {
  const target = state.inspected.value;
  if (!target) {
    return null;
  }
  const wishing = (wishesAt: () => (by: Point) => state.Wish[]) => (press: PointerEvent) => {
    press.stopPropagation();
    const wishes = wishesAt();
    dragOnPage(press, {
      move(by) {
        state.dragged.value = wishes(by);
      },
      end: state.endDrag,
    });
  };
  const width = ({ x }: Point) => lengthWish('width', box.width + x);
  const height = ({ y }: Point) => lengthWish('height', box.height + y);
  const rounding = () => {
    const own = state.adjustments.value.find(({ property }) => property === 'border-radius');
    const most = Math.min(box.width, box.height) / 2;
    const from = Math.min(
      most,
      Number.parseFloat(own?.wanted ?? lengthWish('border-radius', 0).before),
    );
    return ({ x, y }: Point) => [
      lengthWish('border-radius', Math.min(most, (from || 0) + (x + y) / 2)),
    ];
  };
  const moving = () => {
    const slots = state.layout.value.siblings;
    return ({ x, y }: Point) => {
      const away = (slot: Box) =>
        Math.hypot(
          lineOf(slot, ['x', 0.5]) - lineOf(box, ['x', 0.5]) - x,
          lineOf(slot, ['y', 0.5]) - lineOf(box, ['y', 0.5]) - y,
        );
      const distances = slots.map(away);
      return [placeWish(target, 1 + distances.indexOf(Math.min(...distances)))];
    };
  };
  const canMove = target.place > 0 && state.layout.value.siblings.length > 1;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has the card's fields for all of this.
    <div
      class="handles"
      data-moves={canMove || undefined}
      style={at(box)}
      onPointerDown={canMove ? wishing(moving) : undefined}
      onDblClick={() => document.querySelector<HTMLInputElement>('.adjust-text')?.select()}
    >
      <i class="handle width" onPointerDown={wishing(() => (by) => [width(by)])} />
      <i class="handle height" onPointerDown={wishing(() => (by) => [height(by)])} />
      <i class="handle size" onPointerDown={wishing(() => (by) => [width(by), height(by)])} />
      <i class="handle radius" onPointerDown={wishing(rounding)} />
    </div>
  );
}

/** A target that can be dragged to another's edge, or into it, which proposes that relation. */
function Draggable({ box }: { box: Box & { targetId: string } }) {
  const [ghost, setGhost] = useState<Box | undefined>(undefined);
  const move = ({ x, y }: Point) => {
    const to = { ...box, x: box.x + x, y: box.y + y };
    const [proposed] = state.layout.value.boxes.flatMap((other): Relation[] => {
      const operator = other.targetId !== box.targetId && proposedBy(box, to, other);
      return operator ? [{ operator, targetIds: [box.targetId, other.targetId] }] : [];
    });
    setGhost(to);
    state.considered.value = proposed;
  };
  const end = (isKept: boolean) => {
    if (isKept && state.considered.value) {
      state.relate(state.considered.value);
    }
    setGhost(undefined);
    state.considered.value = undefined;
  };
  return (
    <>
      <div
        class="handles"
        data-moves
        style={at(box)}
        onPointerDown={(press) => dragOnPage(press, { move, end })}
      />
      {ghost && <div class="guide ghost" style={at(ghost)} />}
    </>
  );
}

/** The line that an alignment puts the boxes on. */
function lineThrough(boxes: Box[], reference: Box, alignment: ['x' | 'y', number]): Box {
  const along = alignment[0] === 'x' ? 'y' : 'x';
  const start = Math.min(...boxes.map((box) => box[along])) - OVERSHOOT;
  const length = Math.max(...boxes.map((box) => lineOf(box, [along, 1]))) + OVERSHOOT - start;
  const line = lineOf(reference, alignment);
  return along === 'y'
    ? { x: line, y: start, width: 0, height: length }
    : { x: start, y: line, width: length, height: 0 };
}

function Guides({ relation: { operator, targetIds } }: { relation: Relation }) {
  const boxes = state.boxesOf(targetIds) ?? [];
  const [reference, ...others] = boxes.toReversed();
  if (!reference) {
    return null;
  }
  const alignment = ALIGNMENTS[operator];
  const ghosts = others.flatMap((box) => wantedBox(operator, box, reference) ?? []);
  return (
    <>
      <div class="guide reference" style={at(reference)} />
      {alignment && <div class="guide line" style={at(lineThrough(boxes, reference, alignment))} />}
      {ghosts.map((ghost, index) => (
        <div key={index} class="guide ghost" style={at(ghost)} />
      ))}
      {(operator === 'equal-gap' ? gapsBetween(boxes) : []).map(({ gap, size }, index) => (
        <div key={index} class="guide gap" style={at(gap)}>
          <span>{Math.round(size)}</span>
        </div>
      ))}
    </>
  );
}

export function RequestOverlay() {
  const { boxes } = state.layout.value;
  const open = state.panel.value;
  const considered = state.considered.value;
  const relations = considered ? [considered] : state.requests.value.relations;
  if (!open && relations.length === 0) {
    return null;
  }
  const { box: frame, scale } = frameInStage();
  const own = boxes.find(
    ({ targetId, width }) => targetId === state.elementIds.value[0] && width > 0,
  );
  return (
    <div
      class="request-overlay"
      aria-hidden="true"
      onWheel={({ deltaX, deltaY }) =>
        tellLayer({ type: 'scroll-inspected', x: deltaX, y: deltaY })
      }
      style={{
        ...at({ ...frame, width: frame.width / scale, height: frame.height / scale }),
        scale,
      }}
    >
      {relations.map((relation, index) => (
        <Guides key={index} relation={relation} />
      ))}
      {open === 'adjust' && own && <Handles box={own} />}
      {open === 'relate' &&
        boxes.length > 1 &&
        boxes.map((box) => <Draggable key={box.targetId} box={box} />)}
    </div>
  );
}
