import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Cell, Objective, Solution, State } from '../../entries/drops.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { cellsOf, isSameState, playedOf, type Question, useKeptAnswers } from './kept-answers.js';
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

/** The solver's answer for a round. It applies whenever the player's clicks follow it. */
export function useAdvice(round: Round) {
  const [objective, setObjective] = useState<Objective>('clicks');
  const [asked, setAsked] = useState<{ question: Question; request: InputOf<'solve'> }>();
  const [wish, setWish] = useState<{ purpose: Purpose; round: Round }>();
  const kept = useKeptAnswers(round.start);
  const latest = asked && isSameState(asked.question.start, round.start) ? asked : undefined;
  if (asked && !latest) setAsked(undefined);

  const job = useJob('solve', latest?.request);
  const early = useRef<{ asked: typeof asked; solution: Solution }>(undefined);
  if (job.progress?.amongBlobs && early.current?.asked !== asked)
    early.current = { asked, solution: job.progress.amongBlobs };
  const isFollowed = (question: Question, answer?: Solution) => playedOf(question, answer, round) !== undefined;
  // A player who has begun to follow the early solution keeps it, even if a better one arrives.
  const answers = [job.result, early.current?.asked === asked ? early.current?.solution : undefined];
  const found = latest && answers.find((answer) => answer && isFollowed(latest.question, answer));
  const applies = latest !== undefined && isFollowed(latest.question, found);
  const wished = applies && (wish?.purpose === 'plan' || wish?.round === round) ? wish.purpose : undefined;
  useLayoutEffect(() => {
    if (latest && found && wished === 'plan') kept.keep({ ...latest.question, solution: found });
  }, [found, wished]);

  const earlier = wished ? undefined : kept.answers.find((answer) => isFollowed(answer, answer.solution));
  const question = earlier ?? (applies ? latest.question : undefined);
  const solution = earlier?.solution ?? found;
  const purpose = earlier ? 'plan' : wished;
  const clicks = cellsOf(solution);
  const played = round.clicks.length - (question?.clicks.length ?? 0);
  const plan =
    question && purpose === 'plan' && clicks.length > 0 ? { start: question.state, clicks, played } : undefined;
  const left = purpose === 'plan' ? undefined : kept.answers.find((answer) => answer.solution.clicks.length > 0);
  return {
    objective,
    setObjective,
    pending: applies && !earlier && job.pending,
    progress: job.progress,
    fault: applies ? job.fault : undefined,
    /** While `pending`, this is the best solution that clicks only on blobs. */
    solution,
    /** All the clicks, and the board that they start from. A hint has no plan, since it reveals only one click. */
    plan,
    /** The latest plan for this level, if the player's clicks have left it. */
    leftPlan: left && { start: left.state, clicks: cellsOf(left.solution), played: -1 },
    /** Why the solver was asked. Undefined while its answer does not apply. */
    purpose,
    /** The click to point at. */
    marked: purpose && clicks.at(played),
    ask(about: Round, newPurpose: Purpose): void {
      const isCurrent = about === round && (newPurpose === 'hint' || played === 0);
      const known = isCurrent && solution?.objective === objective && clicks.length > 0 ? solution : undefined;
      if (known && plan) return;
      setWish({ purpose: newPurpose, round: about });
      // A longer search may improve on what a hint found.
      if (known && (newPurpose === 'hint' || (known.status === 'optimal' && !known.blobClicksOnly))) return;
      const { start, state } = about;
      const request = { state, objective, maxSeconds: SECONDS[newPurpose], maxMegabytes: MEGABYTES };
      setAsked({ question: { start, clicks: about.clicks, state }, request });
    },
    /** Settles for the best answer so far. */
    hurry: job.hurry,
    close(): void {
      setAsked(undefined);
      kept.forget();
    },
  };
}
