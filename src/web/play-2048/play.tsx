import { useState } from 'preact/hooks';
import { HINT_BOT } from '../../2048/bots/hint.js';
import { describeNewTiles } from '../../2048/formats/session.js';
import { type Key, makeSession } from '../../entries/2048.js';
import { winText } from '../../study/review/report/wording.js';
import type { Fields, ViewProps } from '../browser/address.js';
import { download } from '../browser/download.js';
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
import { GameCard } from '../parts/game-card.js';
import { EarlierGames, GameNote } from '../parts/kept-games.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Stats } from '../parts/stats.js';
import { HintRisks } from '../review/hint-risks.js';
import { openReviewOf } from '../review/navigation.js';
import { BotCard, botRequest } from './bot.js';
import { Ending } from './ending.js';
import { FRESH, GAME_2048, INPUTS } from './settings.js';
import { useSwipes } from './swipes.js';
import { type Turn, useTurns } from './use-turns.js';

export function Play2048(props: ViewProps) {
  const play = useGame(GAME_2048, props);
  const turns = useTurns(play);
  const stage = useStage();
  const { fields, game } = play;
  const { turn, botPlays } = turns;
  const { board, score, moves } = game.position;
  const [hintRequest, setHintRequest] = useState<InputOf<'botMove'>>();
  const request = hintRequest?.position === game.position ? hintRequest : undefined;
  const hint = useJob('hint', request);
  const { move: hinted, winsIn } = hint.result ?? {};

  const switchBot = (on: boolean): void => {
    turns.switchBot(on);
    if (on) stage.show();
  };
  const startWith = (settings: Fields): void => {
    play.start(settings);
    stage.enter();
  };
  const actions = {
    undo: turns.undo,
    redo: turns.redo,
    hint(): void {
      setHintRequest(game.lost ? undefined : botRequest(HINT_BOT, game));
      stage.show();
    },
    newGame: () => startWith({ ...fields, ...FRESH }),
    restart: () => startWith(fields),
    save: () => download(`2048-${fields.seed}.in`, makeSession(game.session())),
  };

  const [left, right, up, down] = (['L', 'R', 'U', 'D'] as const).map((key) => () => turns.play(key));
  useKeys(props.active, {
    ...{ arrowleft: left, arrowright: right, arrowup: up, arrowdown: down },
    ...{ a: left, d: right, w: up, s: down },
    z: turns.undo,
    y: turns.redo,
    h: actions.hint,
    b: () => switchBot(!botPlays),
    n: actions.newGame,
  });

  return (
    <>
      <Notice>{play.fault ?? hint.fault}</Notice>
      <div {...stage.props}>
        <Stats figures={{ Score: score, Moves: moves, [game.won ? 'Goal reached' : 'Goal']: fields.goal }} />
        <div class="arena swipable" {...useSwipes(turns.play)}>
          <Field2048 board={board} motion={turn?.instant ? undefined : turn} />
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
                primary={key === hinted}
                label={`Move ${name}`}
                onClick={() => turns.play(key as Key)}
              />
            ))
          )}
        </div>
        <p class="caption" role="status">
          {hint.pending && 'Thinking…'}
          {hinted && `Hint: move ${DIRECTIONS[hinted]}.${winsIn ? ` ${winText(winsIn)}` : ''}`}
        </p>
        <HintRisks request={request} hinted={hinted} />
        <Ending game={game} turns={turns} active={props.active} onNewGame={actions.newGame} />
        <GameNote play={play} />
        <p class="visually-hidden" role="status">
          {turn && !botPlays && describe(turn)}
        </p>
      </div>
      <div class="panel">
        <GameCard
          actions={actions}
          disabled={{ undo: !game.keys, redo: !play.undoneMove, hint: game.lost, restart: !game.keys }}
          labels={{ restart: 'Restart', save: 'Save session' }}
        >
          <Button icon="search" disabled={!game.keys} onClick={() => openReviewOf(game)}>
            Review this game
          </Button>
          <p class="aside">
            Swipe, or press the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>. Equal tiles merge.{' '}
            <kbd>Z</kbd> undoes, <kbd>Y</kbd> redoes, <kbd>H</kbd> hints. This is seed {fields.seed}.
          </p>
        </GameCard>
        <BotCard game={game} turns={turns} active={props.active} setPlaying={switchBot} />
        <Card title="Settings">
          <SettingsForm
            inputs={INPUTS}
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
