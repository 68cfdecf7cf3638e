import { Star } from 'lucide-react';
import type { ReactNode } from 'react';

export function StarMark(): ReactNode {
  return <Star className="warn" fill="currentColor" role="img" aria-label="Starred in the Booth" />;
}
