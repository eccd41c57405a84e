import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { ViewProps } from '../browser/address.js';
import { grouped } from '../browser/wording.js';
import { MAX_BYTES, type Source, textOfRecording } from '../jobs/recording.js';
import type { Frame } from '../jobs/replay.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LineError } from '../parts/line-error.js';
import { Notice } from '../parts/notice.js';
import { ReviewCard } from '../review/card.js';
import { SliderMarks } from '../review/marks.js';
import { takeHandedGame } from '../review/navigation.js';
import { useReview } from '../review/use-review.js';
import { Choices, GAMES } from './choices.js';
import { OtherRecordings } from './earlier.js';
import { exampleCase, exampleSession } from './examples.js';
import { OpenButton } from './open-button.js';
import { Player } from './player.js';
import { useRecordings } from './recordings.js';
import { TextBox } from './text-box.js';
import { useDropsAndPastes } from './use-drops-and-pastes.js';
import { useReplay } from './use-replay.js';
import { useSelection } from './use-selection.js';

const NOT_KEPT = 'This browser is not keeping the recording, so a reload will lose it.';
/** These choices are reset when another recording is opened. */
const RESET_CHOICES = { caseText: '1', rules: undefined, bonus: undefined, boardColumns: undefined, size: undefined };

export function ReplayView({ active, visit }: ViewProps) {
  const [selection, change] = useSelection();
  const recordings = useRecordings(selection.key, (key) => change({ key }));
  const [openFault, setOpenFault] = useState('');
  const { source } = recordings;
  const text = useMemo(() => (source ? textOfRecording(source.bytes) : ''), [source]);

  const load = (next?: Source): void => {
    recordings.load(next);
    change(RESET_CHOICES);
    setOpenFault('');
    scrollTo(0, 0); // on a phone, the field is far above the buttons that load one
  };
  const edit = (edited: string, isWhole: boolean): void => {
    recordings.edit(typed(edited).bytes, isWhole);
    if (isWhole) change(RESET_CHOICES);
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
    return { bytes: source.bytes, game: GAMES[game], rules, bonus, caseNumber: Number(caseText), boardColumns, size };
  }, [source, selection]);
  const { contents, error, reading, step, goTo, ...replayed } = useReplay(request);
  const frame = replayed.frame && withStartScore(replayed.frame, source?.played?.startScore ?? 0);
  const fault = error !== undefined && <LineError error={error} text={text} />;

  const identity = JSON.stringify([
    source?.key,
    source?.time,
    selection.boardColumns,
    selection.size,
    selection.caseText,
  ]);
  const reviewing = useReview(request, source?.played, identity, goTo);
  useLayoutEffect(() => {
    const game = takeHandedGame();
    if (!game) return;
    load(game);
    change({ game: 'either' });
    reviewing.start({ bytes: game.bytes, caseNumber: 1, settings: game.played });
  }, [visit]);
  const marks = !reading && reviewing.review && <SliderMarks review={reviewing.review} onPick={reviewing.pick} />;

  return (
    <>
      <div class="stage" inert={reading}>
        <Notice>{openFault}</Notice>
        {frame ? <Player frame={frame} active={active && !reading} step={step} marks={marks} onStep={goTo} /> : fault}
        {contents && !frame && contents.cases > 1 && (
          <p class="caption">
            Name {fault ? 'another' : 'a'} case from 1 to {grouped(contents.cases)}.
          </p>
        )}
        {request && !contents && !fault && <p class="blank">Reading…</p>}
        {!request && <Invitation onText={(example) => load(typed(example))} />}
      </div>
      <div class="panel">
        {frame?.game === '2048' && <ReviewCard reviewing={reviewing} position={frame.position} onStep={goTo} />}
        <Card title="Recording">
          <TextBox text={text} error={error} onEdit={edit} />
          {contents && (
            <p class="aside">{reading ? 'Reading…' : `${source?.name ?? 'This text'} holds ${contents.description}`}</p>
          )}
          {!reading &&
            contents?.notes?.map((note) => (
              <p key={note} class="aside">
                {note}
              </p>
            ))}
          <div class="buttons even">
            <OpenButton onFile={open} />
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

function withStartScore(frame: Frame, points: number): Frame {
  if (frame.game !== '2048' || points === 0) return frame;
  const { position, finalScore } = frame;
  return { ...frame, position: { ...position, score: position.score + points }, finalScore: finalScore + points };
}

function typed(text: string): Source {
  return { bytes: new TextEncoder().encode(text) };
}
