import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { drawSeed } from '../../core/random.js';
import type { State } from '../../entries/drops.js';
import type { GameInPlay } from '../browser/use-game.js';
import { useJob } from '../jobs/use-job.js';
import { type DropsFields, isRated, madeRound, planOf, type Round } from './settings.js';

interface RatedLevels {
  /** Why the level that is awaited cannot be made. */
  fault?: string;
  /** The seed for a new game with the same settings, whose first level is likely to be ready. */
  takeSeed(): string;
}

/** Has a worker make the level that is awaited, then the next, and then the first of the next game. */
export function useRatedLevels({ fields, game: round, setGame }: GameInPlay<DropsFields, Round>): RatedLevels {
  const [nextSeed, setNextSeed] = useState(drawSeed);
  const [known] = useState(() => new Map<string, { result?: State; fault?: string }>());
  const [, setKnownCount] = useState(0);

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
  const missing = awaited?.fault ? undefined : wanted.find((question) => !known.has(JSON.stringify(question)));
  const key = JSON.stringify(missing);
  const question = useMemo(() => missing, [key]);
  const { result, fault } = useJob('level', question);

  useLayoutEffect(() => {
    if (result || fault) setKnownCount(known.set(key, { result, fault }).size);
  }, [result, fault]);
  useLayoutEffect(() => {
    if (awaited?.result) setGame(madeRound(round.level, awaited.result));
  }, [round, awaited]);

  return {
    fault: awaited?.fault,
    takeSeed() {
      setNextSeed(drawSeed());
      return String(nextSeed);
    },
  };
}
