import { writeAlignerGraph } from './aligner/graph.ts';
import type { GraphRecipe } from './graph-cache.ts';
import { serve } from './serve.ts';
import { writeSpeakerGraph } from './speakers/graph.ts';
import { writeWhisperGraph } from './whisper/whole-graph.ts';

serve<null, { recipe: GraphRecipe; folder: string }, void>(async () => ({ recipe, folder }) => {
  if (recipe.kind === 'whisper') writeWhisperGraph(recipe.modelFolder, folder, recipe.precision, recipe.paddingFrames);
  else
    ({ aligner: writeAlignerGraph, speakers: writeSpeakerGraph })[recipe.kind](
      recipe.modelFolder,
      folder,
      recipe.precision,
    );
});
