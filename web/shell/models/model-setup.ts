/** Which models there are, and whether the person has agreed to their origins. */
import { signal } from '@preact/signals';
import type { ModelSetup, ModelView } from '../../protocol/tab.ts';
import { isInPanel, Refusal, request } from '../core/client.ts';
import { SpeechFailure } from '../speech/failure.ts';

export const modelSetup = signal<ModelSetup | undefined>(undefined);
/** Why the last request about the setup failed. */
export const modelSetupProblem = signal<string | undefined>(undefined);
/** The model that the person is being asked about. */
export const question = signal<{ model: ModelView; answer(agreed: boolean): void } | undefined>(
  undefined,
);

export function wordsForFailure(error: unknown): string {
  const isWorded = error instanceof Refusal || error instanceof SpeechFailure;
  return isWorded ? error.message : 'The service did not answer.';
}

async function take(asked: Promise<Response>): Promise<ModelSetup | undefined> {
  try {
    const setup: ModelSetup = await (await asked).json();
    // The extension talks only to the service, and a voice needs a socket to its vendor.
    modelSetup.value = isInPanel ? { ...setup, voice: undefined } : setup;
    modelSetupProblem.value = undefined;
    return modelSetup.value;
  } catch (error) {
    modelSetupProblem.value = wordsForFailure(error);
    return undefined;
  }
}

export const refreshModels = () => take(request('/models'));

export function decideOnModel({ destination: { origin } }: ModelView, agreed: boolean) {
  return take(request('/model-agreement', JSON.stringify({ origin, agreed })));
}

/** Asks the person, unless they have agreed before. */
export async function isAgreed(model: ModelView): Promise<boolean> {
  if (model.destination.agreed) {
    return true;
  }
  return new Promise<boolean>((answer) => {
    question.value = { model, answer };
  }).finally(() => {
    question.value = undefined;
  });
}

export function howToGetModel({ problem, settingsFile }: ModelSetup): string {
  return (
    problem ??
    `No model is set up. Set VISUAL_INTENT_MODEL_URL and restart the service, or name one in ${settingsFile}.`
  );
}
