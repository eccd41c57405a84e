// What a tester sees: the game, and nothing that could help with it.
import { useMemo, useState } from 'preact/hooks';
import { offerKey } from '../../study/playtest/offers.js';
import { rulesForTesters } from '../../study/playtest/wording.js';
import type { ViewProps } from '../browser/address.js';
import { useKeys } from '../browser/use-keys.js';
import { messageOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { Delivery } from './delivery.js';
import { TesterGame } from './game.js';
import type { KeptGame } from './kept.js';
import { type Link, parseLink } from './link.js';
import { usePlaytest } from './use-playtest.js';
import { recordingText, Welcome } from './welcome.js';

export function PlaytestView({ query, active }: ViewProps) {
  const { link, fault } = useMemo(() => {
    try {
      return { link: parseLink(query) };
    } catch (error) {
      return { fault: `This link cannot be used: ${messageOf(error)}.` };
    }
  }, [query]);
  return link ? active && <Playtest key={link.id} link={link} /> : <Notice>{fault}</Notice>;
}

function Playtest({ link }: { link: Link }) {
  const { kept, uploader, tester, game, startNext } = usePlaytest(link);
  // New rules are read before the game is shown, so that reading them is no part of the first move's time.
  const [readFor, setReadFor] = useState<string>();
  const before = kept.ownGames.findLast(({ keys }) => keys !== '');
  const isNew = game && readFor !== game.game && (!before || offerKey(before) !== offerKey(game));

  return (
    <>
      {!tester && <Welcome hasCollector={!!uploader} onName={(name) => kept.changeProfile({ tester: name })} />}
      {tester && !game && !uploader?.fault && <p class="caption">Fetching the rules…</p>}
      {game && isNew && <Rules game={game} isFirst={!before} onPlay={() => setReadFor(game.game)} />}
      {game && !isNew && (
        <TesterGame key={game.game} kept={game} onKey={(key, ms) => kept.addKey(game, key, ms)} onNext={startNext} />
      )}
      <Delivery kept={kept} uploader={uploader} />
      {game && !isNew && <p class="aside">{rulesForTesters(game.rules).join(' ')}</p>}
      {tester && (
        <details class="aside">
          <summary>
            Playing as <bdi>{tester}</bdi>
          </summary>
          <div class="stack">
            <p>{recordingText(!!uploader)}</p>
            <Button onClick={() => kept.changeProfile({ tester: undefined })}>Let somebody else play</Button>
          </div>
        </details>
      )}
    </>
  );
}

function Rules({ game, isFirst, onPlay }: { game: KeptGame; isFirst: boolean; onPlay(): void }) {
  const [how, aim] = rulesForTesters(game.rules);
  useKeys(true, { arrowleft: onPlay, arrowright: onPlay, arrowup: onPlay, arrowdown: onPlay });
  return (
    <Card title={isFirst ? 'The rules' : 'This game has other rules'}>
      <p>{how}</p>
      <p>
        <strong>{aim}</strong>
      </p>
      <Button primary icon="play" onClick={onPlay}>
        Play
      </Button>
    </Card>
  );
}
