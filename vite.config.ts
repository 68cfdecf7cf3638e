import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  build: { outDir: '../dist/renderer', emptyOutDir: true, target: 'esnext', chunkSizeWarningLimit: 1000 },
});
