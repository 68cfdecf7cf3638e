/** A line as the script file gives it. */
export type ScriptLine = {
  /** Unique in the script: the label as written when that is unique, otherwise derived from scope and label. */
  id: string;
  /** The number or id as written, which may repeat. File names are compared with it. */
  label: string | null;
  /** The script section, or the empty string above the first heading. */
  scope: string;
  speaker: string | null;
  direction: string | null;
  language: string | null;
  /** The spoken words only. Empty for a wordless line. */
  text: string;
};

/** A line in a project. Decisions hold its key, which follows it when the script is renumbered or reworded. */
export type Line = ScriptLine & {
  key: number;
  /** Its former wordings, newest first, by which a take of an old one is known. */
  earlierTexts?: string[];
};
