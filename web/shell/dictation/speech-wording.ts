/** What the surface says about speech engines. */
import type { Engine, SpeechSetup } from '../../protocol/tab.ts';

export function whereItGoes({ destination }: Pick<Engine, 'destination'>): string {
  const { host, isThisMachine } = destination ?? {};
  return isThisMachine ? `${host}, on this machine` : `${host}, off this machine`;
}

export function howToGetEngine({ engines, settingsFile, problem }: SpeechSetup): string {
  const variables = [...new Set(engines.map(({ variable }) => variable))];
  const listed = new Intl.ListFormat('en', { type: 'disjunction' }).format(variables);
  const remedy = `Set ${listed} and restart the service, or name an engine in ${settingsFile}.`;
  return problem ?? `Dictation needs a speech engine. ${remedy}`;
}

export function fallbackRemark(engine: Engine, insteadOf: Engine): string {
  return `${insteadOf.name} is not configured, so dictation uses ${engine.name}.`;
}
