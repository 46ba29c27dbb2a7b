// The time from an edit to every verdict, and the memory, at ten times the elements, notes or reviews.
import { clock, median } from '../support.mjs';
import { useOf } from './processes.mjs';
import { milliseconds, NOTE, Person, withSandbox } from './review.mjs';

const SMALL = { elements: 2000, notes: 10, reviews: 3 };
const USUAL = { elements: 400, notes: 1, reviews: 1 };
const MOST_GROWTH = 12;
const ROUNDS = 3;
const SAMPLE_MS = 100;

/** The rows that have notes get another colour in each round. */
function pageOf({ elements, notes }, round) {
  const rows = Array.from({ length: elements / 2 }, (_, at) => `<li>Row <b>${at}</b></li>`);
  const style = `li:nth-child(-n + ${notes}) { color: rgb(${round * 50} 0 0) }`;
  return `<!doctype html><style>${style}</style><ul>${rows.join('')}</ul>`;
}

/** Opens a review and sends its notes. Gives a function that waits for what became of them. */
async function openWithNotes(agent, path, notes) {
  const { reviewUrl, sessionId } = await agent.open(path);
  const person = new Person(reviewUrl);
  const annotationIds = [];
  for (let row = 1; row <= notes; row += 1) {
    const writing = await person.writing(NOTE);
    writing.subject.targets[0].renderedGrounding.selectors = [`li:nth-child(${row})`];
    annotationIds.push((await person.command(writing)).annotationId);
  }
  await person.command({ type: 'send', annotationIds });
  const [{ envelopeId }] = (await agent.json('check_in', { sessionId, maxImages: 0 })).deliveries;
  await agent.json('acknowledge_intent', { envelopeId });
  return async (isChanged) => {
    await agent.text('get_intent_status', { envelopeId, maxImages: 0 });
    const { annotations } = await person.view();
    if (!annotations.every(({ evidence }) => evidence[0].finding?.changed === isChanged)) {
      throw new Error(`Not every verdict on ${path} is that it changed: ${isChanged}.`);
    }
  };
}

async function measureAt(sandbox, size) {
  const agent = await sandbox.agent();
  const save = (review, round) => sandbox.write(`${review}/index.html`, pageOf(size, round));
  const waits = [];
  for (let review = 0; review < size.reviews; review += 1) {
    waits.push(await openWithNotes(agent, save(review, 0), size.notes));
    await waits[review](false);
  }
  const { pid } = (await sandbox.status()).service;
  const [times, samples] = [[], []];
  const sampler = setInterval(() => samples.push(useOf('memory', pid)), SAMPLE_MS);
  try {
    for (let round = 1; round <= ROUNDS; round += 1) {
      const savedAt = clock();
      await Promise.all(
        waits.map((wait, review) => {
          save(review, round);
          return wait(true);
        }),
      );
      times.push(clock() - savedAt);
    }
  } finally {
    clearInterval(sampler);
  }
  const peak = (part) => Math.max(...samples.map((sample) => sample[part]));
  return { time: median(times), own: peak('own'), whole: peak('whole') };
}

export async function measureGrowth() {
  const rows = [];
  for (const [name, count] of Object.entries(SMALL)) {
    const at = (times) => withSandbox((box) => measureAt(box, { ...USUAL, [name]: count * times }));
    const [small, large] = [await at(1), await at(10)];
    const growths = Object.keys(small).map((figure) => large[figure] / small[figure]);
    const shown = ({ time, own, whole }) =>
      `${milliseconds(time)}, ${own.toFixed(0)} MiB, ${whole.toFixed(0)} MiB with Chromium`;
    rows.push({
      measure: `Edit to verdicts with ${(count * 10).toLocaleString('en')} ${name}`,
      own: shown(large),
      beside: `A tenth: ${shown(small)}, so ${growths.map((one) => one.toFixed(1)).join(', ')} times`,
      target: `${MOST_GROWTH} times`,
      isMet: growths.every((growth) => growth <= MOST_GROWTH),
    });
  }
  return rows;
}
