import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { DesignProgress, DesignSettings } from '../../entries/2048.js';
import { recommendation } from '../../study/report/design/wording.js';
import { completed, type Fields, type ViewProps } from '../browser/address.js';
import { causeOf, counted } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { useAnswer } from '../parts/use-answer.js';
import { OtherSearches } from './earlier.js';
import { DesignForm } from './form.js';
import { isUnderWay } from './played.js';
import { Result } from './result.js';
import { DEFAULTS, makeDesignQuery, parseDesignQuery, settingsOf } from './settings.js';
import { useSearch } from './use-search.js';

const STAGES: Record<DesignProgress['stage'], string> = {
  searching: 'Trying out rules',
  confirming: 'Checking the best on fresh games, and with other styles of play',
};

/** All that it shows follows from the address, so Back, a reload and a copied link agree with it. */
export function DesignView({ query, setQuery }: ViewProps) {
  const { results, running, fault, start, stop } = useSearch();
  const address = useMemo(() => readAddress(query), [query]);
  const own = address.settings && makeDesignQuery(address.fields);
  const resultFor = (wanted?: string) => results.find((result) => result.query === wanted)?.design;
  const shown = resultFor(own);
  const isRunning = running !== undefined && running.query === own;
  const answer = useAnswer(isRunning, own);

  // An address with settings is a search that somebody shared, or that a reload cut off, so it starts at once.
  useLayoutEffect(() => {
    const { settings } = address;
    if (!own || !settings) return;
    if (own !== query) return setQuery(own, 'same');
    if (isRunning) return;
    if (!shown) start(own, settings);
    else if (shown.partial) void isUnderWay(own).then((wasCutOff) => wasCutOff && start(own, settings));
  }, [query]);

  const submit = (given: Fields): void => {
    const fields = completed(given, DEFAULTS);
    const settings = settingsOf(fields);
    const next = makeDesignQuery(fields);
    if (running?.query !== next && resultFor(next)?.partial !== false) start(next, settings);
    setQuery(next, 'new');
    answer.reveal();
  };

  return (
    <>
      <Notice>{address.fault}</Notice>
      <Card title="Design a 2048 game for your players">
        <p class="aside">
          Say what you want, and simulated people try out field sizes, goals and new tiles, here in your browser. Or{' '}
          <a href="#/study">compare field sizes</a> yourself, with bots.
        </p>
        <DesignForm fields={address.fields} onSubmit={submit} />
      </Card>
      <div class="answer" ref={answer.ref} tabIndex={-1}>
        {isRunning && (
          <Card title="Searching">
            <progress aria-label="Progress" value={running.progress?.share ?? 0} />
            <div class="beside">
              <p class="aside">{describe(running.progress)} Stop keeps the best so far.</p>
              <Button icon="stop" onClick={stop}>
                Stop
              </Button>
            </div>
          </Card>
        )}
        <Notice>{fault?.query === own && fault?.text}</Notice>
        {shown && <Result design={shown} />}
      </div>
      <OtherSearches results={results.filter((result) => result.query !== own)} />
      <p class="unseen" role="status">
        {isRunning ? 'The search is running.' : shown && recommendation(shown)}
      </p>
    </>
  );
}

/** Without settings if the address names no search. */
function readAddress(query: string): { fields: Fields; settings?: DesignSettings; fault?: string } {
  if (query === '') return { fields: DEFAULTS };
  try {
    const fields = parseDesignQuery(query);
    return { fields, settings: settingsOf(fields) };
  } catch (error) {
    return { fields: DEFAULTS, fault: `This address cannot be used: ${causeOf(error)}.` };
  }
}

function describe(progress?: DesignProgress): string {
  return progress ? `${STAGES[progress.stage]}: ${counted(progress.games, 'game')} played.` : 'Starting…';
}
