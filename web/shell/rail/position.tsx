/** The rail's banners on what the agent is doing, and on a service that is away. */
import { AlarmClock, BellOff, CloudOff, Copy, Radio, TriangleAlert } from 'lucide-preact';
import type { AgentView } from '../../protocol/tab.ts';
import { agentSentence, reachOf } from '../review/wording.ts';
import { Banner } from '../widgets/banner.tsx';
import { Button, IconButton } from '../widgets/button.tsx';
import { OpenCommand } from '../widgets/open-command.tsx';

const LOOKS = {
  listening: { tone: 'accent', icon: Radio },
  wakeable: { tone: 'accent', icon: AlarmClock },
  waking: { tone: 'neutral', icon: AlarmClock },
  unanswered: { tone: 'warning', icon: TriangleAlert },
  unreachable: { tone: 'neutral', icon: BellOff },
} as const;

export function AgentPosition({ agent, now }: { agent: AgentView; now: number }) {
  return <Banner {...LOOKS[reachOf(agent, now)]}>{agentSentence(agent, now)}</Banner>;
}

export function WakeSentence({ sentence, onCopy }: { sentence: string; onCopy(): void }) {
  return (
    <div class="wake-sentence">
      <p>
        If the agent is idle, paste this to it: <q>{sentence}</q>
      </p>
      <IconButton icon={Copy} label="Copy the sentence" onClick={onCopy} />
    </div>
  );
}

interface ServiceAwayProps {
  /** The reason, if the service answers but cannot store. */
  trouble?: string;
  inMemoryOnly: boolean;
  /** The artifact's path. */
  path?: string;
  /** Given only if some note is waiting for the service. */
  onCopy?(): void;
}

export function ServiceAway({ trouble, inMemoryOnly, path, onCopy }: ServiceAwayProps) {
  return (
    <Banner tone="warning" icon={CloudOff} role="status">
      <p>
        <strong>{trouble ? 'The service cannot store just now.' : 'The service is away.'}</strong>{' '}
        {inMemoryOnly
          ? 'This browser’s storage is full or switched off, so what you write is only in this tab. Keep it open.'
          : 'What you write is kept in this browser, and goes through when it is back.'}
      </p>
      <p>
        {trouble ?? (
          <>
            It starts with the agent’s next call, or with <OpenCommand path={path} />
          </>
        )}
      </p>
      {onCopy && <Button onClick={onCopy}>Copy the waiting notes</Button>}
    </Banner>
  );
}
