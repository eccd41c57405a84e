import type { ComponentChildren } from 'preact';
import { Button } from './button.js';
import { Card } from './card.js';
import { LinkButton } from './link-button.js';

type Action = 'undo' | 'redo' | 'hint' | 'newGame' | 'restart' | 'save';

interface GameCardProps {
  actions: Record<Action, () => void>;
  disabled: Partial<Record<Action, boolean>>;
  labels: Record<'restart' | 'save', string>;
  /** The game's own buttons and help. */
  children: ComponentChildren;
}

/** The buttons that both games have. */
export function GameCard({ actions, disabled, labels, children }: GameCardProps) {
  const does = (action: Action) => ({ onClick: actions[action], disabled: disabled[action] });
  return (
    <Card title="Game">
      <div class="buttons spread turn-buttons">
        <Button icon="undo" shortcut="Z" {...does('undo')}>
          Undo
        </Button>
        <Button icon="redo" shortcut="Y" {...does('redo')}>
          Redo
        </Button>
        <Button icon="hint" shortcut="H" {...does('hint')}>
          Hint
        </Button>
      </div>
      <div class="buttons even">
        <Button icon="fresh" shortcut="N" {...does('newGame')}>
          New game
        </Button>
        <Button icon="first" {...does('restart')}>
          {labels.restart}
        </Button>
        <Button icon="save" {...does('save')}>
          {labels.save}
        </Button>
        <LinkButton />
      </div>
      {children}
    </Card>
  );
}
