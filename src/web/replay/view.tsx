import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { RuleSet } from '../../entries/drops.js';
import type { ViewProps } from '../address.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { LineFault } from '../parts/line-fault.js';
import { RULE_CHOICES } from '../play-drops/settings.js';
import { counted, grouped } from '../wording.js';
import { CasePlayer } from './case-player.js';
import { exampleCase, exampleSession } from './examples.js';
import { type Game, MOST_BYTES, type Recording, readRecording, textOf } from './recording.js';
import { SessionPlayer } from './session-player.js';

interface Source {
  bytes: Uint8Array;
  text: string;
  /** Of the file, until its text is edited. */
  name?: string;
}

const GAME_CHOICES = { either: 'Detect', session: '2048', cases: 'Ten Drops' };
const GAMES: Record<string, Game | undefined> = { session: '2048', cases: 'drops' };
/** A text box gets slow beyond this. */
const LONGEST_SHOWN_TEXT = 100_000;

export function ReplayView({ active }: ViewProps) {
  const [source, setSource] = useState(typed(''));
  const [game, setGame] = useState('either');
  const [rules, setRules] = useState<RuleSet>('judge');
  const [caseText, setCaseText] = useState('1');
  const [openFault, setOpenFault] = useState<unknown>();
  const picker = useRef<HTMLInputElement>(null);

  const load = (next: Source): void => {
    setSource(next);
    setCaseText('1');
    setOpenFault(undefined);
  };
  const open = async (file?: File): Promise<void> => {
    if (!file) return;
    try {
      // One byte more than the limit is enough for the reader to refuse it.
      const bytes = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
      load({ bytes, text: textOf(bytes), name: file.name });
    } catch {
      setOpenFault(new Error(`could not read "${file.name}"; it may be a folder`));
    }
  };
  useDropsAndPastes(active, open, (text) => load(typed(text)));

  const { recording, error } = useMemo(() => attempt(source, GAMES[game]), [source, game]);
  const fault = openFault ?? error;
  const cases = recording?.game === 'drops' ? recording.cases : [];
  const chosen = cases[Number(caseText) - 1];
  const caseKey = useMemo(() => ({}), [chosen, rules]);
  const tooLongToShow = source.text.length > LONGEST_SHOWN_TEXT;

  return (
    <>
      <div class="stage">
        {fault !== undefined && <LineFault error={fault} text={source.text} />}
        {recording?.game === '2048' && <SessionPlayer key={recording} session={recording.session} active={active} />}
        {chosen && <CasePlayer key={caseKey} recorded={chosen} rules={rules} active={active} />}
        {cases.length > 0 && !chosen && <p class="blank">Name a case from 1 to {grouped(cases.length)}.</p>}
        {!recording && fault === undefined && (
          <div class="blank">
            <h2>Step through a recorded game</h2>
            <p>Drop a file anywhere on this page, or paste its text: a 2048 session, or Ten Drops cases.</p>
            <div class="buttons">
              <Button onClick={() => load(typed(exampleSession()))}>Try a 2048 session</Button>
              <Button onClick={() => load(typed(exampleCase()))}>Try a Ten Drops case</Button>
            </div>
          </div>
        )}
      </div>
      <div class="panel">
        <Card title="Recording">
          <textarea
            aria-label="The recording's text"
            rows={12}
            wrap="off"
            spellcheck={false}
            placeholder={tooLongToShow ? 'Too long to show here' : 'Paste a session or cases here'}
            value={tooLongToShow ? '' : source.text}
            onInput={(event) => load(typed(event.currentTarget.value))}
          />
          {recording && <p class="aside">{summary(recording, source)}</p>}
          <div class="buttons even">
            <Button icon="open" onClick={() => picker.current?.click()}>
              Open a file
            </Button>
            <Button disabled={source.bytes.length === 0} onClick={() => load(typed(''))}>
              Clear
            </Button>
          </div>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              void open(currentTarget.files?.[0]);
              currentTarget.value = ''; // so that the same file can be opened again once it is mended
            }}
          />
          <div class="inputs">
            <LabelledInput label="Game" wide={!cases.length} choices={GAME_CHOICES} value={game} onChange={setGame} />
            {cases.length > 0 && (
              <LabelledInput
                label="Rules"
                choices={RULE_CHOICES}
                value={rules}
                onChange={(name) => setRules(name as RuleSet)}
              />
            )}
            {cases.length > 1 && (
              <LabelledInput
                label={`Case, of ${grouped(cases.length)}`}
                numeric
                wide
                value={caseText}
                onChange={setCaseText}
              />
            )}
          </div>
        </Card>
      </div>
    </>
  );
}

function typed(text: string): Source {
  return { text, bytes: new TextEncoder().encode(text) };
}

function attempt({ bytes, name }: Source, game?: Game): { recording?: Recording; error?: unknown } {
  if (bytes.length === 0 && name === undefined) return {};
  try {
    return { recording: readRecording(bytes, game) };
  } catch (error) {
    return { error };
  }
}

function summary(recording: Recording, { name }: Source): string {
  const holds =
    recording.game === '2048'
      ? `a 2048 session of ${counted(recording.session.moves, 'move')}`
      : counted(recording.cases.length, 'Ten Drops case');
  const { titles } = recording;
  const skipped = titles.length > 0 ? ` Skipped ${counted(titles.length, 'title')}, from line ${titles[0].line}.` : '';
  return `${name ?? 'This text'} holds ${holds}.${skipped}`;
}

/** Takes a file that is dropped anywhere on the page, and text that is pasted outside any input. */
function useDropsAndPastes(active: boolean, onFile: (file?: File) => void, onText: (text: string) => void): void {
  useEffect(() => {
    if (!active) return;
    const listening = new AbortController();
    const carriesFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
    addEventListener('dragover', (event) => carriesFile(event) && event.preventDefault(), listening);
    const drop = (event: DragEvent): void => {
      if (!carriesFile(event)) return;
      event.preventDefault();
      onFile(event.dataTransfer?.files[0]);
    };
    const paste = ({ target, clipboardData }: ClipboardEvent): void => {
      if (clipboardData?.files[0]) onFile(clipboardData.files[0]);
      else if (clipboardData && !(target as Element).matches('input, textarea')) onText(clipboardData.getData('text'));
    };
    addEventListener('drop', drop, listening);
    document.addEventListener('paste', paste, listening);
    return () => listening.abort();
  }, [active]);
}
