import { useLayoutEffect, useState } from 'preact/hooks';
import type { Playthrough } from '../../entries/2048.js';
import { gameOf, newTry, type SavedCampaign, type SavedLevel, saveCampaign, savedCampaigns } from './saved.js';

export interface InPlay {
  campaign: SavedCampaign;
  /** That of the level which is shown. */
  game: Playthrough;
}

/** Keeps the campaign in play and the browser's storage in step. It begins with the one that was played last. */
export function useCampaign() {
  const [play, setPlay] = useState((): InPlay | undefined => {
    const [campaign] = savedCampaigns();
    return campaign && { campaign, game: gameOf(campaign.levels[campaign.shown]) };
  });
  const [isKept, setKept] = useState(true);

  /** Another tab may have played other levels, so the storage counts for more than this tab, unless it refuses to be written. */
  const latest = (campaign: SavedCampaign): SavedCampaign => {
    if (!isKept && play?.campaign.id === campaign.id) return play.campaign;
    return savedCampaigns().find(({ id }) => id === campaign.id) ?? campaign;
  };
  const show = (campaign: SavedCampaign, shown: number, game = gameOf(campaign.levels[shown])): void => {
    const tried = { game: { seed: game.settings.seed, keys: game.keys } };
    const levels = campaign.levels.map((level, at): SavedLevel => {
      if (at === shown) return { ...level, ...tried, ...(game.won && { won: true }) };
      return at === shown + 1 && game.won ? { game: newTry(), ...level } : level;
    });
    const next = { ...campaign, levels, shown };
    setPlay({ campaign: next, game });
    setKept(saveCampaign(next));
  };

  // A move in this tab would otherwise replace what another tab has played of the same level.
  useLayoutEffect(() => {
    if (!play) return;
    const follow = (): void => {
      const { shown } = play.campaign;
      const campaign = { ...latest(play.campaign), shown };
      const { game } = campaign.levels[shown];
      const isSame = game?.seed === play.game.settings.seed && game.keys === play.game.keys;
      setPlay({ campaign, game: isSame ? play.game : gameOf(campaign.levels[shown]) });
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  });

  return {
    play,
    isKept,
    /** Goes on where this campaign was left, if it was opened before. */
    open(campaign: SavedCampaign): void {
      const known = latest(campaign);
      show({ ...known, name: campaign.name }, known.shown);
    },
    goTo: (level: number) => play && show(latest(play.campaign), level),
    setGame: (game: Playthrough) => play && show(latest(play.campaign), play.campaign.shown, game),
  };
}
