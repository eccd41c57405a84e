import type { ComponentChildren } from 'preact';
import { describeNewTiles } from '../../2048/formats/session.js';
import type { Key, Playthrough } from '../../entries/2048.js';
import { hasUndoRule } from '../browser/undos.js';
import { useKeys } from '../browser/use-keys.js';
import { grouped } from '../browser/wording.js';
import { DIRECTIONS, Field2048 } from '../fields/tiles.js';
import { Button } from '../parts/button.js';
import { Stats } from '../parts/stats.js';
import { useSwipes } from './swipes.js';
import type { Turn, Turns } from './use-turns.js';

interface GameProps {
  turns: Turns;
  /** False while another view is shown. */
  active: boolean;
  /** The move whose button stands out. */
  marked?: Key | null;
  /** Shown in place of the arrow buttons while someone else plays. Moves are then not spoken. */
  controls?: ComponentChildren;
  caption?: string;
}

const FIBONACCI_RULE = 'Neighbours in 1, 1, 2, 3, 5, 8, 13… merge.';

/** The game alone: its figures, its field, and the keys, swipes and buttons that play it. It belongs in a stage. */
export function Game2048({ turns, active, marked, controls, caption }: GameProps) {
  const { game, turn } = turns;
  const { merge } = game.settings;
  const [left, right, up, down] = (['L', 'R', 'U', 'D'] as const).map((key) => () => turns.play(key));
  useKeys(active, {
    ...{ arrowleft: left, arrowright: right, arrowup: up, arrowdown: down },
    ...{ a: left, d: right, w: up, s: down },
    z: turns.undo,
  });

  return (
    <>
      <Stats figures={figuresOf(game)} />
      <div class="arena swipable" {...useSwipes(turns.play)}>
        <Field2048 board={game.position.board} merge={merge} motion={turn?.instant ? undefined : turn} />
      </div>
      <div class="buttons spread arrows">
        {controls ||
          Object.entries(DIRECTIONS).map(([key, name]) => (
            <Button
              key={key}
              icon={name}
              primary={key === marked}
              label={`Move ${name}`}
              onClick={() => turns.play(key as Key)}
            />
          ))}
      </div>
      <p class="visually-hidden" role="status">
        {turn && !controls && describe(turn)}
      </p>
      <p class="caption" role="status">
        {caption || (merge === 'fibonacci' && !game.lost && !game.won && FIBONACCI_RULE)}
      </p>
    </>
  );
}

function figuresOf(game: Playthrough): Record<string, number | string> {
  const { position, settings, movesLeft, undosLeft } = game;
  const { goal, goalScore } = settings;
  return {
    Score: position.score,
    ...(movesLeft === null ? { Moves: position.moves } : { 'Moves left': movesLeft }),
    ...(hasUndoRule(game) && { 'Undos left': undosLeft }),
    [game.won ? 'Goal reached' : goalScore ? 'Goal score' : 'Goal']: goalScore ?? String(goal ?? 'none'),
  };
}

function describe({ move, game: { position, movesLeft } }: Turn): string {
  const left = movesLeft === null ? '' : ` Moves left ${grouped(movesLeft)}.`;
  return `Moved ${DIRECTIONS[move.key]}. Score ${grouped(position.score)}.${left} New ${describeNewTiles(move)}.`;
}
