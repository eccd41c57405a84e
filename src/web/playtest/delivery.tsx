import { makePlaytestFile } from '../../2048/formats/playtests/game.js';
import { sum } from '../../core/lists.js';
import { download } from '../browser/download.js';
import { counted, grouped } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Notice } from '../parts/notice.js';
import type { KeptGame, KeptPlaytest } from './kept.js';
import type { Uploader } from './uploader.js';

const NOT_KEPT = 'This browser is not keeping your games, as its storage is full or switched off.';

/** Says where the tester's games stand, and hands them in as a file. */
export function Delivery({ kept, uploader }: { kept: KeptPlaytest; uploader?: Uploader }) {
  const games = kept.ownGames.filter(({ keys }) => keys !== '');
  const moves = sum(games.map(({ keys }) => keys.length));
  const sent = sum(games.map(({ game, keys }) => Math.min(kept.sent[game] ?? 0, keys.length)));
  const [refusal] = uploader?.refused.values() ?? [];
  return (
    <>
      <Notice>
        {!kept.willOutlastTab &&
          `${NOT_KEPT} ${uploader ? 'A reload would end this game.' : 'Send them before you close or reload this page.'}`}
      </Notice>
      <Notice>{refusal && `The designer's computer refused a game: ${refusal}. Please use "Send my games".`}</Notice>
      {uploader?.fault && (
        <p class="warning" role="status">
          The designer's computer is not taking games: {uploader.fault}. This page keeps your moves, and keeps trying.
          If you must leave first, use "Send my games".
        </p>
      )}
      {games.length > 0 && (
        <div class="beside">
          <p class="aside">
            {counted(games.length, 'game')} played.{' '}
            {uploader ? `${grouped(sent)} of ${counted(moves, 'move')} sent.` : 'Send them when you are done.'}
          </p>
          <Button icon="open" primary={!uploader || !!refusal} onClick={() => sendFile(games)}>
            Send my games
          </Button>
        </div>
      )}
    </>
  );
}

/** A phone offers its apps to send the file with. Elsewhere, or if that fails, the file is saved. */
async function sendFile(games: KeptGame[]): Promise<void> {
  const text = makePlaytestFile(games);
  const name = `playtest-${games[games.length - 1].tester.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')}.jsonl`;
  // Chromium shares only a few kinds of file, and knows them by their endings.
  const files = [new File([text], `${name}.txt`, { type: 'text/plain' })];
  if (!matchMedia('(pointer: coarse)').matches || !navigator.canShare?.({ files })) return download(name, text);
  await navigator.share({ files }).catch((error) => error.name === 'AbortError' || download(name, text));
}
