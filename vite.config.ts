import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    target: 'esnext',
    chunkSizeWarningLimit: 1000,
    // The notices of the libraries that are bundled into the window, which have no folder of their own in a package.
    license: { fileName: 'licences.md' },
  },
});
