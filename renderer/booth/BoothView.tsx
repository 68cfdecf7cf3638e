import type { ReactNode } from 'react';

export function BoothView(): ReactNode {
  return null;
}
