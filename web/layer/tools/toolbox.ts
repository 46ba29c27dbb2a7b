import { distanceBetween } from '../../probe/dom/geometry.ts';
import type { Point, Step, ToolName } from '../../protocol/port.ts';
import type { Frames } from '../base/frames.ts';
import type { Tell } from '../base/shell-port.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { Marks } from '../drawing/marks.ts';
import type { Inks } from '../ink/inks.ts';
import type { PressHandler } from '../input/presses.ts';
import type { Selection } from '../targets/selection.ts';
import { Arming } from './arming.ts';
import { boxTool } from './box.ts';
import { Cursor, labelOf } from './cursor.ts';
import { Pencil } from './pencil.ts';
import { pointTool } from './point.ts';
import type { Drag, Tool } from './tool.ts';

const TOOLS: Record<ToolName, Tool> = { point: pointTool, box: boxTool };
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 5;

interface Parts {
  drawing: Drawing;
  frames: Frames;
  inks: Inks;
  marks: Marks;
  selection: Selection;
  tell: Tell;
}

interface Press {
  at: Point;
  /** The Annotation whose mark was pressed. */
  onMark?: string;
  isDrag?: boolean;
  drag?: Drag;
}

/** Gives the pointer and the walking keys to the marks and to the armed tool. */
export class Toolbox implements PressHandler {
  readonly #parts: Parts;
  readonly #arming: Arming;
  readonly #cursor = new Cursor();
  readonly pencil: Pencil;
  /** The pencil is armed. It takes no targets, so no other tool is armed with it. */
  #isDrawing = false;
  #armed: Tool | undefined;
  #press: Press | undefined;
  #hoveredMark: string | undefined;
  #awaitsMove = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#arming = new Arming(parts.frames);
    this.pencil = new Pencil(parts);
    parts.frames.listen(['scroll', 'resize'], () => this.#draw());
  }

  get isArmed(): boolean {
    return this.#armed !== undefined || this.#isDrawing;
  }

  /** What the armed tool's cursor is on. */
  get pointed(): Element | undefined {
    return this.#armed && this.#cursor.element;
  }

  arm(name: ToolName | 'pencil' | null): void {
    if (this.#isDrawing && name !== 'pencil') {
      this.pencil.putAway();
    }
    // The wait for a move survives putting the pencil away, which happens when its note is done.
    this.#awaitsMove &&= this.#isDrawing;
    this.#isDrawing = name === 'pencil';
    this.#armed = name && name !== 'pencil' ? TOOLS[name] : undefined;
    this.#press = undefined;
    this.#cursor.reset();
    if (name) {
      this.#arming.start(this.#isDrawing);
      this.#parts.drawing.raise();
      this.#parts.selection.anticipateAny();
    } else {
      this.#arming.stop();
    }
    this.#draw();
  }

  /** Makes Enter take nothing until the cursor has moved, so a doubled Enter is harmless. */
  awaitMove(): void {
    this.#awaitsMove = true;
  }

  /** Handles a key that moves the cursor or takes a target. Returns false if no tool is armed. */
  step(step: Step): boolean {
    const { selection, tell } = this.#parts;
    if (!this.#armed) {
      return false;
    }
    const { element } = this.#cursor;
    if (step !== 'take' && step !== 'gather') {
      this.#awaitsMove = false;
      const { element: reached, moved } = this.#cursor.walk(step);
      tell({ type: 'cursor', label: labelOf(reached), moved });
    } else if (this.#awaitsMove) {
      return true;
    } else if (element) {
      selection.propose(this.#armed.targetFor(element), step === 'gather', 'key');
    } else {
      return this.step('next');
    }
    this.#draw();
    return true;
  }

  claims(point: Point | undefined): boolean {
    return this.isArmed || (point !== undefined && this.#parts.marks.at(point) !== undefined);
  }

  press(at: Point, event: PointerEvent): void {
    if (this.#isDrawing) {
      this.pencil.press(at, event);
      return;
    }
    const { shiftKey } = event;
    this.#cursor.moveTo(at);
    this.#press = { at, onMark: shiftKey && this.#armed ? undefined : this.#parts.marks.at(at) };
    if (this.#armed) {
      this.#arming.refresh();
    }
  }

  move(point: Point | undefined, event: PointerEvent): void {
    if (this.#isDrawing) {
      if (point) {
        this.pencil.move(event);
      }
      return;
    }
    const press = this.#press;
    this.#awaitsMove &&= point === undefined;
    if (press && point && !press.isDrag && distanceBetween(press.at, point) >= DRAG_PIXELS) {
      press.isDrag = true;
      press.drag = this.#armed?.drag(press.at);
      // With the pointer captured, the drag carries on over the card, the island and the rail.
      if (press.drag) {
        event.view?.document.documentElement.setPointerCapture(event.pointerId);
      }
    }
    this.#cursor.moveTo(point);
    const onMark = point && !press?.isDrag ? this.#parts.marks.at(point) : undefined;
    if (onMark !== this.#hoveredMark) {
      this.#hoveredMark = onMark;
      this.#parts.tell({ type: 'hover-mark', annotationId: onMark });
    }
    this.#draw();
  }

  release(point: Point, event: PointerEvent): void {
    if (this.#isDrawing) {
      this.pencil.release(event);
      return;
    }
    const { shiftKey, ctrlKey, metaKey, altKey } = event;
    const { selection, tell } = this.#parts;
    const press = this.#press;
    this.#press = undefined;
    press?.drag?.move(point);
    const dragged = press?.drag?.result();
    if (dragged) {
      selection.propose(dragged, shiftKey, 'pointer');
    } else if (press && this.pointed && (ctrlKey || metaKey || altKey)) {
      void selection.askForSource(this.pointed);
    } else if (press?.onMark) {
      tell({ type: 'choose-mark', annotationId: press.onMark });
    } else if (press) {
      this.#click(point, shiftKey);
    }
    this.#parts.drawing.show('tool', []);
    this.#parts.drawing.hover(undefined);
  }

  abandon(): void {
    this.pencil.abandon();
    this.#press = undefined;
    this.#draw();
  }

  #click(point: Point, gathers: boolean): void {
    const { selection } = this.#parts;
    const takesElements = this.#armed?.takesElements;
    // Shift on gathered words or a gathered Area means those, and not the element there.
    const gathered = gathers && selection.at(point, takesElements ? 'text-range' : 'region');
    const element = takesElements ? this.#cursor.element : undefined;
    const target = gathered || (element && this.#armed?.targetFor(element, point));
    if (target) {
      selection.propose(target, gathers, 'pointer');
    }
  }

  #draw(): void {
    const cursor = this.#cursor;
    const { pointer } = cursor;
    const drag = this.#press?.drag;
    if (drag) {
      this.#parts.drawing.hover(undefined);
      if (pointer) {
        this.#parts.drawing.show('tool', drag.move(pointer));
      }
      return;
    }
    const hovers = this.#armed?.takesElements && !this.#hoveredMark;
    this.#parts.drawing.show('tool', []);
    const element = hovers ? cursor.element : cursor.walkedTo;
    this.#parts.drawing.hover(cursor.hoverOn(element));
    this.#parts.selection.anticipate(element);
  }
}
