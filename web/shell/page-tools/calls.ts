/** Runs an agent's calls of the page's tools: each once, in one tab, and in one document. */
import { effect, signal } from '@preact/signals';
import type { PageToolMessage, PageToolRequest } from '../../protocol/page-tools.ts';
import type { PageAnswer, PageCall } from '../../protocol/tab.ts';
import { postPageAnswer, takePageCall, wellFormed } from '../core/client.ts';
import { type Notice, notify } from '../core/notice.ts';
import { pause } from '../core/stable-signal.ts';
import { session } from '../core/stored.ts';
import { shown } from '../stage/frame.ts';
import { port } from '../stage/layer-port.ts';
import { allowPageTools, arePageToolsAllowed } from './permission.ts';
import { CALL_STATES } from './wording.ts';

/** `withdrawal` calls off a call that has not begun to run. */
type Call = Pick<PageCall, 'id' | 'name' | 'agent' | 'arguments'> & { withdrawal?: AbortSignal };
type Outcome = Omit<PageAnswer, 'id'>;

/** Together they stay within the service's `k_page_call_time`. */
const LIST_MS = 3000;
const CONFIRM_MS = 20_000;
const RUN_MS = 15_000;
/** A tab in the background waits this long, so that the one in sight takes the call. */
const BACKGROUND_MS = 300;
const SHOWN_MS = 6000;

/** A notice for each call that is under way, or has just ended. */
export const callNotices = signal<ReadonlyMap<string, Notice>>(new Map());

const seen = new Set<string>();
const listeners = new Map<string, (message?: PageToolMessage) => void>();
let hasOfferedToAllow = false;

function show(id: string, notice: Notice | undefined): void {
  const others = [...callNotices.value].filter(([other]) => other !== id);
  callNotices.value = new Map(notice ? [...others, [id, notice]] : others);
}

export function hearPageTools(message: PageToolMessage): void {
  listeners.get(message.id)?.(message);
}

/** Gives nothing if the time runs out, or the stage gets another document. */
function ask(request: PageToolRequest, waitMs: number): Promise<PageToolMessage | undefined> {
  return new Promise<PageToolMessage | undefined>((resolve) => {
    const timer = setTimeout(() => end(), waitMs);
    const end = (message?: PageToolMessage) => {
      clearTimeout(timer);
      listeners.delete(request.id);
      resolve(message);
    };
    listeners.set(request.id, end);
    port.value?.postMessage(request);
  });
}

function confirmation({ id, name, agent, arguments: detail, withdrawal }: Call): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(() => resolve(false), CONFIRM_MS);
    withdrawal?.addEventListener('abort', () => resolve(false));
    show(id, {
      tone: 'warning',
      text: `${agent} wants to run “${name}” as you. The page says that it has consequences.`,
      detail,
      action: { label: 'Run it', run: () => resolve(true) },
      otherAction: { label: 'Refuse', run: () => resolve(false) },
    });
  });
}

function refused(text: string): Outcome {
  return { state: 'refused', text };
}

function refuseUnallowed({ agent }: Call): Outcome {
  if (!hasOfferedToAllow) {
    hasOfferedToAllow = true;
    notify({
      tone: 'neutral',
      text: `${agent} asked to use this page’s own tools, which act as you. It was refused.`,
      action: { label: 'Allow for this review', run: () => allowPageTools(true) },
    });
  }
  return refused(
    'The person has not allowed page tools. They can tick "Allow page tools" under More.',
  );
}

async function run(call: Call): Promise<Outcome> {
  const { id, name, agent, arguments: input } = call;
  if (!arePageToolsAllowed.value) {
    return refuseUnallowed(call);
  }
  const askedPort = port.value;
  const listed =
    shown.value.status === 'ready'
      ? await ask({ type: 'list-page-tools', id }, LIST_MS)
      : undefined;
  if (listed?.type !== 'page-tools') {
    return refused('The page on the stage did not list its tools. It may be loading.');
  }
  if (name === undefined) {
    return { state: 'done', text: JSON.stringify(listed.tools, wellFormed) };
  }
  const tool = listed.tools.find((one) => one.name === name);
  if (!tool) {
    return refused('The page has no tool of that name. list_page_tools gives those that it has.');
  }
  if (call.withdrawal?.aborted) {
    return refused('It was called off.');
  }
  if (tool.isConsequential && !(await confirmation(call))) {
    return refused('The page marks it as consequential, and the person did not confirm it.');
  }
  if (port.value !== askedPort || !arePageToolsAllowed.value) {
    return refused('The page was loaded again, or the permission withdrawn, before it could run.');
  }
  show(id, { tone: 'neutral', text: `${agent} is running “${name}” in this page.`, detail: input });
  const answer = await ask({ type: 'run-page-tool', id, name, input }, RUN_MS);
  if (answer?.type === 'page-result') {
    return { state: answer.hasFailed ? 'failed' : 'done', text: answer.text };
  }
  const text =
    port.value === askedPort
      ? 'The page gave no answer in 15 s.'
      : 'The page was left or loaded again meanwhile.';
  return { state: 'unknown', text };
}

/** Lists the page's tools, or calls the named one and shows the person how that ended. */
export async function callPage(call: Call): Promise<Outcome> {
  const { id, name, agent } = call;
  const outcome = await run(call);
  if (callNotices.value.has(id)) {
    const text = `${agent} called “${name}”, which ${CALL_STATES[outcome.state]}.`;
    show(id, {
      tone: outcome.state === 'done' ? 'neutral' : 'warning',
      text,
      detail: call.arguments,
    });
    setTimeout(() => show(id, undefined), SHOWN_MS);
  }
  return outcome;
}

async function take({ id, agent, ...call }: PageCall): Promise<void> {
  if (document.hidden) {
    await pause(BACKGROUND_MS);
  }
  if (await takePageCall(id)) {
    await postPageAnswer({ id, ...(await callPage({ ...call, id, agent: agent || 'The agent' })) });
  }
}

export function followPageCalls(): void {
  effect(() => {
    for (const call of session.value?.pageCalls?.filter(({ id }) => !seen.has(id)) ?? []) {
      seen.add(call.id);
      // If the service cannot be told, it says itself that the outcome is not known.
      queueMicrotask(() => take(call).catch(() => {}));
    }
  });
  port.subscribe(() => {
    for (const end of [...listeners.values()]) {
      end();
    }
  });
}
