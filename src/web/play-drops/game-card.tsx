import { makeCases } from '../../entries/drops.js';
import { download } from '../browser/download.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LinkButton } from '../parts/link-button.js';
import type { Round } from './settings.js';

interface GameCardProps {
  round: Round;
  isOver: boolean;
  canRedo: boolean;
  actions: Record<'undo' | 'redo' | 'hint' | 'newGame' | 'retry' | 'edit', () => void>;
}

export function GameCard({ round: { rated, start, clicks }, isOver, canRedo, actions }: GameCardProps) {
  const save = (): void =>
    download(`drops-${start.rules}.in`, makeCases([{ ...start, clicks }], { rules: start.rules }));
  return (
    <Card title="Game">
      <div class="buttons spread">
        <Button icon="undo" shortcut="Z" disabled={clicks.length === 0} onClick={actions.undo}>
          Undo
        </Button>
        <Button icon="redo" shortcut="Y" disabled={!canRedo} onClick={actions.redo}>
          Redo
        </Button>
        <Button icon="hint" shortcut="H" disabled={isOver} onClick={actions.hint}>
          Hint
        </Button>
      </div>
      <div class="buttons even">
        <Button icon="fresh" shortcut="N" onClick={actions.newGame}>
          New game
        </Button>
        <Button icon="first" disabled={clicks.length === 0} onClick={actions.retry}>
          Restart level
        </Button>
        <Button icon="save" disabled={rated === 'awaited'} onClick={save}>
          Save case
        </Button>
        <LinkButton />
      </div>
      <Button icon="edit" onClick={actions.edit}>
        Edit board
      </Button>
      <p class="aside">
        <kbd>Z</kbd> undoes, <kbd>Y</kbd> redoes, <kbd>H</kbd> hints.
      </p>
    </Card>
  );
}
