import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { InputError } from '../../entries/2048.js';
import { grouped } from '../browser/wording.js';

interface TextBoxProps {
  text: string;
  /** The error's line is marked, and scrolled into view unless the user is typing. */
  error?: unknown;
  /** `isWhole` says that all of the text was selected and replaced. */
  onEdit(text: string, isWhole: boolean): void;
}

/** A text box gets slow beyond this. */
export const MAX_EDITED_LENGTH = 100_000;
/** A longer text is cut to this many lines on either side of the faulty one. */
const LINES_AROUND = 100;

export function TextBox({ text, error, onEdit }: TextBoxProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  const latestEdit = useRef({ text: '', isWhole: false, isKey: false });
  const faultyLine = error instanceof InputError ? error.line : undefined;
  const isTooLong = text.length > MAX_EDITED_LENGTH;
  const first = isTooLong ? Math.max(1, (faultyLine ?? 1) - LINES_AROUND) : 1;
  const shown = useMemo(() => {
    const lines = text.split(/\r\n?|\n/, isTooLong ? first + 2 * LINES_AROUND : undefined).slice(first - 1);
    return (isTooLong ? lines.map((line) => line.slice(0, MAX_EDITED_LENGTH / LINES_AROUND)) : lines).join('\n');
  }, [text, first]);
  const linesAbove = faultyLine && faultyLine - first;

  useLayoutEffect(() => {
    const isTyped = latestEdit.current.isKey && latestEdit.current.text === text;
    if (box.current && linesAbove !== undefined && !isTyped) goToLine(box.current, linesAbove);
  }, [error]);

  return (
    <>
      <textarea
        ref={box}
        class={faultyLine ? 'faulty' : undefined}
        style={{ '--lines-above': linesAbove }}
        aria-label="The recording's text"
        rows={12}
        wrap="off"
        spellcheck={false}
        placeholder="Paste a recorded game here"
        readOnly={isTooLong}
        value={shown}
        onBeforeInput={({ currentTarget: { selectionStart, selectionEnd } }) => {
          latestEdit.current.isWhole = shown !== '' && selectionEnd - selectionStart === shown.length;
        }}
        onInput={({ currentTarget: { value } }) => {
          if (value === shown) return;
          const { isWhole } = latestEdit.current;
          latestEdit.current = { text: value, isWhole: false, isKey: Math.abs(value.length - shown.length) <= 1 };
          onEdit(value, isWhole);
        }}
      />
      {isTooLong && <p class="aside">Too long to edit here. The box shows a part, from line {grouped(first)}.</p>}
    </>
  );
}

function goToLine(box: HTMLTextAreaElement, linesAbove: number): void {
  const start = box.value.split('\n', linesAbove).reduce((sum, line) => sum + line.length + 1, 0);
  box.setSelectionRange(start, start);
  box.scrollTo(0, (linesAbove + 1) * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
}
