export const voiceActions = {};
