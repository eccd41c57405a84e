import { useState } from 'preact/hooks';
import { InputError, parseReport } from '../../entries/2048.js';
import type { ViewProps } from '../browser/address.js';
import { useDrops } from '../browser/use-drops.js';
import { useStage } from '../browser/use-stage.js';
import { messageOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { OpenButton } from '../parts/open-button.js';
import { Level } from './level.js';
import { newCampaign, type SavedCampaign, savedCampaigns } from './saved.js';
import { useCampaign } from './use-campaign.js';

const MAX_FILE_MEGABYTES = 2;
const NOT_KEPT =
  'This browser is not keeping your progress, as its storage is full, switched off or from a later version.';

export function CampaignView({ active }: ViewProps) {
  const { play, isKept, open, goTo, setGame } = useCampaign();
  const [fault, setFault] = useState<string>();
  const stage = useStage();
  const openFiles = async ([file]: File[]): Promise<void> => {
    if (!file) return;
    try {
      open(await campaignIn(file));
      setFault(undefined);
      stage.enter();
    } catch (error) {
      setFault(`${file.name} cannot be played: ${messageOf(error)}.`);
      scrollTo(0, 0);
    }
  };
  useDrops(active, openFiles);
  const enter = (level: number): void => {
    goTo(level);
    stage.enter();
  };

  const openButton = <OpenButton onFiles={openFiles}>Open a campaign</OpenButton>;
  const others = savedCampaigns().filter(({ id }) => id !== play?.campaign.id);
  return (
    <>
      <Notice>{fault ?? (!isKept && NOT_KEPT)}</Notice>
      {play ? (
        <>
          <div {...stage.props}>
            <Level {...play} active={active} setGame={setGame} goTo={enter} />
          </div>
          <div class="panel">
            <Levels campaign={play.campaign} goTo={enter} />
            <Card title="Campaigns">
              <p class="aside">This is {play.campaign.name}. Each campaign keeps its progress in this browser.</p>
              <div class="buttons campaign-files">
                {openButton}
                {others.map((other) => (
                  <Button key={other.id} onClick={() => open(other)}>
                    <span>{other.name}</span> <small>{winsText(other)}</small>
                  </Button>
                ))}
              </div>
            </Card>
          </div>
        </>
      ) : (
        <div class="blank no-campaign">
          <p>Play levels of 2048, from easy to hard. Open or drop the file that this command makes:</p>
          <p>
            <kbd>tilelab 2048 campaign --out levels.json</kbd>
          </p>
          <div class="buttons">{openButton}</div>
        </div>
      )}
    </>
  );
}

function Levels({ campaign, goTo }: { campaign: SavedCampaign; goTo(level: number): void }) {
  const { levels, shown } = campaign;
  return (
    <Card title="Levels">
      <div class="level-list">
        {levels.map(({ game, won }, at) => (
          <button
            key={at}
            type="button"
            class={won ? 'button primary' : 'button'}
            aria-label={`Level ${at + 1}${won ? ', won' : ''}`}
            aria-current={at === shown && 'step'}
            aria-disabled={!game}
            onClick={() => game && goTo(at)}
          >
            {at + 1}
          </button>
        ))}
      </div>
      <p class="aside">
        {winsText(campaign)}. Swipe, or press the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>.{' '}
        <kbd>N</kbd> goes on after a win or a loss.
      </p>
      <Button icon="last" disabled={shown === levels.length - 1} onClick={() => goTo(shown + 1)}>
        Skip this level
      </Button>
    </Card>
  );
}

async function campaignIn(file: File): Promise<SavedCampaign> {
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) throw new InputError(`a campaign has up to ${MAX_FILE_MEGABYTES} MB`);
  const report = parseReport(new Uint8Array(await file.arrayBuffer()));
  if (!('levels' in report))
    throw new InputError(`it is a ${'designs' in report ? 'design' : 'study'}, not a campaign`);
  return newCampaign(
    file.name,
    report.levels.map(({ settings }) => settings),
  );
}

function winsText({ levels }: SavedCampaign): string {
  return `${levels.filter(({ won }) => won).length} of ${levels.length} won`;
}
