import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Board, type Cell, makeBoard, parseBoard, type State } from '../../entries/drops.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LineError } from '../parts/line-error.js';
import { Stats } from '../parts/stats.js';
import { checkSide } from './settings.js';

interface EditorProps {
  start: State;
  /** What it throws is shown in the editor. */
  onDone(state: State, next: 'play' | 'solve'): void;
  onCancel(): void;
}

interface Draft {
  text: string;
  /** The last board that could be read. */
  state: State;
  error?: unknown;
}

/** A board as a picture and as text. A change to either shows in the other. */
export function Editor({ start, onDone, onCancel }: EditorProps) {
  const [{ text, state, error }, setDraft] = useState<Draft>({ text: makeBoard(start), state: start });
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => stage.current?.focus(), []);

  const type = (typed: string): void => {
    try {
      const parsed = parseBoard(typed);
      checkSide(parsed.board.length);
      setDraft({ text: typed, state: parsed });
    } catch (error) {
      setDraft({ text: typed, state, error });
    }
  };
  const draw = (board: Board): void => type(makeBoard({ ...state, board }));
  const cycle = ({ row, column }: Cell): void =>
    draw(state.board.with(row, state.board[row].with(column, (state.board[row][column] + 1) % state.burst)));
  const finish = (next: 'play' | 'solve'): void => {
    try {
      onDone(state, next);
    } catch (error) {
      setDraft({ text, state, error });
    }
  };

  return (
    <>
      <div class="stage" ref={stage} tabIndex={-1}>
        <Stats figures={{ Tank: state.tank, 'Burst size': state.burst, Rules: state.rules }} />
        <div class="arena">
          <FieldOfDrops scene={{ board: state.board, bursts: [], drops: [] }} burst={state.burst} onCell={cycle} />
        </div>
        <p class="caption">Each click on a cell steps it to the next size.</p>
      </div>
      <div class="panel">
        <Card title="Edit the board">
          <textarea
            aria-label="The board's text"
            rows={9}
            wrap="off"
            spellcheck={false}
            value={text}
            onInput={(event) => type(event.currentTarget.value)}
          />
          {error !== undefined && <LineError error={error} text={text} />}
          <p class="aside">
            Paste rows of digits, cells from a spreadsheet, or nested lists. The line above them sets the rules, the
            burst size and the tank.
          </p>
          <div class="buttons even">
            <Button primary disabled={error !== undefined} onClick={() => finish('solve')}>
              Solve it
            </Button>
            <Button disabled={error !== undefined} onClick={() => finish('play')}>
              Play it
            </Button>
            <Button onClick={() => draw(state.board.map((row) => row.map(() => 0)))}>Empty it</Button>
            <Button onClick={onCancel}>Cancel</Button>
          </div>
        </Card>
      </div>
    </>
  );
}
