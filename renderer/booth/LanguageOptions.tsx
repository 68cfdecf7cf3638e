import type { ReactNode } from 'react';
import { languageName } from '../../core/booth/translation.ts';

/** The languages that games are most often localized into. The command line takes any code. */
const USUAL =
  'ar cs da de el en es fi fr he hi hu id it ja ko ms nb nl pl pt ro ru sv th tr uk vi zh-hans zh-hant'.split(' ');

export function LanguageOptions({ also = [] }: { also?: readonly string[] }): ReactNode {
  return [...new Set([...USUAL, ...also])]
    .map((code) => ({ code, name: languageName(code) ?? code }))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ code, name }) => (
      <option key={code} value={code}>
        {name}
      </option>
    ));
}
