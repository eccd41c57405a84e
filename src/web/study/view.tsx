import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Study, StudyProgress } from '../../entries/2048.js';
import { completed, type Fields, makeQuery, parseQuery, type ViewProps } from '../browser/address.js';
import { causeOf, counted, grouped, sentenceOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { Report } from './report.js';
import { checkSettings, studyInWorkers } from './run.js';
import { DEFAULTS, LOOKS, settingsOf } from './settings.js';

type Phase = { name: 'idle' } | { name: 'running'; progress?: StudyProgress } | { name: 'done'; study: Study };

const TIME_UNITS = { day: 86_400, hour: 3600, minute: 60 };

export function StudyView({ query, setQuery }: ViewProps) {
  const [fields, setFields] = useState(DEFAULTS);
  const [phase, setPhase] = useState<Phase>({ name: 'idle' });
  const [fault, setFault] = useState('');
  const latest = useRef<{ query: string; stop: AbortController } | undefined>(undefined);

  const run = async (given: Fields, entry: 'new' | 'same'): Promise<void> => {
    const all = completed(given, DEFAULTS);
    const settings = settingsOf(all);
    await checkSettings(settings); // first, so that a typing error costs no results
    const own = { query: makeQuery(all), stop: new AbortController() };
    const show = (next: Phase): void => {
      if (latest.current === own) setPhase(next);
    };
    latest.current?.stop.abort();
    latest.current = own;
    setFields(all);
    setFault('');
    setQuery(own.query, entry);
    show({ name: 'running' });
    const onProgress = (progress: StudyProgress): void => show({ name: 'running', progress });
    try {
      show({ name: 'done', study: await studyInWorkers(settings, { signal: own.stop.signal, onProgress }) });
    } catch (error) {
      show({ name: 'idle' });
      setFault(`The study failed: ${causeOf(error)}.`);
    }
  };

  // An address with settings is a study that somebody shared, so it starts at once.
  useLayoutEffect(() => {
    if (query === '' || query === latest.current?.query) return;
    const follow = async (): Promise<void> => run(parseQuery(query, DEFAULTS), 'same');
    follow().catch((error) => setFault(`This address cannot be used: ${causeOf(error)}.`));
  }, [query]);

  const submit = (given: Fields): void => void run(given, 'new').catch((error) => setFault(sentenceOf(error)));
  return (
    <>
      <Card title="Which field should a 2048 game have?">
        <p class="aside">
          Bots play many games on each size, here in your browser, and the results are compared. To start from what you
          want for your players, <a href="#/design">let the page find the rules</a>.
        </p>
        <SettingsForm looks={LOOKS} fields={fields} onSubmit={submit}>
          <Button primary icon="play">
            Run the study
          </Button>
        </SettingsForm>
      </Card>
      <Notice>{fault}</Notice>
      {phase.name === 'running' && (
        <Card title="Playing">
          <progress aria-label="Progress" value={phase.progress?.share ?? 0} />
          <div class="beside">
            <p class="aside">{phase.progress ? describe(phase.progress) : 'Starting…'}</p>
            <Button icon="stop" onClick={() => latest.current?.stop.abort()}>
              Cancel
            </Button>
          </div>
        </Card>
      )}
      {phase.name === 'done' && <Report study={phase.study} />}
      <p class="unseen" role="status">
        {{ idle: '', running: 'The study is running.', done: 'The results are below.' }[phase.name]}
      </p>
    </>
  );
}

function describe({ gamesDone, gamesInAll, movesPerSecond, secondsLeft, atLeast, share }: StudyProgress): string {
  const rate = movesPerSecond.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
  const [unit, seconds] = Object.entries(TIME_UNITS).find(([, length]) => secondsLeft >= 2 * length) ?? ['second', 1];
  const left = `; ${atLeast ? 'at least' : 'about'} ${counted(Math.ceil(secondsLeft / seconds), unit)} left`;
  return `${grouped(gamesDone)} of ${counted(gamesInAll, 'game')}, at ${rate} moves a second${share > 0 ? left : ''}.`;
}
