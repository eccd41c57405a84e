import { type ComponentType, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makeAddress, parseAddress, type View, type ViewProps, type Visit } from './browser/address.js';
import { guardDoubleClicks } from './browser/double-clicks.js';
import { DesignView } from './design/view.js';
import { ThemeButton } from './parts/theme-button.js';
import { Play2048 } from './play-2048/play.js';
import { PlayDrops } from './play-drops/play.js';
import { ReplayView } from './replay/view.js';
import { StudyView } from './study/view.js';

const VIEWS: Record<View, { title: string; Content: ComponentType<ViewProps> }> = {
  2048: { title: '2048', Content: Play2048 },
  drops: { title: 'Ten Drops', Content: PlayDrops },
  replay: { title: 'Replay', Content: ReplayView },
  design: { title: 'Design', Content: DesignView },
  study: { title: 'Study', Content: StudyView },
};

interface Place {
  view: View;
  /** Where each view that was opened last stood. Such a view stays mounted, so a study runs on behind a game. */
  opened: Partial<Record<View, { query: string; visit: Visit }>>;
}

function placeInAddressBar(opened: Place['opened']): Place {
  const { view, query, fault } = parseAddress(location.hash);
  return { view, opened: { ...opened, [view]: { query, visit: { id: history.state?.id, fault } } } };
}

function Page() {
  const [{ view, opened }, setPlace] = useState(() => placeInAddressBar({}));
  const views = Object.keys(VIEWS) as View[];

  // Each view keeps how far it was scrolled. The browser would restore that before the view is shown again.
  const scrolled = useRef<Partial<Record<View, number>>>({});
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    scrollTo(0, scrolled.current[view] ?? 0);
    const follow = (): void => {
      scrolled.current[view] = scrollY;
      setPlace((place) => placeInAddressBar(place.opened));
    };
    // Unlike `hashchange`, this also comes between two entries with the same address.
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
      setPlace((place) => ({ ...place, opened: { ...place.opened, [name]: { ...place.opened[name], query } } }));
    };

  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src="icon.svg" alt="" width="26" height="26" />
          tilelab
        </span>
        <nav aria-label="Views">
          {views.map((name) => (
            <a key={name} href={makeAddress(name, opened[name]?.query ?? '')} aria-current={name === view && 'page'}>
              {VIEWS[name].title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        {views.map((name) => {
          const { title, Content } = VIEWS[name];
          const place = opened[name];
          if (!place) return null;
          return (
            <div key={name} class={`view view-${name}`} hidden={name !== view}>
              <h1 class="unseen">{title}</h1>
              <Content {...place} active={name === view} setQuery={setQueryOf(name)} />
            </div>
          );
        })}
      </main>
    </>
  );
}

guardDoubleClicks();
render(<Page />, document.getElementById('page') as HTMLElement);
