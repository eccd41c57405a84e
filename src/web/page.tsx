import { type ComponentChild, type ComponentType, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makeAddress, parseAddress, type View, type ViewProps, type Visit } from './browser/address.js';
import { openDatabase } from './browser/database.js';
import { guardDoubleClicks } from './browser/double-clicks.js';
import { steadyControls } from './browser/steady-controls.js';
import { DesignView } from './design/view.js';
import { ThemeButton } from './parts/theme-button.js';
import { Play2048 } from './play-2048/play.js';
import { CampaignView } from './play-campaign/view.js';
import { PlayDrops } from './play-drops/play.js';
import { PlaytestView } from './playtest/view.js';
import { ReplayView } from './replay/view.js';
import { StudyView } from './study/view.js';
import { DATABASE_VERSION, upgradeDatabase } from './upgrade-database.js';

const VIEWS: Record<View, { title: string; tab?: ComponentChild; Content: ComponentType<ViewProps> }> = {
  2048: { title: '2048', Content: Play2048 },
  campaign: { title: 'Levels', Content: CampaignView },
  drops: {
    title: 'Ten Drops',
    tab: (
      <span>
        <span class="unless-narrow">Ten </span>Drops
      </span>
    ),
    Content: PlayDrops,
  },
  replay: { title: 'Replay', Content: ReplayView },
  design: { title: 'Design', Content: DesignView },
  study: { title: 'Study', Content: StudyView },
  playtest: { title: 'Playtest', Content: PlaytestView },
};

interface Route {
  view: View;
  /** The last query of each view that has been opened. These views stay mounted, so a study goes on during a game. */
  opened: Partial<Record<View, { query: string; visit: Visit }>>;
}

function routeInAddressBar(opened: Route['opened']): Route {
  const { view, query, fault } = parseAddress(location.hash);
  return { view, opened: { ...opened, [view]: { query, visit: { id: history.state?.id, fault } } } };
}

function Page() {
  const [{ view, opened }, setRoute] = useState(() => routeInAddressBar({}));
  const views = Object.keys(VIEWS) as View[];

  // Each view keeps how far it was scrolled. The browser would restore that before the view is shown again.
  const scrolled = useRef<Partial<Record<View, number>>>({});
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    scrollTo(0, scrolled.current[view] ?? 0);
    const follow = (): void => {
      scrolled.current[view] = scrollY;
      setRoute((route) => routeInAddressBar(route.opened));
    };
    // Unlike `hashchange`, `popstate` also fires between two entries with the same address.
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, [view]);
  useEffect(() => {
    document.title = `${VIEWS[view].title} · tilelab`;
  }, [view]);

  const setQueryOf =
    (name: View): ViewProps['setQuery'] =>
    (query, entry, id) => {
      const address = makeAddress(name, query);
      const isNew = entry === 'new' && (address !== location.hash || id !== history.state?.id);
      if (parseAddress(location.hash).view === name) history[isNew ? 'pushState' : 'replaceState']({ id }, '', address);
      setRoute((route) => ({ ...route, opened: { ...route.opened, [name]: { ...route.opened[name], query } } }));
    };

  return (
    <>
      {/* A tester gets only the game, and no way to its hints and bots. */}
      {view !== 'playtest' && (
        <header class="masthead">
          <span class="brand">
            <img src="icon.svg" alt="" width="26" height="26" />
            tilelab
          </span>
          <nav aria-label="Views">
            {views
              .filter((name) => name !== 'playtest')
              .map((name) => (
                <a
                  key={name}
                  href={makeAddress(name, opened[name]?.query ?? '')}
                  aria-current={name === view && 'page'}
                >
                  {VIEWS[name].tab ?? VIEWS[name].title}
                </a>
              ))}
          </nav>
          <ThemeButton />
        </header>
      )}
      <main>
        {views.map((name) => {
          const { title, Content } = VIEWS[name];
          const props = opened[name];
          if (!props) return null;
          return (
            <div key={name} class={`view view-${name}`} hidden={name !== view}>
              <h1 class="visually-hidden">{title}</h1>
              <Content {...props} active={name === view} setQuery={setQueryOf(name)} />
            </div>
          );
        })}
      </main>
    </>
  );
}

openDatabase(DATABASE_VERSION, upgradeDatabase);
guardDoubleClicks();
steadyControls();
render(<Page />, document.getElementById('page') as HTMLElement);
