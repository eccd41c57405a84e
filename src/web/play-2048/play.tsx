import { useRef, useState } from 'preact/hooks';
import { type Key, makeSession, type Playthrough, slide } from '../../entries/2048.js';
import type { ViewProps } from '../address.js';
import { download } from '../download.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LinkButton } from '../parts/link-button.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Stats } from '../parts/stats.js';
import { useGame } from '../use-game.js';
import { useKeys } from '../use-keys.js';
import { counted, grouped } from '../wording.js';
import { DIRECTIONS, Field2048, isNumbered, type Motion } from './field.js';
import { type Fields2048, GAME_2048, LOOKS } from './settings.js';
import { useSwipes } from './swipes.js';

/** The last move, for as long as the game that it led to is shown. */
interface Turn extends Motion {
  game: Playthrough;
  wins: boolean;
}

export function Play2048(props: ViewProps) {
  const { fields, game, fault, setGame, start } = useGame(GAME_2048, props);
  const [lastTurn, setTurn] = useState<Turn>();
  const stage = useRef<HTMLDivElement>(null);
  const turn = lastTurn?.game === game ? lastTurn : undefined;
  const { board, score, moves } = game.position;

  const play = (key: Key): void => {
    const played = game.play(key);
    if (!played) return;
    const movements = isNumbered(board) ? slide(game.position, key).movements : [];
    setGame(played.game);
    setTurn({ ...played, movements, wins: played.game.won && !game.won });
  };
  const undo = (): void => setGame(game.undo());
  const startWith = (settings: Fields2048): void => {
    start(settings);
    stage.current?.focus(); // out of the form, so that the arrow keys play
  };
  const newGame = (): void => startWith({ ...fields, seed: '' });
  const save = (): void => download(`2048-${fields.seed}.in`, makeSession(game.session()));

  const [left, right, up, down] = (['L', 'R', 'U', 'D'] as const).map((key) => () => play(key));
  useKeys(props.active, {
    ...{ arrowleft: left, arrowright: right, arrowup: up, arrowdown: down },
    ...{ a: left, d: right, w: up, s: down },
    z: undo,
    n: newGame,
  });

  return (
    <>
      <Notice>{fault}</Notice>
      <div class="stage" ref={stage} tabIndex={-1}>
        <Stats figures={{ Score: score, Moves: moves, Goal: fields.goal }} />
        <div class="arena swipable" {...useSwipes(play)}>
          <Field2048 board={board} motion={turn} />
          {game.lost && (
            <Banner title="No move left" text={`${counted(score, 'point')} in ${counted(moves, 'move')}.`}>
              <Button onClick={undo}>Take it back</Button>
              <Button primary onClick={newGame}>
                Play again
              </Button>
            </Banner>
          )}
          {turn?.wins && !game.lost && (
            <Banner title={`${fields.goal} reached`} text={`It took ${counted(moves, 'move')}.`}>
              <Button onClick={newGame}>Play again</Button>
              <Button primary onClick={() => setTurn(undefined)}>
                Keep going
              </Button>
            </Banner>
          )}
        </div>
        <div class="buttons spread">
          {Object.entries(DIRECTIONS).map(([key, name]) => (
            <Button key={key} icon={name} label={`Move ${name}`} onClick={() => play(key as Key)} />
          ))}
        </div>
        <p class="unseen" role="status">
          {turn && describe(turn)}
        </p>
      </div>
      <div class="panel">
        <Card title="Game">
          <div class="buttons even">
            <Button icon="undo" shortcut="Z" disabled={moves === 0} onClick={undo}>
              Undo
            </Button>
            <Button icon="fresh" shortcut="N" onClick={newGame}>
              New game
            </Button>
            <Button icon="save" onClick={save}>
              Save session
            </Button>
            <LinkButton />
          </div>
          <p class="aside">
            Swipe, or press the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>. Equal tiles merge.{' '}
            <kbd>Z</kbd> undoes, <kbd>H</kbd> hints. This is seed {fields.seed}.
          </p>
        </Card>
        <Card title="Settings">
          <SettingsForm looks={LOOKS} fields={{ ...fields, seed: '' }} onSubmit={startWith}>
            <Button primary>Start with these</Button>
          </SettingsForm>
        </Card>
      </div>
    </>
  );
}

function describe({ move: { key, tile }, game }: Turn): string {
  const place = `row ${tile.row + 1}, column ${tile.column + 1}`;
  return `Moved ${DIRECTIONS[key]}. Score ${grouped(game.position.score)}. New ${tile.value} on ${place}.`;
}
