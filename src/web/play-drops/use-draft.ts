import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Settings } from '../../drops/settings.js';
import { InputError, makeBoard, parseBoard, type State } from '../../entries/drops.js';
import { type Draft, dropDraft, loadDraft, saveDraft } from './draft.js';
import { checkSide, INPUTS } from './settings.js';

interface Reading {
  text: string;
  /** The last board that could be read. */
  state: State;
  error?: unknown;
  /** What was typed in the inputs while the text had an error. It answers a line that is questioned. */
  given?: Settings;
}

/** Where Undo and Redo lead, the nearest first. */
interface Steps {
  undo: Reading[];
  redo: Reading[];
  /** A run of typing is one step. */
  isTyping?: boolean;
}

const LABELS: Record<string, string> = {
  tank: INPUTS.tank.label,
  bonus: INPUTS.bonus.label,
  'clear-bonus': INPUTS['clear-bonus'].label,
};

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
  const step = (next: Reading): void => show(next, { undo: [reading, ...undo], redo: [] });
  const replace = (state: State): void => step(read(makeBoard(state), state));
  return {
    ...reading,
    isKept,
    isResumed: left !== undefined,
    canUndo: undo.length > 0,
    canRedo: redo.length > 0,
    type: (text: string) =>
      show(read(text, reading.state), { undo: isTyping ? undo : [reading, ...undo], redo: [], isTyping: true }),
    replace,
    /** A text that still has an error stays as it is. */
    set(setting: Settings): void {
      const state = { ...reading.state, ...setting };
      const next = reading.error ? read(reading.text, state, state, { ...reading.given, ...setting }) : { state };
      if ('error' in next) step(next);
      else replace(next.state);
    },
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
function read(text: string, before: State, defaults: Draft['settings'] = before, given?: Settings): Reading {
  try {
    const state = parseBoard(text, { ...given, defaults });
    checkSide(state.board.length);
    return { text, state };
  } catch (error) {
    return { text, state: before, error: error instanceof InputError ? withoutCommands(error) : error, given };
  }
}

/** The library's advice is for the command, so this names the editor's inputs instead. */
function withoutCommands({ message, line }: InputError): InputError {
  const advise = (_: string, flag: string): string => (flag in LABELS ? `, or fill in "${LABELS[flag]}"` : '');
  const reworded = message
    .replace(/, or give --([\w-]+)$/, advise)
    .replace(/for "tilelab drops replay"(.*), or pipe .*/, 'for Replay$1');
  return new InputError(reworded, line);
}
