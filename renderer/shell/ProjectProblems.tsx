import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useProject } from '../state/project.ts';

/** These last until their cause is gone, so they cannot be dismissed. */
export function ProjectProblems(): ReactNode {
  const problems = useProject((project) => project.problems);
  if (problems.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <ul className="project-problems" aria-label="Problems" tabIndex={0}>
      {problems.map(({ message, fix }) => (
        <li key={message} className="row">
          <TriangleAlert className="bad" aria-hidden="true" />
          <span>
            {message} <span className="muted">{fix}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
