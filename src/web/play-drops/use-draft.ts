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

/** The texts that Undo and Redo lead to, the nearest first. */
interface Steps {
  undo: string[];
  redo: string[];
  /** A run of typing is one step. */
  isTyping?: boolean;
}

/** The editor's text and the board in it. It begins as the draft that was left, if there is one. */
export function useDraft(start: State, query: string) {
  const [left] = useState(loadDraft);
  const [reading, setReading] = useState(() => read(left?.text ?? makeBoard(start), start));
  const [steps, setSteps] = useState<Steps>({ undo: [], redo: [] });
  const [isKept, setIsKept] = useState(true);
  const unplayed = useRef(left?.text);
  useLayoutEffect(() => {
    const mark = (openAt?: string) => !unplayed.current || saveDraft({ text: unplayed.current, openAt });
    setIsKept(mark(query));
    return () => void mark();
  }, []);

  const show = (text: string, next: Steps): void => {
    setReading(read(text, reading.state));
    setSteps(next);
    unplayed.current = text === makeBoard(start) ? undefined : text;
    if (!unplayed.current) dropDraft();
    setIsKept(!unplayed.current || saveDraft({ text, openAt: query }));
  };
  const { undo, redo, isTyping } = steps;
  return {
    ...reading,
    isKept,
    isResumed: left !== undefined,
    canUndo: undo.length > 0,
    canRedo: redo.length > 0,
    type: (text: string) => show(text, { undo: isTyping ? undo : [reading.text, ...undo], redo: [], isTyping: true }),
    replace: (state: State) => show(makeBoard(state), { undo: [reading.text, ...undo], redo: [] }),
    undo: () => show(undo[0], { undo: undo.slice(1), redo: [reading.text, ...redo] }),
    redo: () => show(redo[0], { undo: [reading.text, ...undo], redo: redo.slice(1) }),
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
