/**
 * How alike the voices of a take's phrases are, from features that were never trained to tell voices apart.
 * What varies inside a phrase is the words, not the voice, so those directions are scaled down (whitened); what is
 * left of each phrase's mean is mostly its voice. The take is its own training data.
 */

/** Added to the variances, as a share of their mean, since a take has few more frames than there are features. */
const RIDGE = 0.1;
/** A minute of speech settles the covariance, and its cost grows with every frame. */
const MOST_COVARIANCE_FRAMES = 3000;

export function dot(a: Float32Array, b: Float32Array, length: number = a.length): number {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

export function meanOf(frames: readonly Float32Array[], width: number): Float32Array {
  const mean = new Float32Array(width);
  for (const frame of frames) {
    for (let index = 0; index < width; index++) mean[index] = (mean[index] ?? 0) + (frame[index] ?? 0) / frames.length;
  }
  return mean;
}

/** Solves `lower · x = vector` for as many rows as `lower` has so far, leaving x in `vector`. */
function solveInPlace(lower: readonly Float32Array[], vector: Float32Array): Float32Array {
  lower.forEach((row, index) => {
    vector[index] = ((vector[index] ?? 0) - dot(row, vector, index)) / (row[index] ?? 1);
  });
  return vector;
}

/** The Cholesky factor of the columns' products, with the ridge on its diagonal. */
function factorise(columns: readonly Float32Array[]): Float32Array[] {
  const ridge = (RIDGE * columns.reduce((sum, column) => sum + dot(column, column), 0)) / columns.length || 1;
  const lower: Float32Array[] = [];
  columns.forEach((column, index) => {
    const row = solveInPlace(
      lower,
      Float32Array.from(columns.slice(0, index + 1), (other) => dot(column, other)),
    );
    row[index] = Math.sqrt((row[index] ?? 0) + ridge - dot(row, row, index));
    lower.push(row);
  });
  return lower;
}

/** The cosine between every two phrases' voices. Each phrase is given as its frames of `width` features. */
export function likenessOf(phrases: readonly (readonly Float32Array[])[], width: number): Float32Array[] {
  const means = phrases.map((frames) => meanOf(frames, width));
  const all = phrases.flatMap((frames, phrase) => frames.map((frame) => ({ frame, mean: means[phrase] })));
  const centre = meanOf(phrases.flat(), width);
  const stride = Math.ceil(all.length / MOST_COVARIANCE_FRAMES);
  const sample = all.filter((_, index) => index % stride === 0);
  const scales = centre.map((middle, feature) => {
    const squares = sample.reduce((sum, { frame }) => sum + ((frame[feature] ?? 0) - middle) ** 2, 0);
    return squares > 0 ? Math.sqrt(sample.length / squares) : 0;
  });
  const lower = factorise(
    Array.from(scales, (scale, feature) =>
      Float32Array.from(sample, ({ frame, mean }) => scale * ((frame[feature] ?? 0) - (mean?.[feature] ?? 0))),
    ),
  );
  const voices = means.map((mean) => {
    const centred = mean.map((value, feature) => (value - (centre[feature] ?? 0)) * (scales[feature] ?? 0));
    const voice = solveInPlace(lower, centred);
    const length = Math.sqrt(dot(voice, voice)) || 1;
    return voice.map((value) => value / length);
  });
  return voices.map((voice) => Float32Array.from(voices, (other) => dot(voice, other)));
}
