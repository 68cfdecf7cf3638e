const CLOSERS = String.raw`["'”’»)\]」』）]*$`;
const SENTENCE_END = new RegExp(`[.!?…。！？؟।]${CLOSERS}`, 'u');
const CLAUSE_END = new RegExp(`[,;:—–、，；：،-]${CLOSERS}`, 'u');
/** Titles and initials, whose full stop ends nothing. "I." and "A." are left out: they often do end a sentence. */
const ABBREVIATION = /^["“(]?(?:Mrs?|Ms|Dr|St|Mt|Prof|Capt|Sgt|Lt|Col|Gen|Sr|Jr|vs|e\.g|i\.e|[B-HJ-Z])\.$/;

export const endsSentence = (word: string): boolean => SENTENCE_END.test(word) && !ABBREVIATION.test(word);

/** Ends in a comma, a dash or the like. */
export const endsClause = (word: string): boolean => CLAUSE_END.test(word);
