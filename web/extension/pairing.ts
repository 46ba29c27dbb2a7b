/** The pairing that the service keeps in the extension's folder, and the calls that it allows. */
import type { Problem, ProjectChoice, SiteOpened, SiteRequest } from '../protocol/tab.ts';
import { proofFor } from '../shell/core/proof.ts';

const TIMEOUT_MS = 15_000;
const NOT_PAIRED = 'The extension is not paired.';
const AWAY = 'The service is not running.';

/** src/control/pairing.hpp mirrors this. */
export interface Pairing {
  port: number;
  credential: string;
}

/** The extension cannot call the service. Running `visual-intent extension` mends that. */
export class NoService extends Error {}

export async function readPairing(): Promise<Pairing | undefined> {
  try {
    return await (await fetch('/pairing.json', { cache: 'no-store' })).json();
  } catch {
    return undefined;
  }
}

/** The credential goes only to a program that has proved that it has it too. */
async function call<Answer>(operation: string, body?: object): Promise<Answer> {
  const pairing = await readPairing();
  if (!pairing) {
    throw new NoService(NOT_PAIRED);
  }
  const { port, credential } = pairing;
  const ask = (path: string, options?: RequestInit) =>
    fetch(`http://127.0.0.1:${port}/api/extension/${path}`, {
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
    }).catch(() => {
      throw new NoService(AWAY);
    });
  const challenge = crypto.randomUUID();
  const proof = await (await ask(`proof?challenge=${challenge}`)).text();
  if (proof !== (await proofFor(credential, `${port}`, challenge))) {
    throw new NoService(AWAY);
  }
  const response = await ask(operation, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${credential}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) {
    throw new Error(((await response.json()) as Problem).error.message);
  }
  return response.json();
}

export function fetchProjects(): Promise<ProjectChoice[]> {
  return call('projects');
}

export function openSite(request: SiteRequest): Promise<SiteOpened> {
  return call('sites', request);
}
