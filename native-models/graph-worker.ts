import { writeAlignerGraph } from './aligner/graph.ts';
import type { GraphRecipe } from './graph-cache.ts';
import { serve } from './serve.ts';
import { writeWhisperGraphs } from './whisper/sherpa-adapter.ts';

serve<null, { recipe: GraphRecipe; folder: string }, void>(async () => ({ recipe, folder }) => {
  if (recipe.kind === 'aligner') writeAlignerGraph(recipe.modelFolder, folder, recipe.precision);
  else writeWhisperGraphs(recipe.modelFolder, folder, recipe.precision, recipe.paddingFrames);
});
