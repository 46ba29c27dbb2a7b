/**
 * Loads a route that is not on the stage in a hidden frame, to take a glimpse of it with the
 * person's sign-in and settings. Only its `ready`, `glimpse` and `detour` messages are handled.
 */
import { effect, signal } from '@preact/signals';
import { HELLO, OUT_OF_SIGHT } from '../../protocol/port.ts';
import type { GlimpseRequest } from '../../protocol/tab.ts';
import { postGlimpse } from '../core/still-posts.ts';
import { session } from '../core/stored.ts';
import { glimpseRequests } from '../review/evidence.ts';
import { connectToLayer } from '../stage/layer-port.ts';

const MAX_FRAMES = 2;

/** The frames by their request's id. */
const frames = new Map<string, HTMLIFrameElement>();
const answered = signal<string[]>([]);

function open({ id, route, width, height }: GlimpseRequest): void {
  const frame = document.createElement('iframe');
  frame.className = 'out-of-sight';
  frame.title = 'A page that is loaded out of sight';
  frame.name = OUT_OF_SIGHT;
  frame.inert = true;
  frame.sandbox.add('allow-scripts', 'allow-same-origin');
  frame.width = String(width);
  frame.height = String(height);
  frame.src = `${session.peek()?.entryUrl}&route=${encodeURIComponent(route)}`;
  frames.set(id, frame);
  document.body.append(frame);
}

function onHello({ data, origin, source }: MessageEvent): void {
  const [id, frame] = [...frames].find(([, one]) => one.contentWindow === source) ?? [];
  if (data !== HELLO || !id || !frame?.contentWindow || origin !== session.value?.artifactOrigin) {
    return;
  }
  let revision = '';
  const answer = (route: string, still?: Blob) => {
    postGlimpse({ revision, route, place: 'out-of-sight', answers: id }, still);
    answered.value = [...answered.value, id];
  };
  const port = connectToLayer(frame.contentWindow, origin, (message) => {
    if (message.type === 'ready' && message.isErrorText) {
      answer(message.route);
    } else if (message.type === 'ready') {
      revision = message.revision;
      port.postMessage({ type: 'request-glimpse', requestIds: [id] });
    } else if (message.type === 'glimpse') {
      answer(message.route, message.still);
    } else if (message.type === 'detour') {
      // An answer with no still declines the request, and its route is not read.
      answer('/');
    }
  });
}

export function followRequestsOutOfSight(): void {
  addEventListener('message', onHello);
  effect(() => {
    const wanted = glimpseRequests.value
      .filter(({ id, place }) => place === 'out-of-sight' && !answered.value.includes(id))
      .slice(0, MAX_FRAMES);
    for (const [id, frame] of frames) {
      if (!wanted.some((request) => request.id === id)) {
        frame.remove();
        frames.delete(id);
      }
    }
    wanted.filter(({ id }) => !frames.has(id)).forEach(open);
  });
}

/** The extension has only the page that the person's tab shows. */
export function declineRequestsOutOfSight(): void {
  effect(() => {
    for (const { id, place, route } of glimpseRequests.value) {
      if (place === 'out-of-sight' && !answered.peek().includes(id)) {
        answered.value = [...answered.peek(), id];
        postGlimpse({ revision: '', route, place, answers: id });
      }
    }
  });
}
