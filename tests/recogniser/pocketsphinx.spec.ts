// This proves the path from microphone to agent, not the quality of dictation: pocketsphinx
// understands a synthetic voice only with a grammar of the sentences that it may hear.
import { execFileSync } from 'node:child_process';
import { Person } from '../support/person.ts';
import { pageWith } from '../support/pointing.ts';
import { cardButton, envelopesFor } from '../support/rail.ts';
import { agreeToAll, expect, fakeMicrophone, test } from '../support/speech.ts';
import { Surface } from '../support/surface.ts';

const SENTENCES = [
  'change the color of the title to blue',
  'make this button much wider',
  'move the picture below the second paragraph',
];
const GRAMMAR = `#JSGF V1.0;\ngrammar notes;\npublic <note> = ${SENTENCES.join(' | ')};\n`;

function run(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
}

function synthesize(sandbox, sentence) {
  const [raw, padded] = ['raw', 'padded'].map((name) => `${sandbox.folder}/${name}.wav`);
  run('espeak-ng', '-v', 'en-us', '-s', '140', '-w', raw, sentence);
  run('sox', raw, '-r', '16000', '-c', '1', '-b', '16', padded, 'pad', '0.3', '0.3');
  return { file: padded, lengthMs: 1000 * Number(run('sox', '--info', '-D', padded)) };
}

/** It prints a line for each word: `WORD START END CONFIDENCE`. Silences are in brackets. */
function recognise(file, ...flags) {
  const printed = run('pocketsphinx_continuous', '-infile', file, '-time', 'yes', ...flags);
  const lines = printed.matchAll(/^([a-z']+)(?:\(\d\))? ([\d.]+) [\d.]+ ([\d.]+)$/gm);
  return [...lines].map(([, text, start, confidence]) => ({
    text,
    startMs: 1000 * Number(start),
    confidence: Number(confidence),
  }));
}

for (const sentence of SENTENCES) {
  test(sentence, async ({ sandbox, localEngine, playwright }) => {
    const { file, lengthMs } = synthesize(sandbox, sentence);
    const grammar = sandbox.write('../notes.gram', GRAMMAR);
    let upload: string;
    localEngine.say(({ wav }) => {
      upload = sandbox.write('../upload.wav', wav);
      return recognise(upload, '-jsgf', grammar);
    });
    const agent = await sandbox.agent();
    const { reviewUrl } = await agent.open(sandbox.write('index.html', pageWith('<h1>Plans</h1>')));
    await agreeToAll(reviewUrl);

    const browser = await playwright.chromium.launch(fakeMicrophone(`${file}%noloop`));
    try {
      const surface = await Surface.open(await browser.newContext(), reviewUrl);
      await surface.point('h1');
      await cardButton(surface, 'Dictate').click();
      await expect(surface.card).toContainText('Listening');
      await surface.page.waitForTimeout(lengthMs + 500);
      await cardButton(surface, 'Dictate').click();
      await expect(surface.note).toHaveValue(sentence);
      await surface.queue();
      await surface.send();
    } finally {
      await browser.close();
    }

    const [{ annotations }] = await envelopesFor(agent);
    expect(annotations[0].note).toBe(sentence);
    const { log } = (await new Person(reviewUrl).view()).annotations[0].turn;
    const { words } = log.find(({ type }) => type === 'transcript');
    expect(words.at(-1).startMs).toBeGreaterThan(lengthMs / 2);
    console.log(`Heard: ${words.map(({ text, startMs }) => `${text}@${startMs}`).join(' ')}`);
    const free = recognise(upload).map(({ text }) => text);
    console.log(`Without the grammar: ${free.join(' ')}`);
  });
}
