import { useMemo, useRef, useState } from 'preact/hooks';
import { MAX_KEYS, replayed } from '../../2048/formats/playtests/game.js';
import type { Playthrough } from '../../entries/2048.js';
import { hasUndoRule } from '../browser/undos.js';
import { useStage } from '../browser/use-stage.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { Ending } from '../play-2048/ending.js';
import { Game2048 } from '../play-2048/game.js';
import { useTurns } from '../play-2048/use-turns.js';
import type { KeptGame } from './kept.js';
import { useStopwatch } from './use-stopwatch.js';

interface TesterGameProps {
  kept: KeptGame;
  onKey(key: string, ms: number): void;
  onNext(): void;
}

const AT_LIMIT = 'This game is as long as a playtest can record.';
const PLAY_ON = 'It helps the test most if you play on to the end.';

export function TesterGame({ kept, onKey, onNext }: TesterGameProps) {
  const stage = useStage();
  const lap = useStopwatch();
  const [isGivingUp, setGivingUp] = useState(false);
  // The game is replayed only at first, and after a move in another tab.
  const latest = useRef<Playthrough>(undefined);
  const game = useMemo(() => (latest.current?.keys === kept.keys ? latest.current : replayed(kept)), [kept.keys]);
  const isAtLimit = game.keys.length >= MAX_KEYS;
  const turns = useTurns(
    game,
    (next) => {
      if (isAtLimit) return;
      latest.current = next;
      setGivingUp(false);
      onKey(next.keys.slice(-1), lap());
    },
    { freeUndo: false },
  );
  const isWorthPlayingOn = game.won && !game.lost && !kept.rules.moveLimit && !kept.level;
  const isOver = game.won || game.lost || isAtLimit;

  return (
    <div {...stage.props}>
      <Game2048 turns={turns} active caption={isAtLimit ? AT_LIMIT : isWorthPlayingOn ? PLAY_ON : undefined} />
      <Ending turns={turns} active onNewGame={onNext} />
      {isGivingUp && (
        <Banner title="Give up this game?" text="It is kept, as unfinished.">
          <Button onClick={onNext}>Yes, give up</Button>
          <Button primary onClick={() => setGivingUp(false)}>
            Play on
          </Button>
        </Banner>
      )}
      <div class="buttons spread">
        {hasUndoRule(game) && (
          <Button icon="undo" shortcut="Z" disabled={!turns.canUndo} onClick={turns.undo}>
            Undo
          </Button>
        )}
        <Button disabled={!game.keys} onClick={isOver ? onNext : () => setGivingUp(true)}>
          {isOver ? 'Next game' : 'Give up'}
        </Button>
      </div>
    </div>
  );
}
