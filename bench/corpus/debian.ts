/** Real voice recordings with their publishers' texts, read out of Debian packages. They are never committed. */
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export type Clip = {
  path: string;
  /** Empty for a wordless clip. */
  text: string;
  speaker: string;
  /** For audio without a header: ffmpeg's input options, and the bytes to drop at each end. */
  raw?: { options: string[]; trimBytes: number };
};

export const SETS = {
  drascula: { language: 'en', clips: drascula },
  'asterisk-en': { language: 'en', clips: () => asterisk('en') },
  'asterisk-ru': { language: 'ru', clips: () => asterisk('ru') },
  'fillets-nl': { language: 'nl', clips: () => fillets('nl') },
  'fillets-cs': { language: 'cs', clips: () => fillets('cs') },
  grunts: {
    language: 'en',
    clips: () => hedgewars((name) => (/^(Jump\d|Laugh|Poison\w+)$/.test(name) ? '' : undefined)),
  },
  cries: { language: 'en', clips: wesnoth },
  shouts: { language: 'en', clips: () => hedgewars((name) => SHOUTS[name]) },
} satisfies Record<string, { language: string; clips: () => Clip[] }>;
export type SetName = keyof typeof SETS;

/** Hedgewars names these files after what most of its voices say in them. Nobody has checked them by ear. */
const SHOUTS: Record<string, string> = {
  Fire: 'Fire!',
  Hello: 'Hello!',
  Grenade: 'Grenade!',
  Incoming: 'Incoming!',
  Coward: 'Coward!',
  Traitor: 'Traitor!',
  Revenge: 'Revenge!',
  Stupid: 'Stupid!',
};

export const loadClips = (set: SetName): Clip[] => SETS[set].clips();

/** Runs ffmpeg on a clip with the given output options, and returns what it printed. */
export function convertClip({ path, raw }: Clip, output: string[]): Buffer {
  const bytes = readFileSync(path);
  const input = bytes.subarray(raw?.trimBytes ?? 0, bytes.length - (raw?.trimBytes ?? 0));
  return execFileSync('ffmpeg', ['-v', 'error', ...(raw?.options ?? []), '-i', '-', '-bitexact', ...output], {
    input,
    maxBuffer: 2 ** 28,
  });
}

/** Mono at 16 kHz. */
export const decodeClip = (clip: Clip): Float32Array =>
  new Float32Array(new Uint8Array(convertClip(clip, ['-ac', '1', '-ar', '16000', '-f', 'f32le', '-'])).buffer);

function filesOf(packageName: string, pattern: string): string[] {
  const root = join(tmpdir(), 'wordclock-corpus', packageName);
  if (!existsSync(root)) {
    mkdirSync(dirname(root), { recursive: true });
    const cwd = mkdtempSync(`${root}-`);
    execFileSync('apt-get', ['download', packageName], { cwd, stdio: 'ignore' });
    execFileSync('dpkg', ['-x', ...globSync('*.deb', { cwd }), 'files'], { cwd });
    renameSync(join(cwd, 'files'), root);
    rmSync(cwd, { recursive: true });
  }
  return globSync(join(root, 'usr/share', pattern)).sort();
}

/** Acted English in 8 bits at 11 kHz. The text is in capitals, and now and then differs from the audio. */
function drascula(): Clip[] {
  const [tablePath = ''] = filesOf('drascula', 'scummvm/drascula/en/drascula.dat');
  const table = readFileSync(tablePath);
  const LANGUAGES = 6;
  // Each character has a count of lines, then a block for each language, English first. The first count is 501.
  let at = table.indexOf(Buffer.of(0, LANGUAGES, 501 >> 8, 501 & 255)) + 2;
  return ['', 'D', 'B', 'BJ', 'E', 'I', 'L', 'P', 'T', 'VB'].flatMap((prefix) => {
    const count = table.readUInt16BE(at);
    let textAt = at + 8;
    at += 2;
    for (let language = 0; language < LANGUAGES; language++) at += 2 + table.readUInt16BE(at);
    return Array.from({ length: count }, (_, number): Clip => {
      const text = table
        .toString('latin1', textAt, table.indexOf(0, textAt))
        .replace(/[^ -~]/g, '')
        .trim();
      textAt += table.readUInt16BE(textAt - 2);
      const raw = { options: ['-f', 'u8', '-ar', '11025'], trimBytes: 32 };
      return { path: join(dirname(tablePath), `${prefix}${number}.ALS`), text, speaker: prefix || 'hero', raw };
    }).filter((clip) => clip.text !== '' && existsSync(clip.path));
  });
}

/** One studio voice reading telephone prompts: many single words, and a few of over a minute. */
function asterisk(language: string): Clip[] {
  const name = `asterisk-core-sounds-${language}`;
  const [script = ''] = filesOf(name, 'doc/*/core-sounds*.txt.gz');
  const [voice = ''] = filesOf(`${name}-g722`, 'asterisk/sounds/*_*');
  const rows = gunzipSync(readFileSync(script))
    .toString()
    .matchAll(/^([^;\s][^:\n]*):[ \t]*([^[(<\n]+)$/gm);
  return [...new Map(Array.from(rows, ([, key, text = '']) => [join(voice, `${key}.g722`), text.trim()]))]
    .filter(([path, text]) => text !== '' && statSync(path, { throwIfNoEntry: false })?.size)
    .map(([path, text]) => ({ path, text, speaker: language, raw: { options: ['-f', 'g722'], trimBytes: 0 } }));
}

/** Acted dialogue. The subtitle's font tells who speaks. */
function fillets(language: string): Clip[] {
  const [sounds = ''] = filesOf(`fillets-ng-data-${language}`, 'games/fillets-ng/sound');
  const quoted = String.raw`\s*"((?:[^"\\]|\\.)*)"\s*`;
  const dialogue = new RegExp(String.raw`dialogId\(${quoted},${quoted},${quoted}\)\s*dialogStr\(${quoted}\)`, 'g');
  /** Smaller files are placeholders. */
  const LEAST_BYTES = 6000;
  return filesOf('fillets-ng-data', `games/fillets-ng/script/*/dialogs_${language}.lua`)
    .flatMap((script) =>
      Array.from(readFileSync(script, 'utf8').matchAll(dialogue), ([, key, speaker = '', , text = '']) => ({
        path: join(sounds, basename(dirname(script)), language, `${key}.ogg`),
        text,
        speaker,
      })),
    )
    .filter(
      ({ path, text }) => !text.includes('%') && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LEAST_BYTES,
    );
}

function hedgewars(textFor: (name: string) => string | undefined): Clip[] {
  return filesOf('hedgewars-data', 'games/hedgewars/Data/Sounds/voices/*/*.ogg').flatMap((path) => {
    const [text, speaker] = [textFor(basename(path, '.ogg')), basename(dirname(path))];
    const isEnglish = !/_[a-z]{2}$|^Russian/.test(speaker);
    return text === undefined || (text !== '' && !isEnglish) ? [] : [{ path, text, speaker }];
  });
}

/** Actors' cries of pain and laughs, for people and monsters. */
function wesnoth(): Clip[] {
  const voices = 'dwarf,elf,ghoul,goblin,human,lich,mermaid,mermen,naga,ogre,orc,troll,yeti,zombie';
  return filesOf('wesnoth-1.16-data', `games/wesnoth/*/data/core/sounds/{${voices}}-*{hit,die,laugh}*`).map((path) => ({
    path,
    text: '',
    speaker: basename(path).replace(/-(?:hit|die|laugh).*/, ''),
  }));
}
