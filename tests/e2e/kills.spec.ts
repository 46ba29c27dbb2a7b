// Two tabs, a faster client and three agents work while the service, the agents and Chromium are killed.
// TEST_KILLS sets the number of kills, and TEST_SEED every choice. Timing is the machine's.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, isNamedByContent, query } from '../support/data-directory.ts';
import { AgentLine } from '../support/kills/agents.ts';
import { Dice } from '../support/kills/dice.ts';
import { browsersOf, kill, servicesOf } from '../support/kills/processes.ts';
import { DirectReviewer, pageSaying, TabReviewer } from '../support/kills/reviewers.ts';
import { expect, test } from '../support/sandbox.ts';
import { replaceIn } from '../support/source.ts';

const KILLS = Number(process.env.TEST_KILLS ?? 12);
const SEED = Number(process.env.TEST_SEED ?? 1);
const KINDS = ['service', 'agent', 'browser'];
/** The first two share a project, where a session could most easily go to the wrong agent. */
const PAGES = ['shop/home.html', 'shop/basket.html', 'blog/post.html'];
const SLOWLY = { timeout: 120_000, intervals: [100] };

/** Each tries to kill one process, and says whether it did. */
function killers(sandbox, lines, dice) {
  return {
    service: async () => kill((await servicesOf(sandbox))[0]),
    // With both of a project's agents gone, either session may rightly go to either successor.
    agent: () => lines.every((line) => line.isSettled) && dice.pick(lines).kill(),
    browser: async () => {
      const part = dice.pick([/^(?!.*(--type=|browser-keeper))/, /--type=renderer/]);
      const found = (await browsersOf(sandbox)).filter(({ line }) => part.test(line));
      return kill(dice.pick(found)?.pid);
    },
  };
}

async function killAtRandom(sandbox, lines, dice) {
  const tryToKill = killers(sandbox, lines, dice.fork());
  const counts = { service: 0, agent: 0, browser: 0 };
  const rounds = Array.from({ length: Math.ceil(KILLS / KINDS.length) }, () => dice.shuffle(KINDS));
  for (const kind of rounds.flat().slice(0, KILLS)) {
    await dice.pause(1500);
    await expect.poll(tryToKill[kind], { ...SLOWLY, message: `No ${kind} to kill` }).toBe(true);
    counts[kind] += 1;
  }
  return counts;
}

/** Has the actors take steps for as long as `work` runs. The first failure ends it all. */
async function whileWorking(actors, work) {
  let isOver = false;
  const loops = actors.map(async (actor) => {
    while (!isOver) {
      await actor.step();
    }
  });
  const result = await Promise.race([work(), ...loops]).finally(() => {
    isOver = true;
  });
  await Promise.all(loops);
  return result;
}

function expectEachNoteOnce(dataDir, { line, expected, replies }) {
  const rows = query(
    dataDir,
    `SELECT id, note, progress, verdict, envelope_id,
       (SELECT count(*) FROM messages WHERE annotation_id = id AND state IS NULL) AS messages
     FROM annotations WHERE session_id = '${line.sessionId}' ORDER BY number`,
  );
  const stateOf = (row) => row.verdict ?? (row.envelope_id ? 'sent' : row.progress);
  expect(rows.map((row) => [row.note, stateOf(row)])).toEqual([...expected]);

  const sent = new Map(rows.map((row) => [row.note, new Set([row.envelope_id])]));
  expect(line.received, 'An agent gets its own notes, and no others').toEqual(sent);
  const envelopes = query(
    dataDir,
    `SELECT id FROM envelopes WHERE session_id = '${line.sessionId}'`,
  );
  expect(new Set(envelopes.map(({ id }) => id))).toEqual(
    new Set(rows.map((row) => row.envelope_id)),
  );

  const stored = query(
    dataDir,
    `SELECT note, text FROM messages JOIN annotations ON id = annotation_id
     WHERE state IS NOT NULL AND session_id = '${line.sessionId}' ORDER BY sequence`,
  );
  expect(stored.map(({ note, text }) => [note, text])).toEqual(replies);
  expect(line.replies).toEqual(new Set(replies.map(([, text]) => text)));

  for (const row of rows.filter(({ id }) => line.acknowledged.has(id))) {
    expect(row).toMatchObject({ progress: 'acknowledged', messages: 1 });
  }
}

async function expectEvidenceToResume(reviewer) {
  const { line } = reviewer;
  const note = await reviewer.writeAndSend({ mayEdit: false });
  reviewer.expected.set(note, 'sent');
  const asked = { annotationId: reviewer.ids.get(note) };
  const finding = async () => {
    const { annotations } = await line.agent.json('get_intent_status', asked);
    const [{ resolution, changed, reason, noPicture }] = annotations[0].targets;
    return { resolution, changed, reason, noPicture };
  };
  await expect.poll(finding, SLOWLY).toEqual({ resolution: 'matched', changed: false });
  replaceIn(line.path, '<h1>', '<h1 style="color: red">');
  await expect.poll(finding, SLOWLY).toEqual({ resolution: 'matched', changed: true });
}

async function expectSoundAndTidy(sandbox, temporary) {
  const { dataDir } = sandbox;
  expect(query(dataDir, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(query(dataDir, 'PRAGMA foreign_key_check')).toEqual([]);
  for (const folder of ['blobs', 'pictures']) {
    // A file of pictures/sheets is named by what is on a sheet.
    const files = filesUnder(join(dataDir, folder)).filter((path) => !path.includes('/sheets/'));
    expect(files.length, `The number of ${folder}`).toBeGreaterThan(0);
    expect(files.filter((path) => !isNamedByContent(path))).toEqual([]);
  }
  await expect.poll(() => browsersOf(sandbox)).toEqual([]);
  expect(await servicesOf(sandbox)).toEqual([]);
  expect(readdirSync(join(dataDir, 'profiles'))).toEqual([]);
  expect(filesUnder(dataDir).filter((path) => /\.partial|\.new/.test(path))).toEqual([]);
  expect(readdirSync(temporary)).toEqual([]);
}

test(`nothing is lost in ${KILLS} kills, with seed ${SEED}`, async ({ sandbox, browser }) => {
  test.setTimeout(180_000 + KILLS * 15_000);
  const temporary = join(sandbox.folder, 'temporary');
  mkdirSync(temporary);
  sandbox.env.TMPDIR = temporary;
  const dice = new Dice(SEED);
  const lines = [];
  for (const name of PAGES) {
    lines.push(await AgentLine.open(sandbox, sandbox.write(name, pageSaying('New')), dice.fork()));
  }
  const tabs = [];
  for (const line of lines.slice(0, 2)) {
    tabs.push(await TabReviewer.open(line, dice.fork(), await browser.newContext()));
  }
  const direct = new DirectReviewer(lines[2], dice.fork());
  const reviewers = [...tabs, direct];
  const hasClosedOne = ({ expected }) => [...expected.values()].some((state) => state !== 'sent');
  const unread = ({ expected, line }) => [...expected.keys()].filter((n) => !line.received.has(n));

  const counts = await whileWorking(lines, async () => {
    const killed = await whileWorking(reviewers, async () => {
      const done = await killAtRandom(sandbox, lines, dice);
      await expect.poll(() => reviewers.every(hasClosedOne), SLOWLY).toBe(true);
      return done;
    });
    await expect.poll(() => lines.every((line) => line.isSettled), SLOWLY).toBe(true);
    await expectEvidenceToResume(direct);
    for (const tab of tabs) {
      await expect.poll(() => tab.unconfirmed(), SLOWLY).toEqual([]);
    }
    await expect.poll(() => reviewers.some((one) => one.hasUnreadReply()), SLOWLY).toBe(false);
    await expect.poll(() => reviewers.flatMap(unread), SLOWLY).toEqual([]);
    return killed;
  });
  await Promise.all(tabs.map(({ surface }) => surface.page.context().close()));
  expect(tabs.flatMap(({ errors }) => errors)).toEqual([]);
  expect((await sandbox.run(['stop'])).code).toBe(0);

  const notes = reviewers.map(({ expected }) => expected.size);
  const acts = JSON.stringify(reviewers.map((reviewer) => reviewer.acts));
  console.log(`Kills: ${JSON.stringify(counts)}. Notes: ${notes}. Acts: ${acts}.`);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(0);
  expect(query(sandbox.dataDir, 'SELECT id FROM agents')).toHaveLength(PAGES.length + counts.agent);
  for (const reviewer of reviewers) {
    expectEachNoteOnce(sandbox.dataDir, reviewer);
  }
  await expectSoundAndTidy(sandbox, temporary);
});

test('what a killed service was writing is removed by the next', async ({ sandbox }) => {
  const path = sandbox.write('index.html', pageSaying('New'));
  await sandbox.open(path);
  await sandbox.killService();
  mkdirSync(join(sandbox.dataDir, 'blobs/ab'), { recursive: true });
  for (const name of ['token', 'blobs/ab/abcd']) {
    writeFileSync(join(sandbox.dataDir, `${name}.partial_0123456789`), 'half');
  }
  await sandbox.open(path);
  expect(filesUnder(sandbox.dataDir).filter((file) => file.includes('.partial'))).toEqual([]);
});
