import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{core,native-models,db,studio,cli,electron,renderer,resources,bench}/**/*.test.ts'],
    // A first run downloads a model and builds its graphs.
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
