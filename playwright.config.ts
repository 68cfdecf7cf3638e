import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [
    { name: 'window', testDir: 'e2e' },
    { name: 'packages', testDir: 'packaging' },
  ],
  workers: 1,
  reporter: 'list',
  // A first run downloads a model and builds its graphs.
  timeout: 600_000,
  expect: { timeout: 20_000 },
});
