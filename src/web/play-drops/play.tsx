import { useLayoutEffect, useState } from 'preact/hooks';
import { type Cell, click, makeCases, outcome, type State } from '../../entries/drops.js';
import type { ViewProps } from '../browser/address.js';
import { download } from '../browser/download.js';
import { openNew } from '../browser/open-game.js';
import { useGame } from '../browser/use-game.js';
import { useKeys } from '../browser/use-keys.js';
import { useStage } from '../browser/use-stage.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { GameCard } from '../parts/game-card.js';
import { EarlierGames, GameNote } from '../parts/kept-games.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Stats } from '../parts/stats.js';
import { useAdvice } from './advice.js';
import { useChain } from './chain.js';
import { loadDraft } from './draft.js';
import { Editor } from './editor.js';
import { Ending } from './ending.js';
import { RulesCard } from './rules-card.js';
import {
  type DropsFields,
  fieldsOfBoard,
  GAME_OF_DROPS,
  INPUTS,
  parseMove,
  roundAfter,
  startRound,
  withRatedLevels,
} from './settings.js';
import { SolverCard } from './solver-card.js';
import { Stepper } from './stepper.js';
import { useLevels } from './use-levels.js';
import { useRatedLevels } from './use-rated-levels.js';
import { captionOf } from './wording.js';

export function PlayDrops(props: ViewProps) {
  const play = useGame(GAME_OF_DROPS, props);
  const { fields, game: round, saved, undoneMove } = play;
  const { level, clicks, state, ticks } = round;
  // The editor closes when another game is opened.
  const [edited, setEdited] = useState(() => (loadDraft()?.openAt === saved.query ? fields : undefined));
  const advice = useAdvice(round);
  const levels = useLevels(saved);
  const rated = useRatedLevels(play);
  const chain = useChain(state, ticks);
  const stage = useStage();
  const editing = edited === fields;
  const isAwaited = round.rated === 'awaited';
  const isOver = outcome(state) !== 'playing';

  const clickOn = (cell: Cell): void => {
    if (isOver) return;
    const after = click(state, cell.row, cell.column);
    if (after.state !== state) play.setGame({ ...round, ...after, clicks: [...clicks, cell], tankBefore: state.tank });
  };
  const startWith = (settings: DropsFields): void => {
    play.start(settings);
    stage.enter();
  };
  const ask = (purpose: 'hint' | 'plan'): void => {
    if (!isOver) advice.ask(round, purpose);
    stage.show();
  };
  const actions = {
    undo: () => clicks.length > 0 && play.setGame(roundAfter(round, clicks.slice(0, -1))),
    redo: () => undoneMove && clickOn(parseMove(undoneMove)),
    hint: () => ask('hint'),
    newGame: () => startWith({ ...levels.fields, seed: rated.takeSeed() }),
    restart(): void {
      play.retry(roundAfter(round, []));
      stage.enter();
    },
    save: () => download(`drops-${state.rules}.in`, makeCases([{ ...round.start, clicks }], state)),
  };
  const goOn = (): void => {
    if (!fields.board) play.setGame(startRound(fields, level + 1, state.tank));
    else if (levels.run) play.reopen(levels.run);
    else actions.newGame();
  };
  const closeEditor = (): void => setEdited(undefined);
  const { undo, redo, hint, newGame } = actions;
  useKeys(props.active, editing ? { escape: closeEditor } : { z: undo, y: redo, h: hint, n: newGame });

  // The editor's buttons vanish when it closes, so the focus moves to the field.
  useLayoutEffect(() => (editing ? () => queueMicrotask(stage.enter) : undefined), [editing]);

  if (editing) {
    const done = (board: State, next: 'play' | 'solve'): void => {
      const started = play.start({ ...fields, ...fieldsOfBoard(board) });
      if (next === 'solve') advice.ask(started, 'plan');
    };
    return <Editor start={isOver ? round.start : state} query={saved.query} onDone={done} onClose={closeEditor} />;
  }

  // The tank shows a chain's bonus only when the chain has ended.
  const tank = chain ? (round.tankBefore as number) - 1 : state.tank;
  return (
    <>
      <Notice>{play.fault}</Notice>
      <div {...stage.props}>
        <Stats
          figures={{ Tank: isAwaited ? '–' : tank, Clicks: clicks.length, Level: fields.board ? 'custom' : level }}
        />
        <div class={chain ? 'arena busy' : 'arena'}>
          <FieldOfDrops
            {...(chain ?? { board: state.board, marked: advice.marked, plan: advice.plan })}
            burst={state.burst}
            // During a chain, a click would land on a field that is not yet shown.
            onCell={(cell) => chain || clickOn(cell)}
          />
        </div>
        <p class="caption held" role="status">
          {!chain && !rated.fault && captionOf(round, advice)}
        </p>
        <Stepper advice={advice} active={props.active} still={!chain} onClick={clickOn} onUndo={undo} />
        {rated.fault && (
          <Banner title={`Level ${level} cannot be made`} text={rated.fault}>
            {rated.retry && (
              <Button primary onClick={rated.retry}>
                Try again
              </Button>
            )}
            <Button primary={!rated.retry} onClick={() => startWith({ ...fields, levels: '' })}>
              Play unrated levels
            </Button>
          </Banner>
        )}
        {isOver && !isAwaited && !chain && (
          <Ending round={round} isOwnBoard={fields.board !== ''} active={props.active} {...actions} goOn={goOn} />
        )}
        {advice.purpose !== 'plan' && <GameNote play={play} />}
      </div>
      <div class="panel">
        <GameCard
          actions={actions}
          disabled={{ undo: !clicks.length, redo: !undoneMove, hint: isOver, restart: !clicks.length, save: isAwaited }}
          labels={{ restart: 'Restart level', save: 'Save case' }}
        >
          <Button icon="edit" onClick={() => setEdited(fields)}>
            Edit board
          </Button>
          <p class="aside">
            Stuck in another app? Paste or draw its board under "Edit board", and have it solved. <kbd>Z</kbd> undoes,{' '}
            <kbd>Y</kbd> redoes, <kbd>H</kbd> hints.
          </p>
        </GameCard>
        <SolverCard advice={advice} disabled={isOver} onSolve={() => ask('plan')} />
        <RulesCard round={round} />
        <Card title="Settings">
          <SettingsForm
            inputs={INPUTS}
            fields={levels.fields}
            check={(given) => openNew(GAME_OF_DROPS, withRatedLevels(given))}
            onSubmit={(given) => startWith(withRatedLevels(given))}
          >
            <Button primary>Start with these</Button>
          </SettingsForm>
        </Card>
        <EarlierGames play={play} onReopen={stage.enter} />
      </div>
    </>
  );
}
