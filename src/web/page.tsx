import { type ComponentType, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makeAddress, parseAddress, type View, type ViewProps } from './browser/address.js';
import { DesignView } from './design/view.js';
import { Notice } from './parts/notice.js';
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
  /** The last query of each view that was opened. Such a view stays mounted, so a study runs on behind a game. */
  queries: Partial<Record<View, string>>;
  fault?: string;
}

function placeInAddressBar(queries: Place['queries']): Place {
  const { view, query, fault } = parseAddress(location.hash);
  return { view, queries: { ...queries, [view]: query }, fault };
}

function Page() {
  const [{ view, queries, fault }, setPlace] = useState(() => placeInAddressBar({}));
  const views = Object.keys(VIEWS) as View[];

  // Each view keeps how far it was scrolled. The browser would restore that before the view is shown again.
  const scrolled = useRef<Partial<Record<View, number>>>({});
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    scrollTo(0, scrolled.current[view] ?? 0);
    const follow = (): void => {
      scrolled.current[view] = scrollY;
      setPlace((place) => placeInAddressBar(place.queries));
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [view]);
  useEffect(() => {
    document.title = `${VIEWS[view].title} · tilelab`;
  }, [view]);

  const setQuery: ViewProps['setQuery'] = (query, entry) => {
    const address = makeAddress(view, query);
    if (entry === 'new' && address !== location.hash) history.pushState(null, '', address);
    else history.replaceState(null, '', address);
    setPlace((place) => ({ ...place, queries: { ...place.queries, [view]: query } }));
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
            <a key={name} href={makeAddress(name, queries[name] ?? '')} aria-current={name === view && 'page'}>
              {VIEWS[name].title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <Notice>{fault}</Notice>
        {views.map((name) => {
          const { title, Content } = VIEWS[name];
          const query = queries[name];
          if (query === undefined) return null;
          return (
            <div key={name} class={`view view-${name}`} hidden={name !== view}>
              <h1 class="unseen">{title}</h1>
              <Content query={query} active={name === view} setQuery={setQuery} />
            </div>
          );
        })}
      </main>
    </>
  );
}

render(<Page />, document.getElementById('page') as HTMLElement);
