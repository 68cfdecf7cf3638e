export const boothActions = {};
