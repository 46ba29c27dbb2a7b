/**
 * The layer: the first script in every document that the gateway serves. Its listeners are
 * therefore the first on the window, and can keep an event from the page altogether.
 */
import { descriptionOf } from '../probe/description.ts';
import { ground } from '../probe/grounding.ts';
import type { ProposedTarget } from '../protocol/api.ts';
import { newId } from '../protocol/ids.ts';
import type { ToLayer } from '../protocol/port.ts';
import { stopDepartures } from './departures.ts';
import { Drawing } from './drawing.ts';
import { guardFocus } from './focus-guard.ts';
import { forwardKeys } from './forwarded-keys.ts';
import { Marks } from './marks.ts';
import { currentRoute, PlaceKeeper } from './place.ts';
import { connectToShell } from './shell-port.ts';
import { Stamps } from './stamps.ts';
import { PointTool } from './tools/point.ts';
import { Toolbox } from './tools/toolbox.ts';
import { reportViolations } from './violations.ts';

interface Served {
  shell: string;
  revision: string;
  content: string;
}

function joinReview({ shell, revision, content }: Served, stamps: Stamps): void {
  const tell = connectToShell(shell, hear);
  const drawing = new Drawing();
  const marks = new Marks(drawing, tell, revision);
  const place = new PlaceKeeper(tell);
  const toolbox = new Toolbox({ point: new PointTool({ drawing, propose }) });
  let typing = false;

  function targetFor(element: Element): ProposedTarget {
    const targetId = newId('tgt');
    marks.remember(targetId, element);
    return {
      targetId,
      kind: 'element',
      description: descriptionOf(element),
      renderedGrounding: ground(element),
      stamp: stamps.of(element),
    };
  }

  function propose(elements: Element[]): void {
    const viewport = { width: innerWidth, height: innerHeight };
    tell({ type: 'propose', targets: elements.map(targetFor), route: currentRoute(), viewport });
  }

  function hear(message: ToLayer): void {
    switch (message.type) {
      case 'arm':
        toolbox.arm(message.tool);
        break;
      case 'typing':
        typing = message.typing;
        break;
      case 'marks':
        marks.set(message.marks);
        break;
      case 'reveal':
        marks.reveal();
        break;
      case 'restore-scroll':
        place.restore(message.scroll);
        break;
      case 'ping':
        tell({ type: 'pong' });
        break;
    }
  }

  // A press that no tool took is the person going back to the page, before the shell can say so.
  const onPointerDown = (event: PointerEvent) => {
    typing &&= !event.isTrusted;
  };
  addEventListener('pointerdown', onPointerDown, true);
  guardFocus(() => typing || toolbox.isArmed);
  forwardKeys(tell, () => toolbox.isArmed);
  stopDepartures(tell);
  reportViolations(tell);
  tell({ type: 'ready', revision, content, route: currentRoute() });
}

const script = document.currentScript;
if (script) {
  const { shell = '', document: name = '', revision = '', content = '' } = script.dataset;
  script.remove();
  const stamps = new Stamps(name);
  // The shell refuses to be framed, so only a child of the top window can be on its stage.
  if (window !== window.top && window.parent === window.top) {
    joinReview({ shell, revision, content }, stamps);
  }
}
