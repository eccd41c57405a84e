import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DesignProgress } from '../../entries/2048.js';
import { capitalised, rulesText, wishText } from '../../study/design/report/phrases.js';
import { recommendation, verdictOf } from '../../study/design/report/wording.js';
import { makeAddress, type ViewProps } from '../browser/address.js';
import { useDrops } from '../browser/use-drops.js';
import { counted } from '../browser/wording.js';
import { useTask } from '../jobs/use-task.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { type Link, LinkList } from '../parts/link-list.js';
import { Notice } from '../parts/notice.js';
import { RunningElsewhere } from '../parts/running-elsewhere.js';
import { loadAudiences } from './audiences.js';
import { BestRules } from './best-so-far.js';
import { CutShort } from './cut-short.js';
import { DesignForm, type DesignFormHandle } from './form.js';
import { Result } from './result.js';
import type { SavedSearch } from './saved.js';
import { DEFAULTS } from './settings.js';
import { SEARCH } from './task.js';
import { TestersCard } from './testers-card.js';
import { loadOpenedFiles, type OpenedFiles, useTesters } from './use-testers.js';

const STAGES: Record<DesignProgress['stage'], string> = {
  searching: 'Trying out rules',
  confirming: 'Checking the best on fresh games, and with other styles of play',
};

/** An address may name an audience, so the saved ones are loaded before it is read. */
export function DesignView(props: ViewProps) {
  const [loaded, setLoaded] = useState<{ opened?: OpenedFiles }>();
  useLayoutEffect(
    () => void Promise.all([loadOpenedFiles(), loadAudiences()]).then(([opened]) => setLoaded({ opened })),
    [],
  );
  return loaded ? <Designer {...props} {...loaded} /> : null;
}

function Designer(props: ViewProps & { opened?: OpenedFiles }) {
  const testers = useTesters(props.opened);
  const task = useTask(SEARCH, props, testers.audience);
  const form = useRef<DesignFormHandle>(null);
  useDrops(props.active, testers.open);
  const { request, saved, result: shown, isRunning } = task;
  return (
    <>
      <Notice>{task.addressFault}</Notice>
      <Card title="Design a 2048 game for your players">
        <p class="aside">
          Say what you want, and simulated people try out field sizes, goals and new tiles, here in your browser. Or{' '}
          <a href="#/study">compare field sizes</a> yourself, with bots.
        </p>
        <DesignForm
          fields={task.request?.fields ?? DEFAULTS}
          audience={testers.audience?.key}
          handle={form}
          onSubmit={task.submit}
        />
      </Card>
      <div {...task.answerProps}>
        {task.runningElsewhere && (
          <RunningElsewhere noun="search" address={makeAddress('design', task.runningElsewhere)} onStop={task.stop} />
        )}
        {isRunning && (
          <Card title="Searching">
            <progress aria-label="Progress" value={task.running?.progress?.share ?? 0} />
            <div class="beside">
              <p class="aside">{describe(task.running?.progress)} Stop keeps the best so far.</p>
              <Button icon="stop" onClick={task.stop}>
                Stop
              </Button>
            </div>
            <BestRules best={task.running?.progress?.best} />
          </Card>
        )}
        <Notice>{task.fault}</Notice>
        {shown && request && (
          <Result design={shown}>
            {shown.partial && (
              <CutShort
                design={shown}
                timeLimit={saved?.timeLimit}
                onCarryOn={isRunning ? undefined : () => task.start(request)}
              />
            )}
          </Result>
        )}
      </div>
      <TestersCard testers={testers} onSearch={(audience) => form.current?.searchFor(audience)} />
      <LinkList title="Your other searches" links={task.others.flatMap(linksTo)} />
      <p class="visually-hidden" role="status">
        {isRunning ? 'The search is running.' : shown && recommendation(shown)}
      </p>
    </>
  );
}

/** A search that found nothing gets no link. */
function linksTo({ key, query = key, design }: SavedSearch): Link[] {
  if (!design?.designs.length) return [];
  const [best] = design.designs;
  const name = design.wanted.map((wish) => `${capitalised(wish.label)}: ${wishText(wish)}`).join('. ');
  const note = `${verdictOf(best)}: ${rulesText(best)}${design.partial ? ' (unfinished)' : ''}`;
  return [{ address: makeAddress('design', query), name, note }];
}

function describe(progress?: DesignProgress): string {
  return progress ? `${STAGES[progress.stage]}: ${counted(progress.games, 'game')} played.` : 'Starting…';
}
