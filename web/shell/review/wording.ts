/** The sentences of the surface that depend on data. */

import type { Permission } from '../../protocol/permissions.ts';
import type { AgentView, Description, ProposedTarget, Spot } from '../../protocol/tab.ts';
import type { Row } from './projection.ts';
import { widthOf } from './widths.ts';

export const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
export const COMMAND_KEY = IS_MAC ? '⌘' : 'Ctrl';

/** A row remarks on the width only if the stage differs from it by more than this share. */
const NOTABLE_WIDTH_CHANGE = 0.15;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function timeAgo(then: number, now: number): string {
  const seconds = Math.floor((now - then) / 1000);
  if (seconds < 5) {
    return 'just now';
  }
  if (seconds < 60) {
    return `${seconds}\u00a0s ago`;
  }
  if (seconds < 3600) {
    return `${Math.floor(seconds / 60)}\u00a0min ago`;
  }
  const hours = Math.floor(seconds / 3600);
  return hours < 48 ? `${hours}\u00a0h ago` : `${Math.floor(hours / 24)}\u00a0days ago`;
}

/** How long an agent has to check in after a wake, before the rail says that it has not. */
const WAKE_MS = 15_000;

export type Reach = 'listening' | 'wakeable' | 'waking' | 'unanswered' | 'unreachable';

/** How what the person sends would reach the agent. */
export function reachOf({ position, isWakeable, wokenAt }: AgentView, now: number): Reach {
  if (position === 'holding') {
    return 'listening';
  }
  if (wokenAt) {
    return now - wokenAt < WAKE_MS ? 'waking' : 'unanswered';
  }
  return isWakeable ? 'wakeable' : 'unreachable';
}

export function agentSentence(view: AgentView, now: number): string {
  const { position, name, lastCheckInAt, wokenAt = now } = view;
  const agent = name || 'The agent';
  const when = lastCheckInAt ? ` It last checked in ${timeAgo(lastCheckInAt, now)}.` : '';
  switch (reachOf(view, now)) {
    case 'listening':
      return `${agent} is listening, and gets what you send at once.`;
    case 'wakeable':
      return `${agent} will be woken when you send.${when}`;
    case 'waking':
      return `Waking ${name || 'the agent'}…`;
    case 'unanswered':
      return `${agent} has not checked in since the wake ${timeAgo(wokenAt, now)}. Look at its terminal.`;
    case 'unreachable':
      if (position === 'none') {
        return 'No agent has checked in yet, so none can be woken. What you send is kept.';
      }
      return position === 'working'
        ? `${agent} cannot be woken.${when}`
        : `${agent} is away and cannot be woken. What you send is kept.`;
  }
}

/** `unstored`: the request is still in the outbox. `read`: a Check-In has returned it. */
export type StopRequest = 'unstored' | 'requested' | 'read';

export function stopSentence(request: StopRequest): string {
  switch (request) {
    case 'unstored':
      return 'Your request to stop has not reached the service yet.';
    case 'requested':
      return 'Stop requested. The agent may work on until it next checks in.';
    case 'read':
      return 'The agent has read your request to stop. What it does next is up to it.';
  }
}

export function annotationName(number: number | undefined): string {
  return number ? `Annotation ${number}` : 'an earlier Annotation';
}

function targetTitle({ noun, words }: Description): string {
  return words ? `“${words}”` : noun.charAt(0).toUpperCase() + noun.slice(1);
}

function targetContext({ within, lookAlike }: Description): string {
  if (within) {
    return `in ${within}`;
  }
  return lookAlike ? `${lookAlike.position} of ${lookAlike.count}` : '';
}

function areaContext({ encloses = [], enclosedCount, renderedGrounding }: ProposedTarget): string {
  const count = enclosedCount ?? encloses.length;
  const named = encloses.find(({ description }) => description.words)?.description;
  if (named) {
    return `around ${targetTitle(named)}${count > 1 ? ` and ${count - 1} more` : ''}`;
  }
  const { width, height } = renderedGrounding.boundingBox;
  return count > 0
    ? `around ${counted(count, 'element')}`
    : `${Math.round(width)} × ${Math.round(height)} px`;
}

export function spotWords({ x, y, width, height }: Spot): string {
  return `${width > 0 ? `${width} × ${height} px ` : ''}at ${x}, ${y}`;
}

export function targetWords(target: ProposedTarget): { title: string; context: string } {
  const { kind, description, renderedGrounding } = target;
  const { noun, spot } = description;
  if (spot && !target.enclosedCount) {
    const title = kind === 'region' && noun !== 'point' ? 'Area' : targetTitle(description);
    return { title, context: spotWords(spot) };
  }
  if (kind === 'region') {
    return { title: 'Area', context: areaContext(target) };
  }
  if (kind === 'element' && description.noun === 'page' && !target.path) {
    return { title: 'The whole page', context: '' };
  }
  const taken = kind === 'text-range' && renderedGrounding.textEvidence?.exactText;
  const words = taken ? taken.trim().replace(/\s+/g, ' ') : description.words;
  const context = description.crossOrigin ? 'taken whole' : targetContext(description);
  return { title: targetTitle({ ...description, words }), context };
}

export interface Remark {
  tone: 'neutral' | 'warning';
  text: string;
}

/** Says how wide the viewport was, if the stage is now notably different. */
export function widthRemark(written: number, now: number): string | undefined {
  const width = widthOf(written);
  const isAlike =
    width === widthOf(now) && Math.abs(written - now) <= written * NOTABLE_WIDTH_CHANGE;
  if (isAlike || now === 0) {
    return undefined;
  }
  return width === 'full'
    ? `Written at a width of ${written}\u00a0px.`
    : `Written at ${width} width, ${written}\u00a0px.`;
}

export function readableRoute(route: string): string {
  try {
    return decodeURI(route);
  } catch {
    return route;
  }
}

export interface RowContext {
  isOnAnotherPage?: boolean;
  /** The remark that `widthRemark` gave. */
  otherWidth?: string;
  /** Whether commands are being held up, rather than just on their way. */
  isStalled: boolean;
  numberOf(annotationId: string): number | undefined;
}

/** What the person should know about an open Annotation, beyond its state. */
export function remarksOn(row: Row, context: RowContext): Remark[] {
  const remarks: Remark[] = [];
  const add = (tone: Remark['tone'], text: string) => remarks.push({ tone, text });
  const named = (id: string) => annotationName(context.numberOf(id));
  const isSent = ['sent', 'delivered', 'acknowledged'].includes(row.state);
  const isUnsent = row.state === 'draft' || row.state === 'queued';

  if (row.refused) {
    add('warning', `Not stored, but kept in this browser. ${row.refused.reason}`);
  } else if (row.waiting && context.isStalled) {
    add('warning', 'Not stored yet.');
  }
  if (row.conflictsWith && isUnsent) {
    const other = named(row.conflictsWith);
    add('warning', `Another tab changed ${other} while you wrote this. Both texts are kept.`);
  }
  if (row.follows) {
    add('neutral', `Another pass at ${named(row.follows)}.`);
  }
  if (row.supersedes) {
    add('neutral', `Amends ${named(row.supersedes)}${isUnsent ? ', once it is delivered' : ''}.`);
  }
  if (context.isOnAnotherPage) {
    add('neutral', `On another page: ${readableRoute(row.route)}`);
  }
  if (context.otherWidth && (isSent || isUnsent)) {
    add('neutral', context.otherWidth);
  }
  return remarks;
}

/** Each name follows "Allow" or "asked for" in a sentence. */
export const PERMISSION_NAMES: Record<Permission, string> = {
  camera: 'the camera',
  'clipboard-read': 'the clipboard',
  geolocation: 'your location',
};

/** The note of an Annotation that has only requests. It is for the agent, and is not shown. */
export const FOR_REQUESTS = 'See the requests.';

export const TO_EXTENSION =
  'The extension can review the app in a tab of its own: run “visual-intent extension”.';
