export const addVoice = ``;
