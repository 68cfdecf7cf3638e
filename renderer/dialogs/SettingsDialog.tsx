import type { ReactNode } from 'react';
import { Dialog } from '../controls/Dialog.tsx';
import { GpuSettings } from '../gpu/GpuSettings.tsx';
import { useProjectStore } from '../state/project.ts';
import { ListeningSettings } from './ListeningSettings.tsx';
import { ProjectSettingsDialog } from './ProjectSettingsDialog.tsx';

export function SettingsDialog(): ReactNode {
  const isOpen = useProjectStore(({ project }) => project !== null);
  if (isOpen) return <ProjectSettingsDialog />;
  return (
    <Dialog title="Settings">
      <ListeningSettings />
      <GpuSettings />
    </Dialog>
  );
}
