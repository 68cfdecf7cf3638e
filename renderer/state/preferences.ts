import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** What belongs to this person and these headphones, not to a project. */
export type Preferences = {
  theme: 'dark' | 'light';
  /** Empty for the system's default. */
  outputDevice: string;
  /** How long sound takes to reach the ears. Wireless headphones add 100-300 ms. */
  latencyMs: number;
  spectrogram: boolean;
};

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'dark', outputDevice: '', latencyMs: 0, spectrogram: false }), {
    name: 'preferences',
  }),
);
