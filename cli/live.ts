import type { Command } from 'commander';

export function addLiveCommands(_program: Command): void {}
