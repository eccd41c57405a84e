import { useLayoutEffect, useState } from 'preact/hooks';
import type { Board, Cell, State } from '../../entries/drops.js';
import { useStage } from '../browser/use-stage.js';
import { faultOf } from '../browser/wording.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { LineError } from '../parts/line-error.js';
import { Notice } from '../parts/notice.js';
import { Stats } from '../parts/stats.js';
import { useDraft } from './use-draft.js';
import { useTypedSettings } from './use-typed-settings.js';

interface EditorProps {
  /** The board in play, and the query of its game. */
  start: State;
  query: string;
  /** The editor shows any error that this throws. */
  onDone(state: State, next: 'play' | 'solve'): void;
  onClose(): void;
}

const NOT_KEPT = 'This browser is not keeping the draft, so a reload will lose it.';

/** A board as a picture and as text. A change to either shows in the other. */
export function Editor({ start, query, onDone, onClose }: EditorProps) {
  const draft = useDraft(start, query);
  const { text, state, error } = draft;
  const typed = useTypedSettings(state, text, draft.set);
  const [refusal, setRefusal] = useState('');
  const stage = useStage();
  useLayoutEffect(stage.enter, []);
  useLayoutEffect(() => setRefusal(''), [text]);

  // While the text has an error, the picture shows an earlier board, and a click on it would overwrite the text.
  const isUnread = error !== undefined;
  const isWrong = isUnread || typed.fault !== undefined;
  const draw = (board: Board): void => draft.replace({ ...state, board });
  const cycle = ({ row, column }: Cell): void => {
    if (isUnread) return;
    draw(state.board.with(row, state.board[row].with(column, (state.board[row][column] + 1) % state.burst)));
  };
  const finish = (next: 'play' | 'solve'): void => {
    const fault = faultOf(() => onDone(state, next));
    if (fault) setRefusal(fault);
    else draft.drop();
  };

  return (
    <>
      <div {...stage.props}>
        <Stats figures={{ Tank: state.tank, 'Burst size': state.burst, Rules: state.rules }} />
        <div class={isUnread ? 'arena stale' : 'arena'}>
          <FieldOfDrops board={state.board} burst={state.burst} onCell={cycle} />
        </div>
        <p class="caption" role="status">
          {isUnread ? 'Mend the text to draw here again.' : 'Each click on a cell steps it to the next size.'}
        </p>
      </div>
      <div class="panel">
        <Card title="Edit the board">
          {draft.isResumed && (
            <>
              <p class="aside">The editor has kept the draft that you left.</p>
              <Button onClick={() => draft.replace(start)}>Use the board in play</Button>
            </>
          )}
          <textarea
            aria-label="The board's text"
            aria-invalid={isUnread}
            rows={9}
            wrap="off"
            spellcheck={false}
            value={text}
            onInput={(event) => draft.type(event.currentTarget.value)}
          />
          {isUnread && <LineError error={error} text={text} />}
          <Notice>{!draft.isKept && NOT_KEPT}</Notice>
          <p class="aside">
            Paste rows of digits, cells from a spreadsheet, or nested lists. The settings stay as they are, unless a
            line such as <kbd>tank 3</kbd> states them.
          </p>
          <div class="inputs">
            <LabelledInput {...typed.input('tank')} wide />
            {state.rules === 'arcade' && <LabelledInput {...typed.input('bonus')} />}
            {state.rules === 'arcade' && <LabelledInput {...typed.input('clearBonus')} />}
          </div>
          <Notice>{typed.fault ?? refusal}</Notice>
          <div class="buttons even">
            <Button primary disabled={isWrong} onClick={() => finish('solve')}>
              Solve it
            </Button>
            <Button disabled={isWrong} onClick={() => finish('play')}>
              Play it
            </Button>
          </div>
          <div class="buttons even">
            <Button icon="undo" disabled={!draft.canUndo} onClick={draft.undo}>
              Undo
            </Button>
            <Button icon="redo" disabled={!draft.canRedo} onClick={draft.redo}>
              Redo
            </Button>
            <Button onClick={() => draw(state.board.map((row) => row.map(() => 0)))}>Empty it</Button>
            <Button shortcut="Escape" onClick={onClose}>
              Cancel
            </Button>
          </div>
        </Card>
      </div>
    </>
  );
}
