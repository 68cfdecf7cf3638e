import type { ReactNode } from 'react';
import { create } from 'zustand';

type ViewState = {
  view: 'review' | 'coverage' | 'upload' | 'booth' | 'voice';
  dialog: ReactNode;
  /** The folder being opened. */
  opening: string | null;
  /** 1 is how a take opens. */
  zoom: number;
};

export const useView = create<ViewState>(() => ({ view: 'review', dialog: null, opening: null, zoom: 1 }));

export const openDialog = (dialog: ReactNode): void => useView.setState({ dialog });
export const closeDialog = (): void => useView.setState({ dialog: null });
