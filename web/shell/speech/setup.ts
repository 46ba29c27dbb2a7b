/** Which engines there are, and what the person has agreed to. */
import type { Engine, SpeechSetup } from '../../protocol/tab.ts';
import { isInPanel, request } from '../core/client.ts';

export interface Choice {
  /** The engine may still need the person's agreement. */
  engine: Engine;
  /** The engine that the settings prefer, if it is not configured. The person must be told. */
  insteadOf?: Engine;
}

/** The extension talks only to the service, so it has only the engine that the service relays to. */
async function setupFrom(response: Response): Promise<SpeechSetup> {
  const setup: SpeechSetup = await response.json();
  return { ...setup, engines: setup.engines.filter(({ id }) => !isInPanel || id === 'local') };
}

/** The service reads its settings afresh for each call. Any request here may throw a Refusal. */
export async function fetchSetup(): Promise<SpeechSetup> {
  return setupFrom(await request('/speech'));
}

/** Agreeing is refused if the engine's destination is no longer the one that was shown. */
export async function setAgreement(engine: Engine, agreed: boolean): Promise<SpeechSetup> {
  const body = JSON.stringify({ origin: engine.destination?.origin, agreed });
  return setupFrom(await request('/speech-agreement', body));
}

export async function saveKeywords(keywords: string[]): Promise<SpeechSetup> {
  return setupFrom(await request('/speech-keywords', JSON.stringify({ keywords })));
}

/** The best engine that is configured, if there is one. */
export function chooseEngine({ engines, preferred }: SpeechSetup): Choice | undefined {
  const engine = engines.find((one) => one.destination);
  const insteadOf = engines.find((one) => one.id === preferred && one !== engine);
  return engine && { engine, insteadOf };
}

/** The engines that a retry may use without asking for agreement, the best first. */
export function agreedEngines({ engines }: SpeechSetup): Engine[] {
  return engines.filter((engine) => engine.destination?.agreed);
}
