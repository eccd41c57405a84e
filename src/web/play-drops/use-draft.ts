import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makeBoard, parseBoard, type State } from '../../entries/drops.js';
import { type Draft, dropDraft, loadDraft, saveDraft } from './draft.js';
import { checkSide } from './settings.js';

interface Reading {
  text: string;
  /** The last board that could be read. */
  state: State;
  error?: unknown;
}

/** Where Undo and Redo lead, the nearest first. */
interface Steps {
  undo: Reading[];
  redo: Reading[];
  /** A run of typing is one step. */
  isTyping?: boolean;
}

/** The editor's text and the board in it. It begins as the draft that was left, if there is one. */
export function useDraft(start: State, query: string) {
  const [left] = useState(loadDraft);
  const [reading, setReading] = useState(() => read(left?.text ?? makeBoard(start), start, left?.settings));
  const [steps, setSteps] = useState<Steps>({ undo: [], redo: [] });
  const [isKept, setIsKept] = useState(true);
  const unplayed = useRef<Draft | undefined>(left);
  useLayoutEffect(() => {
    const mark = (openAt?: string) => !unplayed.current || saveDraft({ ...unplayed.current, openAt });
    setIsKept(mark(query));
    return () => void mark();
  }, []);

  const show = (shown: Reading, next: Steps): void => {
    const { board: _, ...settings } = shown.state;
    setReading(shown);
    setSteps(next);
    unplayed.current = !shown.text || shown.text === makeBoard(start) ? undefined : { text: shown.text, settings };
    if (!unplayed.current) dropDraft();
    setIsKept(!unplayed.current || saveDraft({ ...unplayed.current, openAt: query }));
  };
  const { undo, redo, isTyping } = steps;
  return {
    ...reading,
    isKept,
    isResumed: left !== undefined,
    canUndo: undo.length > 0,
    canRedo: redo.length > 0,
    type: (text: string) =>
      show(read(text, reading.state), { undo: isTyping ? undo : [reading, ...undo], redo: [], isTyping: true }),
    replace: (state: State) => show(read(makeBoard(state), state), { undo: [reading, ...undo], redo: [] }),
    undo: () => show(undo[0], { undo: undo.slice(1), redo: [reading, ...redo] }),
    redo: () => show(redo[0], { undo: [reading, ...undo], redo: redo.slice(1) }),
    /** Discards the draft, once its board has been saved as a game. */
    drop(): void {
      if (unplayed.current) dropDraft();
      unplayed.current = undefined;
    },
  };
}

/** A text changes only the settings that it states. */
function read(text: string, before: State, defaults: Draft['settings'] = before): Reading {
  try {
    const state = parseBoard(text, { defaults });
    checkSide(state.board.length);
    return { text, state };
  } catch (error) {
    return { text, state: before, error };
  }
}
