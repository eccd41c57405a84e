import { useLayoutEffect, useMemo } from 'preact/hooks';
import { type Fields, parseQuery, type ViewProps } from '../browser/address.js';
import { causeOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { SettingsForm } from '../parts/settings-form.js';
import { useAnswer } from '../parts/use-answer.js';
import { BotGuide } from './bot-guide.js';
import { OtherStudies } from './earlier.js';
import { studyFrom } from './kept.js';
import { Playing } from './playing.js';
import { Report } from './report.js';
import { type Asked, askedIn, DEFAULTS, LOOKS } from './settings.js';
import { useStudies } from './use-studies.js';

/** All that it shows follows from the address, so Back, a reload and a copied link agree with it. */
export function StudyView({ query, setQuery }: ViewProps) {
  const { kept, running, fault, start, stop } = useStudies();
  const { asked, fault: addressFault } = useMemo(() => readAddress(query), [query]);
  const keptOf = (wanted?: Asked) => kept?.find(({ key }) => key === wanted?.key);
  const own = keptOf(asked);
  const study = useMemo(() => asked && own && studyFrom(asked.plan, own), [asked, own]);
  const isRunning = running !== undefined && running.key === asked?.key;
  const answer = useAnswer(isRunning, asked?.key);

  // An address with settings is a study that somebody shared, or that a reload cut off, so it starts at once.
  useLayoutEffect(() => {
    if (!asked) return;
    if (asked.query !== query) setQuery(asked.query, 'same');
    else if (kept && !isRunning && (own?.underWay ?? true)) start(asked);
  }, [query, kept === undefined]);

  const submit = (given: Fields): void => {
    const next = askedIn(given);
    const before = keptOf(next);
    if (running?.key !== next.key && (!before || studyFrom(next.plan, before).partial)) start(next);
    setQuery(next.query, 'new');
    answer.reveal();
  };

  return (
    <>
      <Notice>{addressFault}</Notice>
      <Card title="Which field should a 2048 game have?">
        <p class="aside">
          Bots play many games on each size, here in your browser, and the results are compared. To start from what you
          want for your players, <a href="#/design">let the page find the rules</a>.
        </p>
        <SettingsForm looks={LOOKS} fields={asked?.fields ?? DEFAULTS} check={askedIn} onSubmit={submit}>
          <Button primary icon="play">
            Run the study
          </Button>
        </SettingsForm>
        <BotGuide />
      </Card>
      <div class="answer" ref={answer.ref} tabIndex={-1}>
        <Notice>{fault?.key === asked?.key && fault?.text}</Notice>
        {isRunning && <Playing progress={running.progress} soFar={study} onCancel={stop} />}
        {!isRunning && asked && study && <Report study={study} onCarryOn={() => start(asked)} />}
      </div>
      <OtherStudies studies={kept?.filter((other) => other !== own) ?? []} running={running?.key} />
      <p class="unseen" role="status">
        {isRunning ? 'The study is running.' : study && 'The results are below.'}
      </p>
    </>
  );
}

function readAddress(query: string): { asked?: Asked; fault?: string } {
  try {
    return query === '' ? {} : { asked: askedIn(parseQuery(query, DEFAULTS)) };
  } catch (error) {
    return { fault: `This address cannot be used: ${causeOf(error)}.` };
  }
}
