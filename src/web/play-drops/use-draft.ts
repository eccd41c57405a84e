import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makeBoard, parseBoard, type State } from '../../entries/drops.js';
import { dropDraft, loadDraft, saveDraft } from './draft.js';
import { checkSide } from './settings.js';

interface Reading {
  text: string;
  /** The last board that could be read. */
  state: State;
  error?: unknown;
}

/** The editor's text and the board in it. It begins as the draft that was left, if there is one. */
export function useDraft(start: State, query: string) {
  const [left] = useState(loadDraft);
  const [reading, setReading] = useState(() => read(left?.text ?? makeBoard(start), start));
  const [replaced, setReplaced] = useState<string[]>([]);
  const unplayed = useRef(left?.text);
  useLayoutEffect(() => {
    const mark = (openAt?: string) => unplayed.current && saveDraft({ text: unplayed.current, openAt });
    mark(query);
    return () => void mark();
  }, []);

  const show = (text: string): void => {
    setReading(read(text, reading.state));
    unplayed.current = text === makeBoard(start) ? undefined : text;
    if (unplayed.current) saveDraft({ text, openAt: query });
    else dropDraft();
  };
  return {
    ...reading,
    isResumed: left !== undefined,
    canUndo: replaced.length > 0,
    /** Undo would now throw away what was typed, so it is left to the text box's own. */
    type(text: string): void {
      setReplaced([]);
      show(text);
    },
    replace(state: State): void {
      setReplaced([...replaced, reading.text]);
      show(makeBoard(state));
    },
    undo(): void {
      setReplaced(replaced.slice(0, -1));
      show(replaced[replaced.length - 1]);
    },
    /** The board has become a game, and is kept as one. */
    drop(): void {
      if (unplayed.current) dropDraft();
      unplayed.current = undefined;
    },
  };
}

function read(text: string, before: State): Reading {
  try {
    const state = parseBoard(text);
    checkSide(state.board.length);
    return { text, state };
  } catch (error) {
    return { text, state: before, error };
  }
}
