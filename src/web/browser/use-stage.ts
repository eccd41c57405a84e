import { useRef } from 'preact/hooks';

/** The part of a view that holds its field. On a phone, the buttons that act on it are far below. */
export function useStage() {
  const ref = useRef<HTMLDivElement>(null);
  const show = (): void => ref.current?.scrollIntoView({ block: 'nearest' });
  /** Also takes the focus out of a form, so that the keys play. */
  const enter = (): void => {
    ref.current?.focus({ preventScroll: true });
    show();
  };
  return { props: { class: 'stage', ref, tabIndex: -1 }, show, enter };
}
