import { useState } from 'preact/hooks';
import type { ProjectChoice } from '../protocol/tab.ts';

export function NoPage() {
  return (
    <main class="full-page">
      <h1>There is no page to review</h1>
      <p>Open a site in this tab, and press visual-intent’s button in the toolbar again.</p>
    </main>
  );
}

export function NoServicePage({ why }: { why: string }) {
  return (
    <main class="full-page">
      <h1>Waiting for the service</h1>
      <p>{why} This panel carries on by itself once you have run</p>
      <p>
        <code class="command">visual-intent extension</code>
      </p>
      <p>Your Annotations are kept.</p>
    </main>
  );
}

interface ProjectFormProps {
  origin: string;
  choices: ProjectChoice[];
  /** The project that was chosen for this origin before. */
  last?: string;
  problem?: string;
  onChoose(project: string): void;
}

export function ProjectForm({ origin, choices, last, problem, onChoose }: ProjectFormProps) {
  const [project, setProject] = useState(last ?? choices[0]?.path ?? '');
  const onSubmit = (event: Event) => {
    event.preventDefault();
    onChoose(project);
  };
  return (
    <main class="full-page">
      <h1>Review {new URL(origin).host}</h1>
      <form class="choices" onSubmit={onSubmit}>
        <fieldset>
          <legend>Which project are the notes for?</legend>
          {choices.map(({ path, agent }) => (
            <label key={path}>
              <input
                type="radio"
                name="project"
                checked={path === project}
                onChange={() => setProject(path)}
              />
              <span>
                <code>{path}</code>
                {agent !== undefined && <small>{agent || 'An agent'} is running there</small>}
              </span>
            </label>
          ))}
          <input
            type="text"
            aria-label="Project folder"
            placeholder="~/work/shop"
            spellcheck={false}
            value={project}
            onInput={({ currentTarget }) => setProject(currentTarget.value)}
          />
        </fieldset>
        {problem && <p role="alert">{problem}</p>}
        <p class="remark">
          The review must see the page from its start, so the tab loads again. Copies of what you
          point at go to the service on this machine, and to the agent when you send.
        </p>
        <button type="submit" class="button primary">
          Reload the tab and start
        </button>
      </form>
    </main>
  );
}
