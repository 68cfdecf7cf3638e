import type { Command } from 'commander';

export function addVoiceCommands(_program: Command): void {}
