import { useState } from 'preact/hooks';
import { type Cell, click, makeCases, outcome, type State } from '../../entries/drops.js';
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
import { counted } from '../wording.js';
import { useChain } from './chain.js';
import { Editor } from './editor.js';
import { FieldOfDrops } from './field.js';
import { fieldsOf, GAME_OF_DROPS, LOOKS, type Round, roundAfter, startRound } from './settings.js';

export function PlayDrops(props: ViewProps) {
  const { fields, game: round, fault, setGame, start } = useGame(GAME_OF_DROPS, props);
  const [edited, setEdited] = useState<Round>();
  const { level, clicks, state, ticks } = round;
  const chain = useChain(state, ticks);
  const editing = edited === round;
  const ending = chain ? 'playing' : outcome(state);

  const play = (cell: Cell): void => {
    if (outcome(state) !== 'playing') return;
    const after = click(state, cell.row, cell.column);
    if (after.state !== state) setGame({ ...round, ...after, clicks: [...clicks, cell], tankBefore: state.tank });
  };
  const undo = (): void => setGame(roundAfter(round, clicks.slice(0, -1)));
  const retry = (): void => setGame(roundAfter(round, []));
  const nextLevel = (): void => setGame(startRound(fields, level + 1, state.tank));
  const usualFields = { ...fields, seed: '', board: '' };
  const newGame = (): void => void start(usualFields);
  const save = (): void => download(`drops-${state.rules}.in`, makeCases([{ ...round.start, clicks }]));
  useKeys(props.active && !editing, { z: undo, n: newGame });

  if (editing) {
    const done = (board: State): void => void start({ ...fields, ...fieldsOf(board) });
    const first = outcome(state) === 'playing' ? state : round.start;
    return <Editor start={first} onDone={done} onCancel={() => setEdited(undefined)} />;
  }

  // A chain's bonus comes when it ends.
  const tank = chain ? (round.tankBefore as number) - 1 : state.tank;
  const spent = `${counted(clicks.length, 'click')}, with ${counted(state.tank, 'drop')} left.`;
  return (
    <>
      <Notice>{fault}</Notice>
      <div class="stage">
        <Stats figures={{ Tank: tank, Clicks: clicks.length, Level: fields.board ? 'custom' : level }} />
        <div class="arena">
          <FieldOfDrops
            scene={chain ?? { board: state.board, bursts: [], drops: [] }}
            burst={state.burst}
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
          {describe(round, chain !== undefined)}
        </p>
      </div>
      <div class="panel">
        <Card title="Game">
          <div class="buttons even">
            <Button icon="undo" shortcut="Z" disabled={clicks.length === 0} onClick={undo}>
              Undo
            </Button>
            <Button icon="fresh" shortcut="N" onClick={newGame}>
              New game
            </Button>
            <Button icon="save" onClick={save}>
              Save case
            </Button>
            <LinkButton />
            <Button icon="edit" onClick={() => setEdited(round)}>
              Edit board
            </Button>
          </div>
          <p class="aside">
            A click spends a drop and grows a blob. At size {state.burst} it bursts, and its drops grow others.{' '}
            {state.rules === 'arcade' && 'Every 3 bursts in a chain earn a drop. '}
            <kbd>Z</kbd> undoes, <kbd>H</kbd> hints.
          </p>
        </Card>
        <Card title="Settings">
          <SettingsForm looks={LOOKS} fields={usualFields} onSubmit={start}>
            <Button primary>Start with these</Button>
          </SettingsForm>
        </Card>
      </div>
    </>
  );
}

function describe({ state, ticks, tankBefore }: Round, running: boolean): string {
  if (running) return '';
  if (tankBefore === undefined) return outcome(state) === 'playing' ? 'Clear the field before the tank runs dry.' : '';
  const bursts = ticks.flatMap((tick) => tick.bursts).length;
  const earned = state.tank - (tankBefore - 1);
  const effect = bursts === 0 ? 'No burst' : counted(bursts, 'burst');
  return `${effect}${earned > 0 ? `, earning ${counted(earned, 'drop')}` : ''}. ${counted(state.tank, 'drop')} in the tank.`;
}
