import { useState } from 'preact/hooks';
import { HINT_BOT } from '../../2048/bots/hint.js';
import { describeNewTiles } from '../../2048/formats/session.js';
import type { Key } from '../../entries/2048.js';
import type { Fields, ViewProps } from '../browser/address.js';
import { openNew } from '../browser/open-game.js';
import { useGame } from '../browser/use-game.js';
import { useKeys } from '../browser/use-keys.js';
import { useStage } from '../browser/use-stage.js';
import { grouped } from '../browser/wording.js';
import { DIRECTIONS, Field2048 } from '../fields/tiles.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { EarlierGames, GameNote } from '../parts/kept-games.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Stats } from '../parts/stats.js';
import { HintRisks } from '../review/hint-risks.js';
import { BotCard, botQuestion } from './bot.js';
import { Ending } from './ending.js';
import { GameCard } from './game-card.js';
import { FRESH, GAME_2048, LOOKS } from './settings.js';
import { useSwipes } from './swipes.js';
import { type Turn, useTurns } from './use-turns.js';

export function Play2048(props: ViewProps) {
  const play = useGame(GAME_2048, props);
  const turns = useTurns(play);
  const stage = useStage();
  const { fields, game } = play;
  const { turn, botPlays } = turns;
  const { board, score, moves } = game.position;
  const [hintQuestion, setHintQuestion] = useState<InputOf<'botMove'>>();
  const question = hintQuestion?.position === game.position ? hintQuestion : undefined;
  const hint = useJob('botMove', question);

  const askHint = (): void => {
    setHintQuestion(game.lost ? undefined : botQuestion(HINT_BOT, game));
    stage.show();
  };
  const switchBot = (on: boolean): void => {
    turns.switchBot(on);
    if (on) stage.show();
  };
  const startWith = (settings: Fields): void => {
    play.start(settings);
    stage.enter();
  };
  const newGame = (): void => startWith({ ...fields, ...FRESH });

  const [left, right, up, down] = (['L', 'R', 'U', 'D'] as const).map((key) => () => turns.play(key));
  useKeys(props.active, {
    ...{ arrowleft: left, arrowright: right, arrowup: up, arrowdown: down },
    ...{ a: left, d: right, w: up, s: down },
    z: turns.undo,
    y: turns.redo,
    h: askHint,
    b: () => switchBot(!botPlays),
    n: newGame,
  });

  return (
    <>
      <Notice>{play.fault ?? hint.fault}</Notice>
      <div {...stage.props}>
        <Stats figures={{ Score: score, Moves: moves, [game.won ? 'Goal reached' : 'Goal']: fields.goal }} />
        <div class="arena swipable" {...useSwipes(turns.play)}>
          <Field2048 board={board} motion={turn?.hasty ? undefined : turn} />
        </div>
        <div class="buttons spread">
          {botPlays ? (
            <Button icon="pause" onClick={() => switchBot(false)}>
              Stop the bot
            </Button>
          ) : (
            Object.entries(DIRECTIONS).map(([key, name]) => (
              <Button
                key={key}
                icon={name}
                primary={key === hint.result}
                label={`Move ${name}`}
                onClick={() => turns.play(key as Key)}
              />
            ))
          )}
        </div>
        <p class="caption" role="status">
          {hint.pending && 'Thinking…'}
          {hint.result && `Hint: move ${DIRECTIONS[hint.result]}.`}
        </p>
        <HintRisks question={question} hinted={hint.result} />
        <Ending game={game} turns={turns} active={props.active} onNewGame={newGame} />
        <GameNote play={play} />
        <p class="unseen" role="status">
          {turn && !botPlays && describe(turn)}
        </p>
      </div>
      <div class="panel">
        <GameCard play={play} turns={turns} onHint={askHint} onNewGame={newGame} onRestart={() => startWith(fields)} />
        <BotCard
          game={game}
          playing={botPlays}
          waiting={!props.active || turns.winningMoves !== undefined}
          setPlaying={switchBot}
          onMove={turns.move}
        />
        <Card title="Settings">
          <SettingsForm
            looks={LOOKS}
            fields={{ ...fields, ...FRESH }}
            check={(given) => openNew(GAME_2048, given)}
            onSubmit={startWith}
          >
            <Button primary>Start with these</Button>
          </SettingsForm>
        </Card>
        <EarlierGames play={play} onReopen={stage.enter} />
      </div>
    </>
  );
}

function describe({ move, game }: Turn): string {
  return `Moved ${DIRECTIONS[move.key]}. Score ${grouped(game.position.score)}. New ${describeNewTiles(move)}.`;
}
