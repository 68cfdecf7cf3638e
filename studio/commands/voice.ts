export const voiceCommands = {};
