import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { drawSeed } from '../../core/random.js';
import type { State } from '../../entries/drops.js';
import type { GameInPlay } from '../browser/use-game.js';
import { useJob } from '../jobs/use-job.js';
import { type DropsFields, isRated, madeRound, planOf, type Round } from './settings.js';

/** Makes levels in a worker: the awaited one, then the next, and then the first level of the next game. */
export function useRatedLevels({ fields, game: round, setGame }: GameInPlay<DropsFields, Round>) {
  const [nextSeed, setNextSeed] = useState(drawSeed);
  const [known, setKnown] = useState(new Map<string, { result?: State; fault?: string; isBroken?: boolean }>());

  const isAwaited = round.rated === 'awaited';
  const plan = isRated(fields) ? planOf(fields) : undefined;
  const wanted = plan
    ? [
        ...(isAwaited ? [{ plan, level: round.level }] : []),
        { plan, level: round.level + 1 },
        { plan: { ...plan, seed: nextSeed }, level: 1 },
      ]
    : [];
  const awaited = isAwaited ? known.get(JSON.stringify(wanted[0])) : undefined;
  const missing = awaited?.fault ? undefined : wanted.find((request) => !known.has(JSON.stringify(request)));
  const key = JSON.stringify(missing);
  const request = useMemo(() => missing, [key]);
  const { result, fault, isBroken } = useJob('level', request);

  useLayoutEffect(() => {
    if (result || fault) setKnown(new Map(known).set(key, { result, fault, isBroken }));
  }, [result, fault]);
  useLayoutEffect(() => {
    if (awaited?.result) setGame(madeRound(round.level, awaited.result));
  }, [round, awaited]);

  const retry = (): void => setKnown((before) => new Map([...before].filter(([, made]) => !made.isBroken)));
  useLayoutEffect(() => {
    addEventListener('online', retry);
    return () => removeEventListener('online', retry);
  }, []);

  return {
    /** Why the awaited level cannot be made. */
    fault: awaited?.fault,
    /** Set if the fault was the worker's, such as a script that could not be fetched. */
    retry: awaited?.isBroken ? retry : undefined,
    /** The seed for a new game with the same settings, whose first level is likely to be ready. */
    takeSeed(): string {
      setNextSeed(drawSeed());
      return String(nextSeed);
    },
  };
}
