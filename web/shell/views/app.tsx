import { Denied, Unreachable } from '../components/full-page.tsx';
import { connection, session, storeTrouble } from '../service/stored.ts';
import { Rail } from './rail.tsx';
import { Stage } from './stage.tsx';

export function App() {
  if (connection.value.status === 'denied') {
    return <Denied reason={connection.value.reason} />;
  }
  if (!session.value) {
    const hasFailed = connection.value.status === 'away' || storeTrouble.value;
    return hasFailed ? <Unreachable trouble={storeTrouble.value} /> : null;
  }
  return (
    <div class="surface">
      <Stage />
      <Rail view={session.value} />
    </div>
  );
}
