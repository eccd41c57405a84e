import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { textOf } from '../../core/text/encoding.js';
import type { RuleSet } from '../../entries/drops.js';
import type { ViewProps } from '../browser/address.js';
import { grouped } from '../browser/wording.js';
import { type Game, MAX_BYTES } from '../jobs/recording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { LineError } from '../parts/line-error.js';
import { RULE_CHOICES } from '../play-drops/settings.js';
import { exampleCase, exampleSession } from './examples.js';
import { Player } from './player.js';
import { useReplay } from './use-replay.js';

interface Source {
  bytes: Uint8Array;
  text: string;
  /** Of the file, until its text is edited. */
  name?: string;
}

const GAME_CHOICES = { either: 'Detect', session: '2048', cases: 'Ten Drops' };
const GAMES: Record<string, Game | undefined> = { session: '2048', cases: 'drops' };
/** A text box gets slow beyond this. */
const MAX_SHOWN_LENGTH = 100_000;

export function ReplayView({ active }: ViewProps) {
  const [source, setSource] = useState(typed(''));
  const [game, setGame] = useState('either');
  const [rules, setRules] = useState<RuleSet>('judge');
  const [caseText, setCaseText] = useState('1');
  const [openError, setOpenError] = useState<unknown>();
  const picker = useRef<HTMLInputElement>(null);

  const load = (next: Source): void => {
    setSource(next);
    setCaseText('1');
    setOpenError(undefined);
  };
  const open = async (file?: File): Promise<void> => {
    if (!file) return;
    try {
      // One byte more than the limit is enough for the reader to refuse it.
      const bytes = new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer());
      load({ bytes, text: textOf(bytes), name: file.name });
    } catch {
      setOpenError(new Error(`could not read "${file.name}"; it may be a folder`));
    }
  };
  useDropsAndPastes(active, open, (text) => load(typed(text)));

  const blank = source.bytes.length === 0 && source.name === undefined;
  const choice = useMemo(
    () => (blank ? undefined : { bytes: source.bytes, game: GAMES[game], rules, caseNumber: Number(caseText) }),
    [source, game, rules, caseText],
  );
  const { contents, frame, error: readError, reading, step, goTo } = useReplay(choice);
  const error = openError ?? readError;
  const cases = contents?.cases ?? 0;
  const tooLongToShow = source.text.length > MAX_SHOWN_LENGTH;

  return (
    <>
      <div class="stage" inert={reading}>
        {error !== undefined && <LineError error={error} text={source.text} />}
        {frame && <Player frame={frame} active={active && !reading} step={step} onStep={goTo} />}
        {contents && !frame && <p class="blank">Name a case from 1 to {grouped(cases)}.</p>}
        {!blank && !contents && error === undefined && <p class="blank">Reading…</p>}
        {blank && error === undefined && (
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
          {contents && (
            <p class="aside">{reading ? 'Reading…' : `${source.name ?? 'This text'} holds ${contents.description}`}</p>
          )}
          <div class="buttons even">
            <Button icon="open" onClick={() => picker.current?.click()}>
              Open a file
            </Button>
            <Button disabled={blank} onClick={() => load(typed(''))}>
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
            <LabelledInput label="Game" wide={cases === 0} choices={GAME_CHOICES} value={game} onChange={setGame} />
            {cases > 0 && (
              <LabelledInput
                label="Rules"
                choices={RULE_CHOICES}
                value={rules}
                onChange={(name) => setRules(name as RuleSet)}
              />
            )}
            {cases > 1 && (
              <LabelledInput
                label={`Case, of ${grouped(cases)}`}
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

/** Takes a file that is dropped anywhere, and text that is pasted outside the inputs or is too long for them. */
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
    const paste = (event: ClipboardEvent): void => {
      const file = event.clipboardData?.files[0];
      const text = event.clipboardData?.getData('text') ?? '';
      const inInput = (event.target as Element).matches('input[type=text], textarea');
      if (!file && (text === '' || (inInput && text.length <= MAX_SHOWN_LENGTH))) return;
      event.preventDefault();
      if (file) onFile(file);
      else onText(text);
    };
    addEventListener('drop', drop, listening);
    document.addEventListener('paste', paste, listening);
    return () => listening.abort();
  }, [active]);
}
