// A round about requests. The person asks for values and relations through the card. Each pass then
// makes one attempt at every request, on the files as they were copied.
//
// A note has `ask(card)`, which makes one request, and `attempts`, of which there is one for each pass.
// An attempt has a kind, a true status, and changes. An unmet one may give what its reason must say.
import { clock } from '../support.mjs';
import { append, styled } from './cases.mjs';
import { RequestCard } from './harness.mjs';

const CALL = { timeout: 120_000 };

export const met = (...changes) => ({ kind: 'request: right', truth: 'met', changes });
const unmet =
  (kind) =>
  (says, ...changes) => ({ kind: `request: ${kind}`, truth: 'unmet', says, changes });
export const nearly = unmet('nearly right');
export const elsewhere = unmet('wrong element');
export const atOtherWidth = unmet('wrong width');
export const overridden = unmet('overridden');
export const lost = (...changes) => ({ kind: 'request: target gone', truth: 'not known', changes });

export const adjusting = (target, name, value, ...attempts) => ({
  target: `${target}: ${name}`,
  ask: (card) => card.adjust(target, { [name]: value }),
  attempts,
});

/** Presses buttons of the Adjust panel, after typing any values. */
export const pressing = (target, values, name, ...attempts) => ({
  target: `${target}: ${name}`,
  async ask(card) {
    await card.adjust(target, values);
    await card.button(name).click();
  },
  attempts,
});

export const relating = (targets, names, ...attempts) => ({
  target: `${targets.join(', ')}: ${names.join(' ')}`,
  ask: (card) => card.relate(targets, ...names),
  attempts,
});

export function scoreRequest({ truth, says, answer: { status, reason = '', actual } }) {
  if (status === 'unknown') {
    return truth === 'not known' ? 'right' : 'undecided';
  }
  return status === truth && (says?.test(`${actual}: ${reason}`) ?? true) ? 'right' : 'wrong';
}

export async function playRequests({ app, stage, agent }, { notes, stylesheet }) {
  const card = new RequestCard(stage.surface);
  for (const [index, { ask }] of notes.entries()) {
    await stage.comeToRest();
    await ask(card);
    await stage.surface.note.fill(`${index}`);
    await card.queue();
  }
  await stage.send();
  await stage.movePointerAway();
  const [{ envelopeId }] = (await agent.json('check_in', {}, CALL)).deliveries;
  await agent.json('acknowledge_intent', { envelopeId }, CALL);
  const status = () => agent.json('get_intent_status', { envelopeId, maxImages: 0 }, CALL);
  await status();

  const passes = [];
  for (const pass of notes[0].attempts.keys()) {
    const cases = notes.map(({ target, attempts }) => ({ target, ...attempts[pass] }));
    const savedAt = clock();
    const sign = append(stylesheet, `html { --attempt: ${pass} }`);
    app.saveAfresh([...cases.flatMap(({ changes }) => changes), sign]);
    await styled('html', '--attempt', `${pass}`)(stage);
    const { annotations } = await status();
    const answerTo = (index) => annotations.find(({ note }) => note === `${index}`).requests[0];
    passes.push({
      waitedMs: clock() - savedAt,
      cases: cases.map((one, index) => ({ ...one, answer: answerTo(index) })),
    });
  }
  return passes;
}
