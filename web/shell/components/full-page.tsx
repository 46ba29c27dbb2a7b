export function Denied({ reason }: { reason: string }) {
  return (
    <main class="full-page">
      <h1>This address does not open a review</h1>
      <p>{reason}</p>
      <p>
        Use the whole address that the agent gave you, or run <code>visual-intent open</code> again
        to get it. Your Annotations are kept.
      </p>
    </main>
  );
}

export function Unreachable({ trouble }: { trouble?: string }) {
  return (
    <main class="full-page">
      <h1>Waiting for the service</h1>
      {trouble && <p>{trouble}</p>}
      <p>
        This tab carries on by itself when the service answers. Running{' '}
        <code>visual-intent open</code> starts it. Your Annotations are kept.
      </p>
    </main>
  );
}
