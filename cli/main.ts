import { enableCompileCache } from 'node:module';

// Before the program is imported, which is why that import is dynamic: the cache halves the time to start.
enableCompileCache();
const { program } = await import('./program.ts');
// Said outright, or commander would take the packaged app's command line for a window's.
await program.parseAsync(process.argv, { from: 'node' });
