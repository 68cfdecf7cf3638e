import { cp } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { command } from '../command.ts';
import type { Overview } from '../overview.ts';
import { Project } from '../project/project.ts';
import { recentProjects, rememberProject } from '../recent-projects.ts';

const folderInput = z.object({ folder: z.string().min(1) });

export const projectCommands = {
  /** For a command line, which does one thing and ends. Opened lazily, its takes are loaded when first needed. */
  open: command(
    folderInput.extend({ lazily: z.boolean().default(false) }),
    ({ folder, lazily }, { studio }): Promise<void> => studio.switchTo({ project: new Project(folder, { lazily }) }),
  ),

  /** For a window: until it is closed, the project is watched and its changes arrive as events. */
  openLive: command(folderInput, async ({ folder }, { studio }): Promise<Overview> => {
    const { startLiveSession } = await import('../live-session.ts');
    await studio.switchTo(null);
    const project = new Project(folder, { lazily: true });
    const { session, overview } = await startLiveSession(project, (event) => studio.emit('event', event));
    await studio.switchTo(session);
    if (studio.shell.dataFolder) rememberProject(studio.shell.dataFolder, project.folder);
    return overview;
  }),

  close: command(z.object({}), (_input, { studio }): Promise<void> => studio.switchTo(null)),

  recentProjects: command(z.object({}), (_input, { studio }): string[] => {
    return studio.shell.dataFolder ? recentProjects(studio.shell.dataFolder) : [];
  }),

  /** Files that are already there are left alone, so the demo keeps what was decided in it. */
  copyDemo: command(
    z.object({ folder: z.string().min(1).optional() }),
    async ({ folder }, { studio }): Promise<string> => {
      const target = resolve(folder ?? studio.shell.demoFolder ?? 'demo');
      await cp(fileURLToPath(import.meta.resolve('#resources/demo')), target, { recursive: true, force: false });
      return target;
    },
  ),
};
