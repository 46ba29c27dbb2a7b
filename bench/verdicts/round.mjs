// Plays one round: the person points and sends, and the agent edits and asks what became of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { clock } from '../support.mjs';
import { Sandbox } from './harness.mjs';
import { playRequests } from './request-round.mjs';
import { lookAt, truthFromLooks } from './screenshots.mjs';
import { Stage } from './stage.mjs';

/** The agent cannot know when the person acts, so it asks this much later. */
const AFTER_PERSON_MS = 1000;
const CALL = { timeout: 120_000 };

const noteFor = (index) => `Please see to this (${index + 1}).`;

/** Has the agent read and acknowledge the notes, and gives a way to ask for their Resolutions. */
async function takeDelivery(agent, targets) {
  const [{ envelopeId }] = (await agent.json('check_in', {}, CALL)).deliveries;
  await agent.json('acknowledge_intent', { envelopeId }, CALL);
  return async () => {
    const request = { envelopeId, maxImages: 0 };
    const { annotations } = await agent.json('get_intent_status', request, CALL);
    const answerTo = (index) => annotations.find(({ note }) => note === noteFor(index)).targets[0];
    return new Map(targets.map((target, index) => [target, answerTo(index)]));
  };
}

/**
 * Whether the answer's selector, or each of its candidates, leads to another element than the
 * target. That can be told only while the stage shows them all.
 */
async function namesOnlyOthers(stage, target, { selector, candidates = [] }) {
  const selectors = selector ? [selector] : candidates.map((one) => one.selector);
  return stage.find(target).evaluateAll(([element, twin], named) => {
    if (!element || twin || named.length === 0) {
      return false;
    }
    const found = named.map((one) => document.querySelector(one));
    return found.every((one) => one && !one.contains(element) && !element.contains(one));
  }, selectors);
}

async function playPass({ app, stage, ask }, pass) {
  await pass.before?.(stage);
  await stage.movePointerAway();
  stage.errors.length = 0;
  const savedAt = clock();
  app.save(pass.cases.flatMap(({ changes }) => changes));
  await pass.after?.(stage);
  await stage.movePointerAway();
  for (const sign of pass.shows ?? []) {
    await sign(stage);
  }

  if (pass.after) {
    await sleep(AFTER_PERSON_MS);
  }

  const answers = await ask();
  // The time that the person takes is not the product's.
  const waitedMs = pass.after ? undefined : clock() - savedAt;
  const cases = [];
  for (const one of pass.cases) {
    const answer = answers.get(one.target);
    cases.push({ ...one, answer, isMistaken: await namesOnlyOthers(stage, one.target, answer) });
  }
  return { waitedMs, cases };
}

async function play({ app, stage, agent }, round) {
  const cases = round.passes.flatMap((pass) => pass.cases);
  const targets = [...new Set(cases.map(({ target }) => target))];
  await round.arrive?.(stage);

  // Screenshots are taken before the first note and after the last verdict, so they affect neither.
  const looks = new Map();
  for (const one of cases.filter(({ truth }) => truth === undefined)) {
    looks.set(one.target, await lookAt(stage, one));
  }

  for (const [index, target] of targets.entries()) {
    await round.reach?.[target]?.(stage);
    await stage.annotate(target, noteFor(index), round.aim?.[target]);
  }
  await stage.send();
  const ask = await takeDelivery(agent, targets);
  // An agent reads the notes in full before it edits.
  await ask();

  const passes = [];
  for (const pass of round.passes) {
    passes.push(await playPass({ app, stage, ask }, pass));
  }
  for (const one of passes.flatMap((pass) => pass.cases)) {
    one.truth ??= truthFromLooks(looks.get(one.target), await lookAt(stage, one));
  }
  return passes;
}

/** Gives the round's passes, with an answer on each case. Each round has a service of its own. */
export async function playRound(browser, app, round) {
  const sandbox = new Sandbox();
  let stage;
  try {
    const agent = await sandbox.agent({ cwd: app.project });
    const request = { url: app.url + round.route, waitMs: 0 };
    const { reviewUrl } = await agent.json('open_visual_review', request, CALL);
    stage = await Stage.open(browser, reviewUrl, round.media);
    return await (round.notes ? playRequests : play)({ app, stage, agent }, round);
  } finally {
    // The service must be stopped even if the browser has died.
    await stage?.close().catch(() => {});
    await sandbox.dispose();
    await app.restore();
  }
}
