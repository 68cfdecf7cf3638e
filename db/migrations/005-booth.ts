export const addBooth = ``;
