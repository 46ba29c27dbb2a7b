// Each reviewer keeps `expected`: the state that each of its notes must end in, by the note's last
// text. An open note that has been sent is `sent`, whatever an agent has made of it since.
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Person } from '../person.ts';
import { expect } from '../sandbox.ts';

export const pageSaying = (words) => `<!doctype html><h1>Title</h1><p>${words}</p>`;

const VERDICTS = { Approve: 'approved', Obsolete: 'obsolete' };
const PATIENCE_MS = 60_000;

class Reviewer {
  expected = new Map();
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

  async step() {
    const read = this.oldestRead();
    if (read && this.dice.chance(0.3)) {
      const amendment = this.newText();
      await this.amend(read, amendment);
      this.expected.set(read, 'superseded').set(amendment, 'sent');
    } else if (read) {
      const verdict = this.dice.pick(Object.keys(VERDICTS));
      await this.decide(read, verdict);
      this.expected.set(read, VERDICTS[verdict]);
    } else if (this.openCount() < 3) {
      this.expected.set(await this.writeAndSend(), 'sent');
    }
    await this.dice.pause(200);
  }
}

/** Works in a real tab, and carries on while the service is away. */
export class TabReviewer extends Reviewer {
  constructor(line, dice, surface) {
    super(line, dice);
    this.surface = surface;
  }

  async writeAndSend() {
    const { surface } = this;
    let note = this.newText();
    await surface.annotate(this.dice.pick(['h1', 'p']), note);
    if (this.dice.chance(0.5)) {
      await surface.press(note, 'Edit');
      note = this.newText();
      await surface.note.fill(note);
      await surface.queue();
    }
    await surface.sendButton.click();
    return note;
  }

  async amend(note, amendment) {
    await this.surface.press(note, 'Amend');
    await expect(this.surface.note).toHaveValue(note, { timeout: PATIENCE_MS });
    await this.surface.note.fill(amendment);
    await this.surface.queue();
  }

  decide(note, verdict) {
    return this.surface.press(note, verdict);
  }

  unconfirmed() {
    return this.surface.page.evaluate(() =>
      Object.keys(localStorage).filter((key) => key.includes(':outbox:')),
    );
  }
}

/** Makes each request again, with the same key, until it is answered: as the outbox does. */
class PersistentPerson extends Person {
  retries = 0;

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
        this.retries += 1;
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
      writeFileSync(this.line.path, pageSaying(`Edit ${this.texts}`));
    }
    return write.note;
  }

  async amend(note, amendment) {
    const annotationId = await this.person.amend(this.ids.get(note), amendment);
    await this.person.command({ type: 'send', annotationIds: [annotationId] });
    this.ids.set(amendment, annotationId);
  }

  decide(note, verdict) {
    return this.person.command({ type: verdict.toLowerCase(), annotationId: this.ids.get(note) });
  }
}
