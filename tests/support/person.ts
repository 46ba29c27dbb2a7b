import { randomBytes } from 'node:crypto';

const randomId = (prefix) => `${prefix}_${randomBytes(5).toString('hex')}`;

/**
 * The person's side of a review without a browser: the requests that the shell makes. For tests
 * about delivery, where pointing would only cost time.
 */
export class Person {
  constructor(reviewUrl) {
    const url = new URL(reviewUrl);
    this.origin = url.origin;
    this.sessionId = url.pathname.split('/').pop();
    this.capability = url.hash.slice(1);
  }

  request(operation, { headers, ...init } = {}) {
    return fetch(`${this.origin}/api/sessions/${this.sessionId}/${operation}`, {
      ...init,
      headers: { Authorization: `Bearer ${this.capability}`, Connection: 'close', ...headers },
    });
  }

  async view() {
    return (await this.request('view')).json();
  }

  async position() {
    return (await this.view()).session.agent.position;
  }

  async isWakeable() {
    return (await this.view()).session.agent.isWakeable;
  }

  async states() {
    return (await this.view()).annotations.map((annotation) => annotation.state);
  }

  /** The service's answer. Throws its complaint. */
  async post(operation, body) {
    const response = await this.request(operation, { method: 'POST', body });
    const answer = await response.json();
    if (!response.ok) {
      throw new Error(answer.error.message);
    }
    return answer;
  }

  command(action) {
    return this.post('commands', JSON.stringify({ key: randomId('key'), ...action }));
  }

  upload(bytes) {
    return this.post('images', bytes);
  }

  async subject({ targets = 1, description = { noun: 'heading', words: 'Title' } } = {}) {
    const { session } = await this.view();
    return {
      targets: Array.from({ length: targets }, () => ({
        targetId: randomId('tgt'),
        kind: 'element',
        description,
        renderedGrounding: {
          boundingBox: { x: 8, y: 8, width: 90, height: 30 },
          selectors: ['h1'],
        },
      })),
      route: session.route,
      viewport: { width: 1280, height: 800 },
      revision: session.revision,
    };
  }

  /** The command that writes a new Annotation. */
  async writing(note, { queue = true, ...subject } = {}) {
    return {
      type: 'write',
      annotationId: randomId('ann'),
      editId: randomId('edit'),
      sequence: 1,
      baseVersion: 0,
      note,
      queue,
      subject: await this.subject(subject),
    };
  }

  /** Queues a new Annotation, and returns its id. */
  async write(note, options) {
    return (await this.command(await this.writing(note, options))).annotationId;
  }

  /** Writes and queues a draft that the service opened, as for another pass. */
  rewrite(annotationId, note) {
    const edit = { editId: randomId('edit'), sequence: 1, baseVersion: 1 };
    return this.command({ type: 'write', annotationId, ...edit, note, queue: true });
  }

  /** Queues an amendment, and returns its id. */
  async amend(annotationId, note) {
    const successorId = randomId('ann');
    await this.command({ type: 'amend', annotationId, successorId });
    await this.rewrite(successorId, note);
    return successorId;
  }

  /** Writes the notes and sends them as one envelope. Returns their Annotations' ids. */
  async send(...notes) {
    const annotationIds = [];
    for (const note of notes) {
      annotationIds.push(await this.write(note));
    }
    await this.command({ type: 'send', annotationIds });
    return annotationIds;
  }
}

/** The notes in a Check-In's deliveries, in order. */
export function notesIn(result) {
  return result.deliveries.flatMap(({ envelope }) => envelope.annotations.map(({ note }) => note));
}
