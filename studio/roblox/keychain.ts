/** The operating system's store for the one secret that Wordclock keeps. */
export type Keychain = {
  read: () => Promise<string | null>;
  /** False, with nothing written, where the system has no real keychain. */
  write: (key: string) => Promise<boolean>;
  clear: () => Promise<void>;
};
