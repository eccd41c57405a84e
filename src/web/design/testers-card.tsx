import type { PlayerFit } from '../../entries/2048.js';
import { capitalised } from '../../study/design/report/phrases.js';
import { checkSections, fitFigures, peopleTable } from '../../study/fit/report/wording.js';
import { download } from '../browser/download.js';
import { counted } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { DataTable } from '../parts/data-table.js';
import { Notice } from '../parts/notice.js';
import { OpenButton } from '../parts/open-button.js';
import type { Testers } from './use-testers.js';

/** More checks than this are folded away, unless they miss. */
const ALWAYS_SHOWN = 3;

/** Takes the games of playtests, and shows the audience that is fitted to them. */
export function TestersCard({ testers, onSearch }: { testers: Testers; onSearch(audience: string): void }) {
  const { files, audience, job } = testers;
  return (
    <Card title="Your testers">
      <p class="aside">
        Real people narrow a wide forecast. Send them the link under "Playtest this", and open their files here, or logs
        from your own game. An audience is fitted to all the files together, in this browser.
      </p>
      {files.length > 0 && (
        <ul class="opened-files" aria-label="Opened files">
          {files.map((file, at) => (
            <li key={at}>
              <bdi>{file.name}</bdi>
              <Button icon="remove" label={`Remove ${file.name}`} onClick={() => testers.remove(file)} />
            </li>
          ))}
        </ul>
      )}
      <div class="buttons">
        <OpenButton multiple onFiles={testers.open}>
          {files.length > 0 ? 'Add files' : 'Open playtest files'}
        </OpenButton>
        {files.length > 1 && <Button onClick={testers.clear}>Remove all</Button>}
      </div>
      <Notice>{testers.fault}</Notice>
      {job.pending && (
        <>
          <progress aria-label="Progress of the fit" value={job.progress?.share ?? 0} />
          <p class="aside">{job.progress ? `Finding the ${job.progress.stage}…` : 'Reading the games…'}</p>
        </>
      )}
      {audience?.fit && <Findings fit={audience.fit} />}
      {audience && !audience.fit && <p>The audience {audience.key} was opened from its file, and not fitted here.</p>}
      {audience && (
        <div class="buttons">
          <Button primary icon="search" onClick={() => onSearch(audience.key)}>
            Search again for this audience
          </Button>
          <Button icon="save" onClick={() => download(audience.key, audience.playerFile)}>
            Save the audience
          </Button>
        </div>
      )}
    </Card>
  );
}

function Findings({ fit }: { fit: PlayerFit }) {
  const { games, 'classic score': score, pace } = fitFigures(fit);
  const people = peopleTable(fit);
  const sections = checkSections(fit);
  const missed = sections.filter(({ holds }) => !holds).length;
  return (
    <>
      <ul class="bullets">
        {Object.entries({ games, 'classic score': score, pace }).map(([name, text]) => (
          <li key={name}>
            <strong>{capitalised(name)}:</strong> {text}
          </li>
        ))}
      </ul>
      {people && <DataTable name="The testers" table={people} />}
      <h3>The check</h3>
      <p class="aside">
        This sets the games beside those of the audience that was fitted to them. Only fresh games can test it fully.
        {missed > 0 && ` It misses under ${counted(missed, 'set')} of rules.`}
      </p>
      {sections.map(({ heading, table, verdict, holds }) => (
        <details key={heading} open={!holds || sections.length <= ALWAYS_SHOWN}>
          <summary>{heading}</summary>
          {table && <DataTable name={heading} table={table} />}
          <p class={holds ? 'aside' : 'warning'}>{verdict}</p>
        </details>
      ))}
      {fit.notes.map((note) => (
        <p key={note} class="warning">
          Note: {note}.
        </p>
      ))}
    </>
  );
}
