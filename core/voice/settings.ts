import { z } from 'zod';

export const voiceSettingsSchema = z.strictObject({});
