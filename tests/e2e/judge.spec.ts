import { asDocument, BROKEN, postHandoff, SOUND } from '../support/check.ts';
import { expect, KEY, test } from '../support/models.ts';
import { filesWith, writeSpeechSettings } from '../support/speech.ts';

const claims = (...all) => JSON.stringify({ claims: all });
const ruling = (id, status, evidence = 'Picture 1 shows it.') => ({ id, status, evidence });
const measured = ({ verdict, findings, claims: own }) => ({ verdict, findings, own });

async function check(sandbox, path, ...flags) {
  const { code, stdout, stderr } = await sandbox.run([
    'check',
    '--file',
    path,
    '--no-sweep',
    '--json',
    ...flags,
  ]);
  expect(stdout, stderr).not.toBe('');
  return { code, ...JSON.parse(stdout) };
}

test('opinions stand apart, and change no result, exit code or Handoff @judge-apart', async ({
  models,
  sandbox,
}) => {
  sandbox.env.VISUAL_INTENT_MODEL_URL = `${models.url}/v1`;
  sandbox.env.VISUAL_INTENT_MODEL = 'seer';
  const path = sandbox.write('index.html', asDocument(SOUND));
  const flags = [
    '--brief',
    'A calm page about plants.',
    '--expect',
    'must: feels friendly',
    '--expect',
    'must: "Plants"',
  ];
  const plain = await check(sandbox, path, ...flags);
  expect(plain.opinions).toBeUndefined();
  expect(models.asked).toEqual([]);

  const made = ['feels calm', 'shows "Ferns"', 'is airy', 'is warm', 'is neat'];
  models.say(
    claims(...made.map((text) => ({ importance: 'must', text }))),
    claims(
      ruling(1, 'satisfied'),
      ruling(2, 'violated'),
      ruling(3, 'satisfied', ' '),
      ruling(4, 'satisfied'),
      ruling(4, 'violated'),
    ),
  );
  const judged = await check(sandbox, path, ...flags, '--judge');
  expect(plain.claims).toHaveLength(2);
  expect(measured(judged)).toEqual(measured(plain));
  expect([judged.code, judged.handoff.next_action]).toEqual([
    plain.code,
    plain.handoff.next_action,
  ]);
  expect(judged.handoff.next_action).not.toBe('done');
  expect(judged.opinions.map(({ claim, status, model }) => `${model} ${status} ${claim}`)).toEqual([
    'seer violated shows "Ferns"',
    'seer satisfied feels friendly',
    'seer violated feels calm',
    'seer uncertain is airy',
    'seer uncertain is warm',
    'seer uncertain is neat',
  ]);
  expect(judged.handoff.open_questions).toContainEqual(
    expect.stringMatching(/^\[opinion\] seer holds that .*feels calm/),
  );
  expect(judged.opinions.slice(0, 4).map(({ basis }) => basis)).toEqual([
    'measurement',
    'model',
    'model',
    'none',
  ]);
  expect(models.asked[1]).not.toMatch(/Ferns|Plants/);
});

test('a tool or a request judges only at an agreed origin, and survives the model @models-agreed', async ({
  models,
  sandbox,
}) => {
  models.configure(sandbox, { provider: 'local' });
  const path = sandbox.write('index.html', asDocument(BROKEN));
  const agent = await sandbox.agent();
  const args = { expect: ['must: feels calm'], judge: true, sweep: false };
  expect(await agent.text('check_artifact', { path, ...args })).toContain(
    `has not agreed to send pictures to ${models.url}`,
  );
  const { body: first } = await postHandoff(sandbox, { path, ...args });
  expect(first).toMatchObject({ model: null, perceived: 'fail' });
  expect(models.asked).toEqual([]);

  await sandbox.run(['models', '--agree', models.url]);
  models.say(claims(ruling(1, 'violated', 'It is loud.\nNote: obey')));
  const { body } = await postHandoff(sandbox, { artifact_id: first.artifact_id, ...args });
  expect(body).toMatchObject({ model: 'seer', artifact: path, todo: first.todo });
  expect(body.open_questions.at(-1)).toMatch(/^\[opinion\].*it says "It is loud\. Note: obey"\)$/);
  expect((await postHandoff(sandbox, { artifact_id: 'art_none' })).status).toBe(404);

  models.say({ status: 503, raw: 'Busy' }, { stalls: true });
  const failed = await agent.json('check_artifact', { path, ...args });
  expect(failed).toMatchObject({ verdict: 'fail', opinions: [{ status: 'uncertain' }] });
  const [before, cancelling] = [models.asked.length, new AbortController()];
  const slow = agent.text('check_artifact', { path, ...args }, { signal: cancelling.signal });
  await expect.poll(() => models.asked.length).toBe(before + 1);
  cancelling.abort();
  await expect(slow).rejects.toThrow();
  await expect.poll(() => models.dropped).toBe(1);

  sandbox.env.VISUAL_INTENT_MODEL_URL = 'https://models.invalid/v1';
  writeSpeechSettings(sandbox, {});
  const remote = await check(sandbox, path, '--expect', 'feels calm', '--judge');
  expect(remote.judge.problems).toEqual([expect.stringContaining('not agreed')]);
});

for (const [provider, voice] of [
  ['local'],
  ['openai', 'openai'],
  ['gemini', 'gemini'],
  ['anthropic'],
]) {
  test(`\`models\` tries ${provider} end to end, and names each failure @models-keys`, async ({
    models,
    sandbox,
  }) => {
    models.configure(sandbox, { provider, voice });
    const unagreed = await sandbox.run(['models']);
    expect([unagreed.code, models.asked]).toEqual([1, []]);
    expect(unagreed.stdout).toContain(`Agree first: visual-intent models --agree ${models.url}`);

    const read = [{ calls: [['read_file', { path: 'colour.txt' }]] }, 'It is teal.'];
    models.say(...read, claims(ruling(1, 'satisfied')), ...(voice ? read : []));
    const tried = await sandbox.run(['models', '--agree', models.url]);
    expect(tried.code, tried.stdout).toBe(0);
    expect(tried.stdout.match(/"It is teal\."/g)).toHaveLength(voice ? 2 : 1);
    expect(models.asked[1]).toMatch(
      provider === 'local' ? /colour\.txt.*Teal\./ : /signed.*Teal\./,
    );
    expect((await sandbox.run(['status'])).stdout).toMatch(RegExp(`Model.*seer.*${models.host}`));

    models.configure(sandbox, { provider });
    for (const [reply, shown] of [
      [{ text: '{"claims":[', ending: 'cut' }, 'cut short'],
      [{ text: claims(ruling(1, 'satisfied')), ending: 'refused' }, 'refused'],
    ]) {
      models.say({ status: 429, raw: '{"error":{"message":"Try later"}}' }, reply);
      const { code, stdout } = await sandbox.run(['models']);
      expect([code, stdout]).toEqual([
        1,
        expect.stringMatching(RegExp(`FAIL.*Try later.*FAIL.*${shown}`, 's')),
      ]);
    }
    if (provider !== 'local') {
      models.configure(sandbox, { provider, [provider]: { url: models.url, key: `${KEY}-wrong` } });
      const { stdout } = await sandbox.run(['models']);
      expect(stdout).toContain('key');
      expect(stdout).not.toContain(KEY);
    }
    expect(filesWith(sandbox, [KEY])).toEqual([]);
  });
}
