export type FoundFile = { file: string; sourceHash: string; stamp: string };

/** A null stamp means that its file was gone at the last look. */
export type KnownTake = { id: number; file: string; sourceHash: string; stamp: string | null };

export type FileChanges = {
  /** New, moved or touched files. A null id is a new take. */
  changed: (FoundFile & { id: number | null })[];
  gone: number[];
};

const placeOf = ({ file, sourceHash }: KnownTake | FoundFile): string => `${sourceHash}/${file}`;
const nameOf = (file: string): string => file.slice(file.lastIndexOf('/') + 1);

/**
 * A take is the same audio at the same path or, failing that, the same audio that has left its old path. So moving
 * keeps a take's decisions, overwriting starts afresh, and putting the old audio back brings them back.
 */
export function reconcileFiles(known: KnownTake[], found: FoundFile[]): FileChanges {
  const foundPlaces = new Set(found.map(placeOf));
  const byPlace = new Map(known.map((take) => [placeOf(take), take]));
  const departed = Map.groupBy(
    // Those that left last come first.
    known.filter((take) => !foundPlaces.has(placeOf(take))).sort((a, b) => Number(!a.stamp) - Number(!b.stamp)),
    (take) => take.sourceHash,
  );
  const changed: FileChanges['changed'] = [];
  for (const file of found) {
    const take = byPlace.get(placeOf(file)) ?? claim(departed.get(file.sourceHash) ?? [], file.file);
    if (take?.stamp !== file.stamp || take.file !== file.file) changed.push({ ...file, id: take?.id ?? null });
  }
  const gone = [...departed.values()].flat().filter((take) => take.stamp !== null);
  return { changed, gone: gone.map((take) => take.id) };
}

function claim(departed: KnownTake[], file: string): KnownTake | undefined {
  const namesake = departed.findIndex((take) => nameOf(take.file) === nameOf(file));
  return departed.splice(Math.max(0, namesake), 1)[0];
}
