import { dirname } from 'node:path';
import { kill } from './processes.ts';

/** All that a tool may say, however often the service dies under it. */
const BREAKING_OFF = 'The service keeps breaking off';

/** One artifact's agent, and each that follows it when it is killed. */
export class AgentLine {
  /** By note: the ids of the envelopes that it came in. */
  received = new Map();
  /** The texts of the replies that came. */
  replies = new Set();
  /** Annotations whose acknowledgement was confirmed. */
  acknowledged = new Set();
  /** Whether the living agent has made a Check-In, and so has its session. */
  isSettled = true;

  static async open(sandbox, path, dice) {
    const agent = await sandbox.agent({ cwd: dirname(path) });
    const { reviewUrl, sessionId } = await agent.open(path);
    return Object.assign(new AgentLine(), { sandbox, path, dice, agent, reviewUrl, sessionId });
  }

  kill() {
    this.isSettled = false;
    this.killed = this.agent;
    return kill(this.agent.pid);
  }

  async step() {
    try {
      await this.checkIn();
    } catch (error) {
      if (this.killed === this.agent) {
        await this.succeed();
      } else if (!error.message.includes(BREAKING_OFF)) {
        throw error;
      }
    }
  }

  /** As a host that restarts its server: the successor is told nothing of the session. */
  async succeed() {
    await this.agent.close();
    this.agent = await this.sandbox.agent({ cwd: dirname(this.path) });
  }

  async checkIn() {
    const { agent, dice } = this;
    const waitMs = dice.pick([0, 300, 1500]);
    const { deliveries, replies } = await agent.json('check_in', { waitMs });
    this.isSettled = this.killed !== agent;
    for (const { envelopeId, envelope } of deliveries) {
      for (const { note } of envelope.annotations) {
        this.received.set(note, new Set(this.received.get(note)).add(envelopeId));
      }
    }
    for (const { annotationId, text } of replies) {
      this.replies.add(text);
      await agent.json('acknowledge_intent', { annotationId });
    }
    for (const { envelopeId } of deliveries) {
      await dice.pause(100);
      const said = await agent.json('acknowledge_intent', { envelopeId, message: 'On it.' });
      for (const annotationId of said.annotationIds) {
        this.acknowledged.add(annotationId);
      }
    }
  }
}
