import { makeSession, type Playthrough } from '../../entries/2048.js';
import type { Fields } from '../browser/address.js';
import { download } from '../browser/download.js';
import type { GameInPlay } from '../browser/use-game.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LinkButton } from '../parts/link-button.js';
import { openReviewOf } from '../review/crossings.js';
import type { Turns } from './use-turns.js';

interface GameCardProps {
  play: GameInPlay<Fields, Playthrough>;
  turns: Turns;
  onHint(): void;
  onNewGame(): void;
  onRestart(): void;
}

export function GameCard({ play: { fields, game, undoneMove }, turns, onHint, onNewGame, onRestart }: GameCardProps) {
  const save = (): void => download(`2048-${fields.seed}.in`, makeSession(game.session()));
  return (
    <Card title="Game">
      <div class="buttons spread">
        <Button icon="undo" shortcut="Z" disabled={!game.keys} onClick={turns.undo}>
          Undo
        </Button>
        <Button icon="redo" shortcut="Y" disabled={!undoneMove} onClick={turns.redo}>
          Redo
        </Button>
        <Button icon="hint" shortcut="H" disabled={game.lost} onClick={onHint}>
          Hint
        </Button>
      </div>
      <div class="buttons even">
        <Button icon="fresh" shortcut="N" onClick={onNewGame}>
          New game
        </Button>
        <Button icon="first" disabled={!game.keys} onClick={onRestart}>
          Restart
        </Button>
        <Button icon="save" onClick={save}>
          Save session
        </Button>
        <LinkButton />
      </div>
      <Button icon="search" disabled={!game.keys} onClick={() => openReviewOf(game)}>
        Review this game
      </Button>
      <p class="aside">
        Swipe, or press the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>. Equal tiles merge.{' '}
        <kbd>Z</kbd> undoes, <kbd>Y</kbd> redoes, <kbd>H</kbd> hints. This is seed {fields.seed}.
      </p>
    </Card>
  );
}
