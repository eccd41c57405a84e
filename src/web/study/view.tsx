import { makeAddress, type ViewProps } from '../browser/address.js';
import { counted } from '../browser/wording.js';
import { useTask } from '../jobs/use-task.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { type Link, LinkList } from '../parts/link-list.js';
import { moreRules } from '../parts/more-rules.js';
import { Notice } from '../parts/notice.js';
import { RunningElsewhere } from '../parts/running-elsewhere.js';
import { SettingsForm } from '../parts/settings-form.js';
import { BotGuide } from './bot-guide.js';
import { Playing } from './playing.js';
import { Report } from './report.js';
import type { SavedStudy } from './saved.js';
import { DEFAULTS, defaultsUnder, INPUTS, studyRequest } from './settings.js';
import { STUDY } from './task.js';

const MORE = moreRules(DEFAULTS, 'sizes');

export function StudyView(props: ViewProps) {
  const task = useTask(STUDY, props);
  const { request, result: study, running, isRunning } = task;
  return (
    <>
      <Notice>{task.addressFault}</Notice>
      <Card title="Which field should a 2048 game have?">
        <p class="aside">
          Bots play many games on each size, here in your browser, and the results are compared. To start from what you
          want for your players, <a href="#/design">let the page find the rules</a>.
        </p>
        <SettingsForm
          inputs={INPUTS}
          more={MORE}
          fields={request?.fields ?? DEFAULTS}
          defaultsUnder={defaultsUnder}
          check={studyRequest}
          onSubmit={task.submit}
        >
          <Button primary icon="play">
            Run the study
          </Button>
        </SettingsForm>
        <BotGuide />
      </Card>
      <div {...task.answerProps}>
        {task.runningElsewhere && (
          <RunningElsewhere noun="study" address={makeAddress('study', task.runningElsewhere)} onStop={task.stop} />
        )}
        <Notice>{task.fault}</Notice>
        {isRunning && <Playing progress={running?.progress} soFar={study} onCancel={task.stop} />}
        {!isRunning && request && study && <Report study={study} onCarryOn={() => task.start(request)} />}
      </div>
      <LinkList title="Your other studies" links={task.others.map((other) => linkTo(other, running?.key))} />
      <p class="visually-hidden" role="status">
        {isRunning ? 'The study is running.' : study && 'The results are below.'}
      </p>
    </>
  );
}

function linkTo({ key, query, tallies }: SavedStudy, runningKey?: string): Link {
  const games = tallies.reduce((sum, tally) => sum + tally.games, 0);
  return {
    address: makeAddress('study', query),
    name: key.replace('tilelab 2048 study ', ''),
    note: `${counted(games, 'game')} played${key === runningKey ? ', and still running' : ''}`,
  };
}
