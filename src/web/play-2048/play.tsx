import { useRef, useState } from 'preact/hooks';
import { HINT_BOT } from '../../2048/bots/hint.js';
import { describeNewTiles } from '../../2048/formats/session.js';
import { type Key, makeSession, type Playthrough, slide } from '../../entries/2048.js';
import type { Fields, ViewProps } from '../browser/address.js';
import { download } from '../browser/download.js';
import { useGame } from '../browser/use-game.js';
import { useKeys } from '../browser/use-keys.js';
import { counted, grouped } from '../browser/wording.js';
import { isDrawn } from '../fields/drawn-size.js';
import { DIRECTIONS, Field2048, type Motion } from '../fields/tiles.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LinkButton } from '../parts/link-button.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Stats } from '../parts/stats.js';
import { BotCard, botQuestion } from './bot.js';
import { GAME_2048, LOOKS } from './settings.js';
import { useSwipes } from './swipes.js';

/** The last move, for as long as the game that it led to is shown. */
interface Turn extends Motion {
  game: Playthrough;
  wins: boolean;
  hasty: boolean;
}

export function Play2048(props: ViewProps) {
  const { fields, game, fault, setGame, start } = useGame(GAME_2048, props);
  const [lastTurn, setTurn] = useState<Turn>();
  const [botPlays, setBotPlays] = useState(false);
  const [hintQuestion, setHintQuestion] = useState<InputOf<'botMove'>>();
  const hint = useJob('botMove', hintQuestion?.position === game.position ? hintQuestion : undefined);
  const stage = useRef<HTMLDivElement>(null);
  const turn = lastTurn?.game === game ? lastTurn : undefined;
  const { board, score, moves } = game.position;

  const move = (key: Key, hasty: boolean): void => {
    const played = game.play(key);
    if (!played) return;
    const movements = isDrawn(board) ? slide(game.position, key).movements : [];
    setGame(played.game);
    setTurn({ ...played, movements, hasty, wins: played.game.won && !game.won });
  };
  const play = (key: Key): void => {
    setBotPlays(false);
    move(key, false);
  };
  const undo = (): void => {
    setBotPlays(false);
    setGame(game.undo());
  };
  const switchBot = (on: boolean): void => {
    setBotPlays(on);
    if (on) stage.current?.scrollIntoView({ block: 'nearest' }); // on a phone, the button is far below the field
  };
  const askHint = (): void => setHintQuestion(game.lost ? undefined : botQuestion(HINT_BOT, game));
  const startWith = (settings: Fields): void => {
    start(settings);
    setBotPlays(false);
    stage.current?.focus(); // out of the form, so that the arrow keys play
  };
  const newGame = (): void => startWith({ ...fields, seed: '' });
  const save = (): void => download(`2048-${fields.seed}.in`, makeSession(game.session()));

  const [left, right, up, down] = (['L', 'R', 'U', 'D'] as const).map((key) => () => play(key));
  useKeys(props.active, {
    ...{ arrowleft: left, arrowright: right, arrowup: up, arrowdown: down },
    ...{ a: left, d: right, w: up, s: down },
    z: undo,
    h: askHint,
    b: () => setBotPlays(!botPlays),
    n: newGame,
  });

  return (
    <>
      <Notice>{fault ?? hint.fault}</Notice>
      <div class="stage" ref={stage} tabIndex={-1}>
        <Stats figures={{ Score: score, Moves: moves, Goal: fields.goal }} />
        <div class="arena swipable" {...useSwipes(play)}>
          <Field2048 board={board} motion={turn?.hasty ? undefined : turn} />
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
            <Button
              key={key}
              icon={name}
              primary={key === hint.result}
              label={`Move ${name}`}
              onClick={() => play(key as Key)}
            />
          ))}
        </div>
        <p class="caption" role="status">
          {hint.pending && 'Thinking…'}
          {hint.result && `Hint: move ${DIRECTIONS[hint.result]}.`}
        </p>
        <p class="unseen" role="status">
          {turn && !botPlays && describe(turn)}
        </p>
      </div>
      <div class="panel">
        <Card title="Game">
          <div class="buttons even">
            <Button icon="undo" shortcut="Z" disabled={moves === 0} onClick={undo}>
              Undo
            </Button>
            <Button icon="hint" shortcut="H" disabled={game.lost} onClick={askHint}>
              Hint
            </Button>
            <Button icon="fresh" shortcut="N" onClick={newGame}>
              New game
            </Button>
            <Button icon="first" disabled={moves === 0} onClick={() => startWith(fields)}>
              Restart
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
        <BotCard
          game={game}
          playing={botPlays}
          waiting={!props.active || turn?.wins === true}
          setPlaying={switchBot}
          onMove={move}
        />
        <Card title="Settings">
          <SettingsForm looks={LOOKS} fields={{ ...fields, seed: '' }} onSubmit={startWith}>
            <Button primary>Start with these</Button>
          </SettingsForm>
        </Card>
      </div>
    </>
  );
}

function describe({ move, game }: Turn): string {
  return `Moved ${DIRECTIONS[move.key]}. Score ${grouped(game.position.score)}. New ${describeNewTiles(move)}.`;
}
