import { useMemo, useState } from 'preact/hooks';
import { type Step, slide, type Timeline } from '../../entries/2048.js';
import { Stats } from '../parts/stats.js';
import { DIRECTIONS, Field2048, isNumbered, type Motion } from '../play-2048/field.js';
import { counted, grouped } from '../wording.js';
import { Transport } from './transport.js';

export function SessionPlayer({ session, active }: { session: Timeline; active: boolean }) {
  const [{ moves, stepped }, setPlace] = useState({ moves: 0, stepped: false });
  const finalScore = useMemo(() => session.stepAt(session.moves).position.score, [session]);
  const step = useMemo(() => session.stepAt(moves), [session, moves]);
  const motion = useMemo(() => (stepped ? motionInto(step, session) : undefined), [step]);
  const goTo = (target: number): void =>
    setPlace((place) => (target === place.moves ? place : { moves: target, stepped: target === place.moves + 1 }));
  return (
    <>
      <Stats figures={{ Score: step.position.score, Move: moves, 'Final score': finalScore }} />
      <div class="arena">
        <Field2048 board={step.position.board} motion={motion} />
      </div>
      <Transport active={active} step={moves} last={session.moves} caption={describe(step, session)} onStep={goTo} />
    </>
  );
}

function motionInto({ position, move }: Step, session: Timeline): Motion | undefined {
  if (!move || !isNumbered(position.board)) return undefined;
  return { move, movements: slide(session.stepAt(position.moves - 1).position, move.key).movements };
}

function describe({ position, move, points }: Step, { moves }: Timeline): string {
  if (!move)
    return `The start of ${counted(moves, 'move')} on a ${position.board.length}x${position.board[0].length} field.`;
  const { value, row, column } = move.tile;
  const slid = `Move ${grouped(position.moves)} of ${grouped(moves)}: ${DIRECTIONS[move.key]}, +${grouped(points)}.`;
  return `${slid} New ${value} on row ${row + 1}, column ${column + 1}.`;
}
