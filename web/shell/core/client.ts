import type { StageCheck } from '../../protocol/stage-check.ts';
import type {
  Briefing,
  Command,
  GlimpseRequest,
  ModelUse,
  Outcome,
  PageAnswer,
  PostedScene,
  Problem,
  SourceRequest,
  StageCheckRequest,
  StoredImage,
  TargetView,
  Trace,
  Update,
} from '../../protocol/tab.ts';
import { proofFor } from './proof.ts';

/** After this long without an answer the service counts as away. Sending again is always safe. */
const REQUEST_TIMEOUT_MS = 15_000;
/** Drawing a shot takes longer, since the service may have to start a browser first. */
const SHOT_TIMEOUT_MS = 60_000;

/** The shell runs in the extension's side panel, with the person's own tab for a stage. */
export const isInPanel = location.protocol === 'chrome-extension:';

const query = new URLSearchParams(location.search);
export const sessionId = (isInPanel ? query.get('session') : location.pathname.split('/')[2]) ?? '';
export const capability = location.hash.slice(1);

const base = new URL(
  `/api/sessions/${sessionId}`,
  isInPanel ? 'http://127.0.0.1' : location.origin,
);
/** How long the service's proof of identity is trusted while no WebSocket to it is open. */
const PROVEN_MS = 2000;

let changeSocket: WebSocket | undefined;
/** The program that served this page already controls the tab, so at first it needs no proof. */
let provenUntil = isInPanel ? 0 : performance.now() + PROVEN_MS;

/** The panel is told the port, and follows the service to another with all that it holds. */
export function setServicePort(port: number): void {
  if (base.port !== `${port}`) {
    base.port = `${port}`;
    provenUntil = 0;
  }
}

export interface StillPlace {
  revision: string;
  route: string;
  /** `place` and `answers` are set only for a glimpse. */
  place?: GlimpseRequest['place'];
  answers?: string;
}

/** An error status from the service, as opposed to no answer. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  get isFinal(): boolean {
    return this.status < 500;
  }

  get isEnded(): boolean {
    return this.status === 410;
  }

  get isAboutAccess(): boolean {
    return this.status === 401 || this.status === 403 || this.isEnded;
  }
}

/** Half a surrogate pair is not valid JSON text, and would get the whole command refused. */
export function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value;
}

async function refusalIn(response: Response): Promise<Refusal | undefined> {
  const problem: Partial<Problem> | null = await response.json().catch(() => null);
  return problem?.error?.message ? new Refusal(response.status, problem.error.message) : undefined;
}

/** Throws unless the program on the port is this review's service. No secret is sent. */
async function requireProof(): Promise<void> {
  if (changeSocket?.readyState === WebSocket.OPEN || performance.now() < provenUntil) {
    return;
  }
  const challenge = crypto.randomUUID();
  const response = await fetch(`${base}/proof?challenge=${challenge}`, {
    cache: 'no-store',
    credentials: 'omit',
    redirect: 'error',
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  });
  const answer = response.ok ? await response.text() : '';
  if (answer === (await proofFor(capability, base.port, challenge))) {
    provenUntil = performance.now() + PROVEN_MS;
    return;
  }
  if (/^[\da-f]{64}$/.test(answer)) {
    throw new Refusal(403, 'The part of the address after the # is not this review’s.');
  }
  const refusal = response.ok ? undefined : await refusalIn(response);
  if (refusal?.status === 404) {
    // Another data directory's service may have the port for now, so this refusal is not final.
    throw new Refusal(
      503,
      'The one that answers does not have this review, as after a fresh start.',
    );
  }
  throw refusal && (refusal.isEnded || !refusal.isFinal)
    ? refusal
    : new Error('Another program has the service’s port.');
}

/** Gets `path`, or posts JSON text or a file to it. Throws a `Refusal` for an error status. */
export async function request(
  path: string,
  body?: string | Blob,
  signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS),
): Promise<Response> {
  await requireProof();
  const type = body instanceof Blob ? body.type : 'application/json';
  const response = await fetch(base + path, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${capability}`, 'Content-Type': type },
    body,
    cache: 'no-store',
    signal,
  }).catch((error) => {
    provenUntil = 0;
    throw error;
  });
  if (response.ok) {
    return response;
  }
  const { status } = response;
  throw (
    (await refusalIn(response)) ??
    new Refusal(status, `The service answered with status ${status}.`)
  );
}

export async function fetchView(since: number): Promise<Update> {
  return (await request(`/view?since=${since}`)).json();
}

export async function postCommand(command: Command, since: number): Promise<Outcome> {
  return (await request(`/commands?since=${since}`, JSON.stringify(command, wellFormed))).json();
}

export async function postImage(file: Blob): Promise<StoredImage> {
  return (await request('/images', file)).json();
}

/** Posts a target's still. A still without a target is a glimpse. */
export async function postStill(
  place: StillPlace & { target?: string },
  still: Blob,
): Promise<void> {
  const query = Object.entries(place).map(
    ([name, value]) => `${name}=${encodeURIComponent(value)}`,
  );
  await request(`/stills?${query.join('&')}`, still);
}

/** Has a scene drawn. The body is a line of JSON and then the still, which the shell never reads. */
function postScene(path: string, scene: PostedScene, still: Blob): Promise<Response> {
  const body = new Blob([JSON.stringify(scene, wellFormed), '\n', still], { type: still.type });
  return request(path, body, AbortSignal.timeout(SHOT_TIMEOUT_MS));
}

export async function postShot(scene: PostedScene, still: Blob): Promise<StoredImage> {
  return (await postScene('/shots', scene, still)).json();
}

export async function postDevicePicture(id: string, scene: PostedScene, still: Blob) {
  await postScene(`/device-picture?id=${id}`, scene, still);
}

/** Says that the person's own tab has loaded a page. Gives the revision that it stands for. */
export async function postLoad(isReload: boolean): Promise<string> {
  return (await request(`/load?reload=${isReload}`, '{}')).json();
}

export async function fetchStill(targetId: string): Promise<Blob> {
  return (await request(`/still?target=${encodeURIComponent(targetId)}`)).blob();
}

export async function fetchImage(sha256: string, edge: number): Promise<Blob> {
  return (await request(`/image?sha256=${sha256}&edge=${edge}`)).blob();
}

export async function fetchPicture(hash: string): Promise<Blob> {
  return (await request(`/picture?hash=${encodeURIComponent(hash)}`)).blob();
}

export async function fetchQueueBriefing(): Promise<Briefing> {
  return (await request('/queue-briefing')).json();
}

/** Runs a check, which the service limits to two minutes. Aborting the request ends the check. */
export async function postCheck(
  check: StageCheckRequest,
  signal: AbortSignal,
): Promise<StageCheck> {
  return (await request('/check', JSON.stringify(check, wellFormed), signal)).json();
}

export async function postSourceRequest(asked: SourceRequest): Promise<TargetView> {
  return (await request('/source', JSON.stringify(asked, wellFormed))).json();
}

/** Whether this tab is the one to run the call. */
export async function takePageCall(id: string): Promise<boolean> {
  return (await request(`/page-call?id=${id}`, '{}')).json();
}

export async function postPageAnswer(answer: PageAnswer): Promise<void> {
  await request('/page-answer', JSON.stringify(answer, wellFormed));
}

/** Adds a line to the trace. Nothing waits for that, or fails with it. */
export function postModelUse(use: ModelUse): void {
  request('/model-use', JSON.stringify(use, wellFormed)).catch(() => {});
}

export async function fetchTrace(envelopeId: string, signal: AbortSignal): Promise<Trace> {
  return (await request(`/trace?envelope=${envelopeId}`, undefined, signal)).json();
}

function socketAt(path: string): WebSocket {
  return new WebSocket(base.href.replace('http', 'ws') + path, ['visual-intent', capability]);
}

/** Opens the socket that brings a paired device's acts. */
export async function openDeviceSocket(): Promise<WebSocket> {
  await requireProof();
  return socketAt('/device-acts');
}

/** Opens the change socket. It sends the capability, so call it just after a request succeeds. */
export function openSocket(): WebSocket {
  changeSocket = socketAt('/bell');
  changeSocket.addEventListener('close', () => {
    provenUntil = 0;
  });
  return changeSocket;
}
