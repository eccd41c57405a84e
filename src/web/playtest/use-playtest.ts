import { useLayoutEffect, useReducer, useState } from 'preact/hooks';
import { KeptPlaytest } from './kept.js';
import type { Link } from './link.js';
import { Uploader } from './uploader.js';

/** Keeps a link's games in step with the browser's storage, its other tabs and the collector, if there is one. */
export function usePlaytest({ id, secret, offers: ownOffers }: Link) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [{ kept, uploader, leaving }] = useState(() => {
    const [kept, leaving] = [new KeptPlaytest(id, redraw), new AbortController()];
    return {
      kept,
      leaving,
      uploader: secret === undefined ? undefined : new Uploader(secret, kept, redraw, leaving.signal),
    };
  });

  useLayoutEffect(() => {
    const follow = (): void => {
      kept.rereadAll();
      redraw();
    };
    addEventListener('storage', follow, leaving);
    document.addEventListener('visibilitychange', () => document.hidden && uploader?.sendLatest(), leaving);
    return () => {
      uploader?.sendLatest();
      leaving.abort();
    };
  }, []);

  const { tester } = kept.profile;
  const offers = ownOffers ?? kept.profile.offers;
  const game = tester && offers ? kept.gameInPlay(offers) : undefined;
  useLayoutEffect(() => {
    if (tester && offers && !game) kept.startGame(offers);
    void uploader?.run();
  });

  return {
    kept,
    uploader,
    tester,
    game,
    startNext(): void {
      if (offers) kept.startGame(offers);
      uploader?.askForOffers();
    },
  };
}
