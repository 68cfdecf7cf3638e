#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// Before the program is imported, which is why that import is dynamic: the cache halves the time to start.
enableCompileCache();
const { program } = await import('./program.ts');
await program.parseAsync();
