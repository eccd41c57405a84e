import { useEffect, useRef } from 'preact/hooks';

/** A ref whose element is brought into view whenever `cause` becomes another truthy value. */
export function useScrolledTo<T extends HTMLElement>(cause: unknown) {
  const ref = useRef<T>(null);
  useEffect(() => {
    if (cause) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [cause]);
  return ref;
}
