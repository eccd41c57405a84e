import { parseUndos } from '../../2048/rules/undos.js';
import type { Playthrough } from '../../entries/2048.js';
import { newElements } from '../../study/campaign/elements.js';
import { taskText } from '../../study/campaign/report/wording.js';
import { hasUndoRule } from '../browser/undos.js';
import { useKeys } from '../browser/use-keys.js';
import { counted } from '../browser/wording.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { Ending } from '../play-2048/ending.js';
import { Game2048 } from '../play-2048/game.js';
import { useTurns } from '../play-2048/use-turns.js';
import { gameOf } from './saved.js';
import type { InPlay } from './use-campaign.js';

interface LevelProps extends InPlay {
  active: boolean;
  setGame(game: Playthrough): void;
  goTo(level: number): void;
}

const TIPS = {
  walls: 'New: tiles stop at a wall.',
  goalScore: 'New: win by points. Each merge scores the tile that it makes.',
  moveLimit: 'New: the moves are limited.',
};

/** The level in play. It belongs in a stage. */
export function Level({ campaign: { levels, shown }, game, active, setGame, goTo }: LevelProps) {
  const { settings } = levels[shown];
  const turns = useTurns(game, setGame, { freeUndo: false });
  const isLast = shown === levels.length - 1;
  const restart = (): void => setGame(gameOf({ settings }));
  const next = (): void => goTo(shown + 1);
  // No key ends a game that is under way, since it may have been pressed by mistake.
  useKeys(active && (game.won || game.lost), { n: game.won && !isLast ? next : restart });

  const earlier = levels.slice(0, shown).map((level) => level.settings);
  const tips = newElements(settings, earlier).map((element) => TIPS[element]);
  const over = { ...turns, play() {}, undo() {} };
  return (
    <>
      <div class="level-heading">
        <h2>
          <small>
            Level {shown + 1} of {levels.length}
          </small>
          {taskText(settings)}
        </h2>
        {hasUndoRule(game) && (
          <Button
            icon="undo"
            label={`Take back ${counted(parseUndos(settings.undos ?? 0).depth, 'move')}`}
            shortcut="Z"
            disabled={!turns.canUndo || game.won}
            onClick={turns.undo}
          />
        )}
        <Button icon="first" label="Restart the level" disabled={!game.keys} onClick={restart} />
      </div>
      <Game2048 turns={game.won ? over : turns} active={active} caption={game.won || game.lost ? '' : tips.join(' ')} />
      {game.won ? (
        <Banner
          title={levels.every(({ won }) => won) ? 'Campaign complete' : `Level ${shown + 1} won`}
          text={`It took ${counted(game.position.moves, 'move')}.`}
        >
          <Button onClick={restart}>Play again</Button>
          {!isLast && (
            <Button primary shortcut="N" onClick={next}>
              Next level
            </Button>
          )}
        </Banner>
      ) : (
        <Ending turns={turns} active={active} onNewGame={restart} />
      )}
    </>
  );
}
