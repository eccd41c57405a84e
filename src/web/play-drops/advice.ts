import { useState } from 'preact/hooks';
import type { Cell, Objective, Solution, SolveProgress } from '../../entries/drops.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import type { Round } from './settings.js';

/** A hint points at one click; to watch is to have them all played. */
export type Purpose = 'hint' | 'watch';

export interface Advice {
  pending: boolean;
  progress?: SolveProgress;
  solution?: Solution;
  fault?: string;
  /** How many of the solution's clicks have been played. */
  followed: number;
  /** The click to point at. */
  marked?: Cell;
  /** Why the solver was asked, for as long as that holds. */
  purpose?: Purpose;
  ask(round: Round, purpose: Purpose, objective: Objective): void;
  /** Stops watching, or settles for the best answer so far. */
  stop(): void;
}

const SECONDS: Record<Purpose, number> = { hint: 2, watch: 10 };
/** A phone has less to spare than the solver would take. */
const MEGABYTES = 128;

/** The solver's answer for a round. It is kept for as long as the player's clicks follow it. */
export function useAdvice(round: Round): Advice {
  const [asked, setAsked] = useState<{ round: Round; question: InputOf<'solve'> }>();
  const [wish, setWish] = useState<{ purpose: Purpose; round: Round }>();
  const since = asked && clicksBetween(asked.round, round);
  const job = useJob('solve', asked?.question);
  const clicks = job.result?.clicks.map(([row, column]) => ({ row, column })) ?? [];
  const applies = since !== undefined && startsWith(clicks, since);
  if (asked && !applies) setAsked(undefined);

  const purpose = applies && (wish?.purpose === 'watch' || wish?.round === round) ? wish.purpose : undefined;
  const followed = since?.length ?? 0;
  return {
    ...(applies ? { ...job, solution: job.result } : { pending: false }),
    followed,
    purpose,
    marked: purpose && clicks[followed],
    ask(about, newPurpose, objective) {
      setWish({ purpose: newPurpose, round: about });
      const known = about === round && applies && job.result?.objective === objective ? job.result : undefined;
      // A longer search may better what a hint found.
      if (known && known.clicks.length > 0 && (newPurpose === wish?.purpose || known.status === 'optimal')) return;
      const question = { state: about.state, objective, maxSeconds: SECONDS[newPurpose], maxMegabytes: MEGABYTES };
      setAsked({ round: about, question });
    },
    stop: () => (job.pending ? job.hurry() : setWish(undefined)),
  };
}

/** Undefined unless `later` came from `earlier` by clicks alone. */
function clicksBetween(earlier: Round, later: Round): Cell[] | undefined {
  if (earlier.start !== later.start || !startsWith(later.clicks, earlier.clicks)) return undefined;
  return later.clicks.slice(earlier.clicks.length);
}

function startsWith(clicks: Cell[], first: Cell[]): boolean {
  return first.every(({ row, column }, at) => clicks[at]?.row === row && clicks[at].column === column);
}
