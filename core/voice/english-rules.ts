/** Sounds out a word that is in no dictionary. Most are invented names, which follow the plainest rules. */

const CONSONANT = '[^aeiouy]';
const SILENT_E = `(?=${CONSONANT}es?$)`;

/** The first that fits wins. Sounds are ARPAbet, without stress. */
const RULES = [
  ['(?<=[aeiouy].*[^aeiouy])les?$', 'AH L'],
  [`(?<=[aeiouy].*${CONSONANT})e(?=s?$)`, ''],
  ['[ts]ion', 'SH AH N'],
  ['igh', 'AY'],
  ['t?ch', 'CH'],
  ['sh', 'SH'],
  ['zh', 'ZH'],
  ['th', 'TH'],
  ['ph', 'F'],
  ['wh', 'W'],
  ['^[kg]n', 'N'],
  ['c?kh?', 'K'],
  ['gh', 'G'],
  ['qu', 'K W'],
  ['ng(?![eiy])', 'NG'],
  ['c(?=[eiy])', 'S'],
  ['[cq]', 'K'],
  ['d?g(?=e$)|j', 'JH'],
  ['^x', 'Z'],
  ['x', 'K S'],
  ['(?<=[aeiouybdglmnrv])s$', 'Z'],
  ['h(?![aeiouy])', ''],
  ['h', 'HH'],
  ['y(?=[aeiou])', 'Y'],
  ['ar(?![aeiouyr])', 'AA R'],
  ['or', 'AO R'],
  ['[eiuy]r(?![aeiouyr])', 'ER'],
  ['a[eiy]|ei', 'EY'],
  ['a[uw]', 'AO'],
  ['e[ae]|ie|ey', 'IY'],
  ['oo|e[uw]|u[ei]', 'UW'],
  ['o[iy]', 'OY'],
  ['o[ae]|ow$', 'OW'],
  ['o[uw]', 'AW'],
  [`a${SILENT_E}`, 'EY'],
  [`[iy]${SILENT_E}`, 'AY'],
  [`e(?=[aiou]|$)|[iy](?=[aeou]|$)`, 'IY'],
  [`o(?=${CONSONANT}[aeiouy]|$)`, 'OW'],
  [`u(?=${CONSONANT}[aeiouy]|$)`, 'UW'],
  ['a', 'AE'],
  ['e', 'EH'],
  ['[iy]', 'IH'],
  ['o', 'AA'],
  ['u', 'AH'],
].map(([letters = '', sounds = '']) => ({ letters: new RegExp(letters, 'y'), sounds: sounds.match(/\w+/g) ?? [] }));

export function soundOut(written: string): string[] {
  const word = written.replaceAll("'", '');
  const phones: string[] = [];
  for (let at = 0; at < word.length; ) {
    const rule = RULES.find(({ letters }) => Object.assign(letters, { lastIndex: at }).test(word));
    const isDouble = word[at] === word[at - 1] && !/[aeiou]/.test(word[at] ?? '');
    if (!isDouble) phones.push(...(rule?.sounds ?? [word.charAt(at).toUpperCase()]));
    at = rule ? rule.letters.lastIndex : at + 1;
  }
  const vowels = phones.flatMap((phone, at) => (/^[AEIOU]/.test(phone) ? at : []));
  // "Aeloria", "Marakesa", but "Dunmarrow".
  const stressed =
    (/i[aou].?$/.test(word) ? vowels.at(-3) : /[aio]$/.test(word) ? vowels.at(-2) : vowels[0]) ?? vowels[0];
  return phones.map((phone, at) => {
    if (!vowels.includes(at)) return phone;
    return at === stressed ? `${phone}1` : `${/^(AE|EH|AA)$/.test(phone) ? 'AH' : phone}0`;
  });
}
