import { useEffect, useState } from 'react';
import { type CommandName, call, type InputOf, type OutputOf } from '../client.ts';
import { attempt } from './messages.ts';

/**
 * The answer to a command that changes nothing, asked again when its input or `version` changes. One question is
 * out at a time, so dragging a slider over a large project never builds a backlog.
 */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  version: unknown = null,
): { answer: OutputOf<Name> | null; current: boolean } {
  const question = JSON.stringify(input);
  const [last, setLast] = useState<{ question: string; version: unknown; answer: OutputOf<Name> | null } | null>(null);
  const [asking, setAsking] = useState(false);
  const current = last?.question === question && last.version === version;
  useEffect(() => {
    if (asking || current) return;
    setAsking(true);
    let answer: OutputOf<Name> | null = null;
    void attempt(async () => {
      answer = await call(name, JSON.parse(question));
    }).then(() => {
      setLast({ question, version, answer });
      setAsking(false);
    });
  }, [name, question, version, asking, current]);
  return { answer: last?.answer ?? null, current };
}
