// Each reviewer keeps `expected`: the state that each of its notes must end in, by the note's last
// text. An open note that has been sent is `sent`, whatever an agent has made of it since.
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Person } from '../person.ts';
import { expect } from '../sandbox.ts';
import { Surface } from '../surface.ts';

export const pageSaying = (words) => `<!doctype html><h1>Title</h1><p>${words}</p>`;

const VERDICTS = { Approve: 'approved', Obsolete: 'obsolete' };
const PATIENCE_MS = 60_000;

class Reviewer {
  expected = new Map();
  /** Each reply, as `[note, text]`, in order. */
  replies = [];
  /** How often each kind of act was made. */
  acts = {};
  texts = 0;

  constructor(line, dice) {
    this.line = line;
    this.dice = dice;
  }

  newText() {
    this.texts += 1;
    return `Text ${this.texts} for ${basename(this.line.path)}.`;
  }

  /** What is closed before an agent reads it is never delivered, so wait for that. */
  oldestRead() {
    const isRead = (note) => this.expected.get(note) === 'sent' && this.line.received.has(note);
    return [...this.expected.keys()].find(isRead);
  }

  openCount() {
    return [...this.expected.values()].filter((state) => state === 'sent').length;
  }

  /** Makes the act, and counts it. */
  act(kind, ...given) {
    this.acts[kind] = (this.acts[kind] ?? 0) + 1;
    return this[kind](...given);
  }

  async step() {
    const { dice } = this;
    const read = this.oldestRead();
    if (this.hasUnreadReply()) {
      if (dice.chance(0.2)) {
        await this.act('editPage');
      }
    } else if (read && dice.chance(0.3)) {
      this.replies.push([read, this.newText()]);
      await this.act('reply', ...this.replies.at(-1));
    } else if (read && dice.chance(0.25)) {
      const amendment = this.newText();
      await this.act('amend', read, amendment);
      this.expected.set(read, 'superseded').set(amendment, 'sent');
    } else if (read) {
      await this.close(read);
    } else if (this.openCount() < 3) {
      this.expected.set(await this.act('writeAndSend'), 'sent');
    }
    await dice.pause(200);
  }

  /** A reply that was given to a killed agent is not given again once its note is closed. */
  hasUnreadReply() {
    return this.replies.some(([, text]) => !this.line.replies.has(text));
  }

  async close(note) {
    const verdict = this.dice.pick(Object.keys(VERDICTS));
    await this.act('decide', note, verdict);
    if (this.dice.chance(0.3)) {
      await this.act('undo', note);
    } else {
      this.expected.set(note, VERDICTS[verdict]);
    }
  }

  editPage() {
    const words = `Edit ${this.acts.editPage}`;
    writeFileSync(this.line.path, pageSaying(words));
    return words;
  }
}

/** Works in a real tab, and carries on while the service is away. */
export class TabReviewer extends Reviewer {
  /** What the tab has thrown. */
  errors = [];

  static async open(line, dice, context) {
    const reviewer = new TabReviewer(line, dice);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (thrown) => reviewer.errors.push(thrown.error().stack));
    return Object.assign(reviewer, { surface: await Surface.open(context, line.reviewUrl) });
  }

  async step() {
    await super.step();
    if (this.dice.chance(0.1)) {
      await this.act('reload');
    }
  }

  /** A reload may come while the service is away, and with commands still in the outbox. */
  reload() {
    const { page, frame } = this.surface;
    return expect(async () => {
      await page.goto('about:blank');
      await page.goto(this.line.reviewUrl);
      await expect(frame).toHaveAttribute('aria-busy', 'false', { timeout: 10_000 });
    }).toPass({ timeout: PATIENCE_MS * 3, intervals: [200] });
  }

  /** Some acts are made with the network cut, which comes back a moment later. */
  async perhapsOffline(act) {
    await (this.dice.chance(0.25) ? this.act('offline', act) : act());
  }

  async offline(act) {
    const context = this.surface.page.context();
    await context.setOffline(true);
    await act();
    await this.dice.pause(500);
    await context.setOffline(false);
  }

  async editPage() {
    const words = super.editPage();
    await expect(this.surface.artifact.locator('p')).toHaveText(words, { timeout: PATIENCE_MS });
  }

  reply(note, text) {
    return this.perhapsOffline(async () => {
      await this.surface.press(note, 'Reply');
      const box = this.surface.row(note).getByRole('textbox', { name: 'Reply' });
      await box.fill(text);
      await box.press('Enter');
    });
  }

  /** The row opens again only once the service has the undo. */
  async undo(note) {
    await this.perhapsOffline(() =>
      // The row goes behind the toggle for closed ones at a moment of its own.
      expect(async () => {
        const { page } = this.surface;
        const toggle = page.getByRole('button', { name: /^\d+ closed$/, expanded: false });
        if (await toggle.isVisible()) {
          await toggle.click();
        }
        await this.surface.row(note).getByRole('button', { name: 'Undo' }).click({ timeout: 5000 });
      }).toPass({ timeout: PATIENCE_MS }),
    );
    await this.surface.row(note).getByRole('button', { name: 'Approve' }).waitFor();
  }

  async writeAndSend() {
    const { surface } = this;
    let note = this.newText();
    const target = this.dice.pick(['h1', 'p']);
    // A notice that comes up under the pointer takes the click. Only a second miss is a fault.
    await surface.point(target).catch(() => this.act('pointAgain', target));
    await surface.note.fill(note);
    await surface.queue();
    if (this.dice.chance(0.5)) {
      await surface.press(note, 'Edit');
      note = this.newText();
      await surface.note.fill(note);
      await surface.queue();
    }
    await this.perhapsOffline(() => surface.sendButton.click());
    return note;
  }

  pointAgain(target) {
    return this.surface.point(target);
  }

  async amend(note, amendment) {
    await this.surface.press(note, 'Amend');
    await expect(this.surface.note).toHaveValue(note, { timeout: PATIENCE_MS });
    await this.surface.note.fill(amendment);
    await this.surface.queue();
  }

  decide(note, verdict) {
    return this.perhapsOffline(() => this.surface.press(note, verdict));
  }

  unconfirmed() {
    return this.surface.page.evaluate(() =>
      Object.keys(localStorage).filter((key) => key.includes(':outbox:')),
    );
  }
}

/** Makes each request again, with the same key, until it is answered: as the outbox does. */
class PersistentPerson extends Person {
  async request(operation, init) {
    const deadline = Date.now() + PATIENCE_MS;
    while (true) {
      try {
        const response = await super.request(operation, init);
        return new Response(await response.arrayBuffer(), response);
      } catch (error) {
        if (Date.now() > deadline) {
          throw error;
        }
        await sleep(50);
      }
    }
  }
}

/** Makes the shell's requests, far faster than a tab can, and edits the page as an agent would. */
export class DirectReviewer extends Reviewer {
  ids = new Map();

  constructor(line, dice) {
    super(line, dice);
    const person = new PersistentPerson(line.reviewUrl);
    const post = person.post.bind(person);
    // Few kills fall between a commit and its answer, so some answers are also thrown away.
    person.post = async (...request) => {
      const answer = await post(...request);
      return dice.chance(0.25) ? post(...request) : answer;
    };
    this.person = person;
  }

  /** It posts no still, so an edit that comes too soon leaves its target without evidence. */
  async writeAndSend({ mayEdit = true } = {}) {
    let write = await this.person.writing(this.newText(), { queue: false });
    await this.person.command(write);
    while (!write.queue) {
      const sequence = write.sequence + 1;
      write = { ...write, sequence, note: this.newText(), queue: this.dice.chance(0.5) };
      await this.person.command(write);
    }
    await this.person.command({ type: 'send', annotationIds: [write.annotationId] });
    this.ids.set(write.note, write.annotationId);
    if (mayEdit && this.dice.chance(0.5)) {
      this.act('editPage');
    }
    return write.note;
  }

  async amend(note, amendment) {
    const annotationId = await this.person.amend(this.ids.get(note), amendment);
    await this.person.command({ type: 'send', annotationIds: [annotationId] });
    this.ids.set(amendment, annotationId);
  }

  reply(note, text) {
    return this.person.command({ type: 'reply', annotationId: this.ids.get(note), text });
  }

  undo(note) {
    return this.person.command({ type: 'undo', annotationId: this.ids.get(note) });
  }

  decide(note, verdict) {
    return this.person.command({ type: verdict.toLowerCase(), annotationId: this.ids.get(note) });
  }
}
