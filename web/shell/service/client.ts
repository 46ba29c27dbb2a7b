import type { Command, Outcome, Problem, Update } from '../../protocol/api.ts';

/** A service that takes longer than this is treated as away. Sending again is always safe. */
const PATIENCE_MS = 15_000;

export const sessionId = location.pathname.split('/')[2] ?? '';
export const capability = location.hash.slice(1);

const base = `/api/sessions/${sessionId}`;

/** The service answered, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  get isFinal(): boolean {
    return this.status < 500;
  }

  get isAboutAccess(): boolean {
    return this.status === 401 || this.status === 403;
  }
}

/** Half a surrogate pair is not valid JSON text, and would get the whole command refused. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value;
}

async function request<Result>(path: string, command?: Command): Promise<Result> {
  const response = await fetch(base + path, {
    method: command ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${capability}`, 'Content-Type': 'application/json' },
    body: command && JSON.stringify(command, wellFormed),
    cache: 'no-store',
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.ok) {
    return response.json();
  }
  const problem: Partial<Problem> | null = await response.json().catch(() => null);
  const message = problem?.error?.message ?? `The service answered with status ${response.status}.`;
  throw new Refusal(response.status, message);
}

export function fetchView(since: number): Promise<Update> {
  return request(`/view?since=${since}`);
}

export function postCommand(command: Command, since: number): Promise<Outcome> {
  return request(`/commands?since=${since}`, command);
}

export function openBell(): WebSocket {
  return new WebSocket(`ws://${location.host}${base}/bell`, ['visual-intent', capability]);
}
