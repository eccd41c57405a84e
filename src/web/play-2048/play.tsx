import { useState } from 'preact/hooks';
import { HINT_BOT } from '../../2048/bots/hint.js';
import { parseUndos } from '../../2048/rules/undos.js';
import { type Key, makeSession, type Playthrough } from '../../entries/2048.js';
import { winText } from '../../study/review/report/wording.js';
import type { Fields, ViewProps } from '../browser/address.js';
import { download } from '../browser/download.js';
import { useGame } from '../browser/use-game.js';
import { useKeys } from '../browser/use-keys.js';
import { useStage } from '../browser/use-stage.js';
import { counted } from '../browser/wording.js';
import { DIRECTIONS } from '../fields/tiles.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { Button } from '../parts/button.js';
import { GameCard } from '../parts/game-card.js';
import { EarlierGames, GameNote } from '../parts/kept-games.js';
import { Notice } from '../parts/notice.js';
import { HintRisks } from '../review/hint-risks.js';
import { openReviewOf } from '../review/navigation.js';
import { BotCard, botCanGoOn, botRequest } from './bot.js';
import { Ending } from './ending.js';
import { Game2048 } from './game.js';
import { FRESH, GAME_2048 } from './settings.js';
import { SettingsCard } from './settings-card.js';
import { type Turns, useTurns } from './use-turns.js';

export function Play2048(props: ViewProps) {
  const play = useGame(GAME_2048, props);
  const { fields, game, undoneMove } = play;
  const stage = useStage();
  const [hintRequest, setHintRequest] = useState<InputOf<'botMove'>>();
  const request = hintRequest?.position === game.position ? hintRequest : undefined;
  const hint = useJob('hint', request);
  const { move: hinted, winsIn } = hint.result ?? {};
  const advice = hinted ? `Hint: move ${DIRECTIONS[hinted]}.${winsIn ? ` ${winText(winsIn)}` : ''}` : '';

  // The bot stops when another game is opened, or when the player moves.
  const [botGame, setBotGame] = useState<Fields>();
  const botPlays = botGame === fields && botCanGoOn(game);
  const botTurns = useTurns(game, play.setGame);
  const turns: Turns = {
    ...botTurns,
    play(key) {
      setBotGame(undefined);
      botTurns.play(key);
    },
    undo() {
      setBotGame(undefined);
      botTurns.undo();
    },
  };
  const switchBot = (on: boolean): void => {
    setBotGame(on ? fields : undefined);
    if (!on) return;
    turns.closeWin();
    stage.show();
  };

  const startWith = (settings: Fields): void => {
    play.start(settings);
    stage.enter();
  };
  const actions = {
    undo: turns.undo,
    redo: () => undoneMove && turns.play(undoneMove as Key),
    hint(): void {
      setHintRequest(game.lost ? undefined : botRequest(HINT_BOT, game));
      stage.show();
    },
    newGame: () => startWith({ ...fields, ...FRESH }),
    restart: () => startWith(fields),
    save: () => download(`2048-${fields.seed}.in`, makeSession(game.session())),
  };
  useKeys(props.active, { y: actions.redo, h: actions.hint, b: () => switchBot(!botPlays), n: actions.newGame });

  return (
    <>
      <Notice>{play.fault ?? hint.fault}</Notice>
      <div {...stage.props}>
        <Game2048
          turns={turns}
          active={props.active}
          marked={hinted}
          caption={hint.pending ? 'Thinking…' : advice}
          controls={
            botPlays && (
              <Button icon="pause" onClick={() => switchBot(false)}>
                Stop the bot
              </Button>
            )
          }
        />
        <HintRisks request={request} hinted={hinted} />
        {/* A bot that is stuck but still plays is about to spend an undo. */}
        {!(botPlays && game.lost) && (
          <Ending turns={turns} active={props.active} onNewGame={actions.newGame}>
            <Button onClick={() => openReviewOf(game)}>Review</Button>
          </Ending>
        )}
        <GameNote play={play} />
      </div>
      <div class="panel">
        <GameCard
          actions={actions}
          disabled={{ undo: !turns.canUndo, redo: !undoneMove, hint: game.lost, restart: !game.keys }}
          labels={{ restart: 'Restart', save: 'Save session' }}
        >
          <Button icon="search" disabled={game.position.moves === 0} onClick={() => openReviewOf(game)}>
            Review this game
          </Button>
          <p class="aside">
            Swipe, or press the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>. {rulesText(game)}{' '}
            <kbd>Z</kbd> undoes, <kbd>Y</kbd> redoes, <kbd>H</kbd> hints. This is seed {fields.seed}.
          </p>
        </GameCard>
        <BotCard turns={botTurns} playing={botPlays} active={props.active} setPlaying={switchBot} />
        <SettingsCard fields={fields} onStart={startWith} />
        <EarlierGames play={play} onReopen={stage.enter} />
      </div>
    </>
  );
}

function rulesText({ settings: { merge, walls, undos = 0 } }: Playthrough): string {
  const { count, depth } = parseUndos(undos);
  const sentences = [
    merge === 'fibonacci' ? 'Two tiles merge if their sum is a Fibonacci number.' : 'Equal tiles merge.',
    walls && 'Tiles stop at a wall.',
    count > 0 && `An undo takes back ${counted(depth, 'move')} for good, and new tiles are drawn afresh.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
