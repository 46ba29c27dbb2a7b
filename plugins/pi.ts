import { waiterFor } from './waiter.ts';

type Handler = (event: unknown, context?: { cwd: string }) => void;

interface Pi {
  on(event: 'session_start' | 'agent_end' | 'session_shutdown', handler: Handler): void;
  sendUserMessage(text: string, options: { deliverAs: 'steer' }): void;
}

export default function wakeOnNews(pi: Pi): void {
  // Without `deliverAs`, a busy agent drops the message.
  const waiter = waiterFor(({ text }) => pi.sendUserMessage(text, { deliverAs: 'steer' }));
  const start: Handler = (_, context) => waiter.start(context?.cwd);
  pi.on('session_start', start);
  pi.on('agent_end', start);
  pi.on('session_shutdown', waiter.stop);
}
