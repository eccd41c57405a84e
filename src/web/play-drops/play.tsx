import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Cell, click, makeCases, type Objective, outcome, type State } from '../../entries/drops.js';
import type { ViewProps } from '../browser/address.js';
import { download } from '../browser/download.js';
import { useGame } from '../browser/use-game.js';
import { useKeys } from '../browser/use-keys.js';
import { counted } from '../browser/wording.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LinkButton } from '../parts/link-button.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Stats } from '../parts/stats.js';
import { type Advice, useAdvice } from './advice.js';
import { useChain } from './chain.js';
import { Editor } from './editor.js';
import { type DropsFields, fieldsOf, GAME_OF_DROPS, LOOKS, type Round, roundAfter, startRound } from './settings.js';
import { SolverCard, verdict } from './solver-card.js';

/** How long the solver points at a cell before it clicks. */
const POINTING_MS = 600;

export function PlayDrops(props: ViewProps) {
  const { fields, game: round, fault, setGame, start } = useGame(GAME_OF_DROPS, props);
  const [edited, setEdited] = useState<Round>();
  const [objective, setObjective] = useState<Objective>('clicks');
  const advice = useAdvice(round);
  const stage = useRef<HTMLDivElement>(null);
  const { level, clicks, state, ticks } = round;
  const chain = useChain(state, ticks);
  const editing = edited === round;
  const over = outcome(state) !== 'playing';
  const ending = chain ? 'playing' : outcome(state);
  const marked = chain ? undefined : advice.marked;

  const play = (cell: Cell): void => {
    if (over) return;
    const after = click(state, cell.row, cell.column);
    if (after.state !== state) setGame({ ...round, ...after, clicks: [...clicks, cell], tankBefore: state.tank });
  };
  const goBackTo = (earlier: Cell[]): void => {
    advice.stop();
    setGame(roundAfter(round, earlier));
  };
  const undo = (): void => goBackTo(clicks.slice(0, -1));
  const retry = (): void => goBackTo([]);
  const hint = (): void => (over ? undefined : advice.ask(round, 'hint', objective));
  const nextLevel = (): void => setGame(startRound(fields, level + 1, state.tank));
  const usualFields = { ...fields, seed: '', board: '' };
  const startWith = (settings: DropsFields): void => {
    start(settings);
    stage.current?.focus();
  };
  const newGame = (): void => startWith(usualFields);
  const watch = (): void => {
    advice.ask(round, 'watch', objective);
    stage.current?.scrollIntoView({ block: 'nearest' }); // on a phone, the button is far below the field
  };
  const save = (): void =>
    download(`drops-${state.rules}.in`, makeCases([{ ...round.start, clicks }], { rules: state.rules }));
  useKeys(props.active && !editing, { z: undo, h: hint, n: newGame });

  const solverClicks = advice.purpose === 'watch' && marked !== undefined && props.active && !editing;
  useLayoutEffect(() => {
    if (!solverClicks) return;
    const timer = setTimeout(() => play(marked), POINTING_MS);
    return () => clearTimeout(timer);
  }, [solverClicks, round]);

  // The editor's buttons vanish with it, and the focus would be lost.
  useLayoutEffect(() => (editing ? () => queueMicrotask(() => stage.current?.focus()) : undefined), [editing]);

  if (editing) {
    const done = (board: State, next: 'play' | 'solve'): void => {
      const started = start({ ...fields, ...fieldsOf(board) });
      if (next === 'solve') advice.ask(started, 'watch', objective);
    };
    const first = over ? round.start : state;
    return <Editor start={first} onDone={done} onCancel={() => setEdited(undefined)} />;
  }

  // A chain's bonus comes when it ends.
  const tank = chain ? (round.tankBefore as number) - 1 : state.tank;
  const spent = `${counted(clicks.length, 'click')}, with ${counted(state.tank, 'drop')} left.`;
  return (
    <>
      <Notice>{fault}</Notice>
      <div class="stage" ref={stage} tabIndex={-1}>
        <Stats figures={{ Tank: tank, Clicks: clicks.length, Level: fields.board ? 'custom' : level }} />
        <div class="arena">
          <FieldOfDrops
            scene={chain ?? { board: state.board, bursts: [], drops: [] }}
            burst={state.burst}
            marked={marked}
            onCell={play}
          />
          {ending === 'cleared' && (
            <Banner title={fields.board ? 'Cleared' : `Level ${level} cleared`} text={spent}>
              <Button onClick={retry}>Try it again</Button>
              <Button primary onClick={fields.board ? newGame : nextLevel}>
                {fields.board ? 'Play the levels' : 'Next level'}
              </Button>
            </Banner>
          )}
          {ending === 'dry' && (
            <Banner
              title="The tank is empty"
              text={`${counted(state.board.flat().filter(Boolean).length, 'blob')} left.`}
            >
              <Button onClick={undo}>Take it back</Button>
              <Button primary onClick={retry}>
                Try it again
              </Button>
            </Banner>
          )}
        </div>
        <p class="caption" role="status">
          {!chain && (advice.purpose === 'hint' ? describeHint(advice) : describe(round))}
        </p>
      </div>
      <div class="panel">
        <Card title="Game">
          <div class="buttons even">
            <Button icon="undo" shortcut="Z" disabled={clicks.length === 0} onClick={undo}>
              Undo
            </Button>
            <Button icon="hint" shortcut="H" disabled={over} onClick={hint}>
              Hint
            </Button>
            <Button icon="fresh" shortcut="N" onClick={newGame}>
              New game
            </Button>
            <Button icon="edit" onClick={() => setEdited(round)}>
              Edit board
            </Button>
            <Button icon="save" onClick={save}>
              Save case
            </Button>
            <LinkButton />
          </div>
          <p class="aside">
            A click spends a drop and grows a blob. At size {state.burst} it bursts, and its drops grow others.{' '}
            {state.rules === 'arcade' && 'Every 3 bursts in a chain earn a drop. '}
            <kbd>Z</kbd> undoes, <kbd>H</kbd> hints.
          </p>
        </Card>
        <SolverCard advice={advice} objective={objective} disabled={over} setObjective={setObjective} onSolve={watch} />
        <Card title="Settings">
          <SettingsForm looks={LOOKS} fields={usualFields} onSubmit={startWith}>
            <Button primary>Start with these</Button>
          </SettingsForm>
        </Card>
      </div>
    </>
  );
}

function describeHint({ marked, solution, pending }: Advice): string {
  if (marked) return `Hint: click row ${marked.row + 1}, column ${marked.column + 1}.`;
  return solution ? verdict(solution) : pending ? 'Thinking…' : '';
}

function describe({ state, ticks, tankBefore }: Round): string {
  if (tankBefore === undefined) return outcome(state) === 'playing' ? 'Clear the field before the tank runs dry.' : '';
  const bursts = ticks.flatMap((tick) => tick.bursts).length;
  const earned = state.tank - (tankBefore - 1);
  const effect = bursts === 0 ? 'No burst' : counted(bursts, 'burst');
  return `${effect}${earned > 0 ? `, earning ${counted(earned, 'drop')}` : ''}. ${counted(state.tank, 'drop')} in the tank.`;
}
