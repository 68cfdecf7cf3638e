import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  reporter: 'list',
  // A first run downloads a model and builds its graphs.
  timeout: 600_000,
  expect: { timeout: 20_000 },
});
