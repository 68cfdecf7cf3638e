export const boothCommands = {};
