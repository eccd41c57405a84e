// The note and the list that lead back to other saved games.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Fields } from '../browser/address.js';
import { isSameLevel, isWorthKeeping, keptGames } from '../browser/kept-games.js';
import { fieldsOf, type GameKind } from '../browser/open-game.js';
import type { SavedGame } from '../browser/saved.js';
import type { GameInPlay } from '../browser/use-game.js';
import { sentenceOf } from '../browser/wording.js';
import { Banner } from './banner.js';
import { Button } from './button.js';
import { Card } from './card.js';

interface Props<F extends Fields, Game> {
  play: GameInPlay<F, Game>;
}

const WHEN = { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' } as const;

/** Says that a game was left or resumed, and offers the other choice. */
export function GameNote<F extends Fields, Game>({ play }: Props<F, Game>) {
  const { kind, fields, note, closeNote } = play;
  if (!note) return null;
  const { cause, about } = note;
  const reached = kind.describe(about.progress, fieldsOf(kind, about));
  const text = {
    link: `This carries on your saved game: ${reached}.`,
    switch: `Your last game is kept: ${reached}.`,
    retry: `Your last try is kept: ${reached}.`,
    fork: `This game has gone two ways. The other is kept: ${reached}.`,
  }[cause];
  // The key gives each note a new button, so that a double click cannot press the next note's.
  return (
    <Banner key={about} text={text} onClose={closeNote}>
      {cause === 'link' ? (
        <Button onClick={() => play.start(fields)}>Start afresh</Button>
      ) : (
        <Button onClick={() => play.reopen(about)}>{cause === 'fork' ? 'Go to it' : 'Go back to it'}</Button>
      )}
    </Banner>
  );
}

export function EarlierGames<F extends Fields, Game>({ play, onReopen }: Props<F, Game> & { onReopen(): void }) {
  const { kind, saved } = play;
  const [writeElsewhere, setWriteElsewhere] = useState<StorageEvent>();
  useEffect(() => {
    addEventListener('storage', setWriteElsewhere);
    return () => removeEventListener('storage', setWriteElsewhere);
  }, []);
  const games = useMemo(() => {
    const others = keptGames(kind.view).filter((game) => game.id !== saved.id && isWorthKeeping(game));
    // The last try at a level is listed only while that level is in play, so that a level has one entry.
    const isHidden = (game: SavedGame) =>
      game.slip && others.some((other) => !other.slip && isSameLevel(other, game)) && !isSameLevel(game, saved);
    return others.filter((game) => !isHidden(game)).map((game) => entryOf(kind, game));
  }, [saved.id, saved.undone, writeElsewhere]);
  const reopen = (game: SavedGame): void => {
    play.reopen(game);
    onReopen();
  };

  if (games.length === 0) return null;
  return (
    <Card title="Earlier games">
      <ul class="stack kept-games">
        {games.map(({ game, reached, details }) => (
          <li key={game.id}>
            <Button onClick={() => reopen(game)}>
              {reached} <small title={details}>{details}</small>
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function entryOf<F extends Fields, Game>(kind: GameKind<F, Game>, game: SavedGame) {
  const fields = fieldsOf(kind, game);
  const unusual = Object.entries(fields).filter(([name, text]) => text !== kind.defaults[name]);
  const when = game.time ? [new Date(game.time).toLocaleString('en-US', WHEN)] : [];
  const details = [...when, ...unusual.map((setting) => setting.join(' '))].join(' · ');
  const copied = game.progress.level === undefined ? 'before an undo: ' : 'last try: ';
  const reached = sentenceOf(`${game.slip ? copied : ''}${kind.describe(game.progress, fields)}`);
  return { game, reached, details };
}
