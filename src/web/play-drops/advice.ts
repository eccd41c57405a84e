import { useRef, useState } from 'preact/hooks';
import type { Cell, Objective, Solution, State } from '../../entries/drops.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import type { Round } from './settings.js';

/** A hint points at one click; a plan shows them all. */
type Purpose = 'hint' | 'plan';

export interface Plan {
  start: State;
  clicks: Cell[];
  played: number;
}

export type Advice = ReturnType<typeof useAdvice>;

const SECONDS: Record<Purpose, number> = { hint: 2, plan: 10 };
/** Less than the solver's default, which a phone cannot spare. */
const MEGABYTES = 128;

/** The solver's answer for a round. It is kept for as long as the player's clicks follow it. */
export function useAdvice(round: Round) {
  const [objective, setObjective] = useState<Objective>('clicks');
  const [asked, setAsked] = useState<{ round: Round; request: InputOf<'solve'> }>();
  const [wish, setWish] = useState<{ purpose: Purpose; round: Round }>();
  const since = asked && clicksBetween(asked.round, round);
  const job = useJob('solve', asked?.request);
  const early = useRef<{ asked: typeof asked; solution: Solution }>(undefined);
  if (job.progress?.amongBlobs && early.current?.asked !== asked)
    early.current = { asked, solution: job.progress.amongBlobs };
  // A player who has begun to follow the early solution keeps it, even if a better one arrives.
  const answers = [job.result, early.current?.asked === asked ? early.current?.solution : undefined];
  const solution = answers.find((answer) => answer && startsWith(cellsOf(answer), since ?? []));
  const clicks = solution ? cellsOf(solution) : [];
  const applies = since !== undefined && startsWith(clicks, since);
  if (asked && !applies) setAsked(undefined);

  const purpose = applies && (wish?.purpose === 'plan' || wish?.round === round) ? wish.purpose : undefined;
  const played = since?.length ?? 0;
  return {
    objective,
    setObjective,
    pending: applies && job.pending,
    progress: job.progress,
    fault: applies ? job.fault : undefined,
    /** While `pending`, this is the best solution that clicks only on blobs. */
    solution: applies ? solution : undefined,
    /** All the clicks, and the board that they start from. A hint has no plan, since it reveals only one click. */
    plan: asked && purpose === 'plan' && clicks.length > 0 ? { start: asked.round.state, clicks, played } : undefined,
    /** Why the solver was asked. Undefined once its answer no longer applies. */
    purpose,
    /** The click to point at. */
    marked: purpose && clicks.at(played),
    ask(about: Round, newPurpose: Purpose): void {
      setWish({ purpose: newPurpose, round: about });
      const isCurrent = about === round && applies && (newPurpose === 'hint' || played === 0);
      const known = isCurrent && solution?.objective === objective ? solution : undefined;
      // A longer search may improve on what a hint found.
      const isProved = known?.status === 'optimal' && !known.blobClicksOnly;
      if (known && known.clicks.length > 0 && (newPurpose === wish?.purpose || newPurpose === 'hint' || isProved))
        return;
      const request = { state: about.state, objective, maxSeconds: SECONDS[newPurpose], maxMegabytes: MEGABYTES };
      setAsked({ round: about, request });
    },
    /** Settles for the best answer so far. */
    hurry: job.hurry,
    close: () => setAsked(undefined),
  };
}

function cellsOf({ clicks }: Solution): Cell[] {
  return clicks.map(([row, column]) => ({ row, column }));
}

/** Undefined unless `later` came from `earlier` by clicks alone. */
function clicksBetween(earlier: Round, later: Round): Cell[] | undefined {
  if (earlier.start !== later.start || !startsWith(later.clicks, earlier.clicks)) return undefined;
  return later.clicks.slice(earlier.clicks.length);
}

function startsWith(clicks: Cell[], first: Cell[]): boolean {
  return first.every(({ row, column }, at) => clicks[at]?.row === row && clicks[at].column === column);
}
