import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { gameName } from '../../study/review/report/wording.js';
import type { ViewProps } from '../browser/address.js';
import { grouped } from '../browser/wording.js';
import { MAX_BYTES, type Source, textOfRecording } from '../jobs/recording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { LineError } from '../parts/line-error.js';
import { Notice } from '../parts/notice.js';
import { OpenButton } from '../parts/open-button.js';
import { ReviewCard } from '../review/card.js';
import { takeHandedGame } from '../review/navigation.js';
import { useReview } from '../review/use-review.js';
import { Choices, GAMES } from './choices.js';
import { OtherRecordings } from './earlier.js';
import { exampleCase, exampleSession } from './examples.js';
import { Player } from './player.js';
import { useRecordings } from './recordings.js';
import { TextBox } from './text-box.js';
import { useDropsAndPastes } from './use-drops-and-pastes.js';
import { useReplay } from './use-replay.js';
import { START, useSelection } from './use-selection.js';

const NOT_KEPT = 'This browser is not keeping the recording, so a reload will lose it.';

export function ReplayView({ active, visit }: ViewProps) {
  const [selection, change] = useSelection();
  const recordings = useRecordings(selection.key, (key) => change({ key }));
  const [openFault, setOpenFault] = useState('');
  const { source } = recordings;
  const text = useMemo(() => (source ? textOfRecording(source.bytes) : ''), [source]);

  const load = (next?: Source): void => {
    recordings.load(next);
    change(START);
    setOpenFault('');
    scrollTo(0, 0); // on a phone, the field is far above the buttons that load one
  };
  const edit = (edited: string, isWhole: boolean): void => {
    recordings.edit(typed(edited).bytes, isWhole);
    if (isWhole) change(START);
    setOpenFault('');
  };
  const open = async (file?: File): Promise<void> => {
    if (!file) return;
    try {
      // One byte more than the limit is enough for the reader to refuse it.
      load({ bytes: new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer()), name: file.name });
    } catch {
      setOpenFault(`Could not read "${file.name}"; it may be a folder.`);
    }
  };
  useDropsAndPastes(active, open, (pasted) => load(typed(pasted)));

  const request = useMemo(() => {
    if (!source || (source.bytes.length === 0 && source.name === undefined)) return undefined;
    const { game, rules, bonus, caseText, boardColumns, size } = selection;
    const { bytes, played } = source;
    return { bytes, played, game: GAMES[game], rules, bonus, caseNumber: Number(caseText), boardColumns, size };
  }, [source, selection]);
  const replay = useReplay(request);
  const { contents, frame, error, reading } = replay;
  const fault = error !== undefined && <LineError error={error} text={text} />;
  const { games = [], notes = [] } = contents ?? {};
  const isOneOfMany = games.length > 1;

  const reviewing = useReview(replay, source);
  useLayoutEffect(() => {
    const game = takeHandedGame();
    if (!game) return;
    load(game);
    reviewing.start();
  }, [visit]);

  return (
    <>
      {notes.length > 0 && (
        <ul class="stack warning log-notes" aria-label="Notes on this recording">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <div class="stage" inert={reading}>
        <Notice>{openFault}</Notice>
        {frame ? <Player frame={frame} active={active && !reading} replay={replay} reviewing={reviewing} /> : fault}
        {contents && !frame && contents.cases > 1 && (
          <p class="caption">
            Name {fault ? 'another' : 'a'} case from 1 to {grouped(contents.cases)}.
          </p>
        )}
        {!frame && isOneOfMany && <p class="caption">Choose another of this file's games under "Show".</p>}
        {request && !contents && !fault && <p class="blank">Reading…</p>}
        {!request && <Invitation onText={(example) => load(typed(example))} />}
      </div>
      <div class="panel">
        {isOneOfMany && (
          <LabelledInput
            label="Show"
            choices={Object.fromEntries(games.map((line, at) => [at + 1, line]))}
            value={selection.caseText}
            onChange={(caseText) => change({ caseText })}
          />
        )}
        {frame?.game === '2048' && (
          <ReviewCard
            reviewing={reviewing}
            name={gameName(source?.name, isOneOfMany ? request?.caseNumber : undefined)}
            position={frame.position}
            step={replay.step}
            onStep={replay.goTo}
          />
        )}
        <Card title="Recording">
          <TextBox text={text} error={error} onEdit={edit} />
          {contents && (
            <p class="aside">{reading ? 'Reading…' : `${source?.name ?? 'This text'} holds ${contents.description}`}</p>
          )}
          <div class="buttons even">
            <OpenButton onFiles={([file]) => open(file)}>Open a file</OpenButton>
            <Button disabled={!request} onClick={() => load()}>
              Clear
            </Button>
          </div>
          <Choices selection={selection} contents={contents} error={error} onChange={change} />
          {frame && fault}
          <Notice>{!recordings.isKept && NOT_KEPT}</Notice>
        </Card>
        <OtherRecordings recordings={recordings.others} onOpen={load} />
      </div>
    </>
  );
}

function Invitation({ onText }: { onText(example: string): void }) {
  return (
    <div class="blank">
      <h2>Step through a recorded game</h2>
      <p>
        Drop a file anywhere on this page, or paste its text: a 2048 session, a log of one game or many, a game from
        2048verse or the andstatus app, or Ten Drops cases.
      </p>
      <div class="buttons">
        <Button onClick={() => onText(exampleSession())}>Try a 2048 session</Button>
        <Button onClick={() => onText(exampleCase())}>Try a Ten Drops case</Button>
      </div>
    </div>
  );
}

function typed(text: string): Source {
  return { bytes: new TextEncoder().encode(text) };
}
