import { z } from 'zod';

export const boothSettingsSchema = z.strictObject({});
