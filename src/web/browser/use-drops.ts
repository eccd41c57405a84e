import { useLayoutEffect } from 'preact/hooks';

/** Takes the files that are dropped anywhere on the page. */
export function useDrops(active: boolean, onFiles: (files: File[]) => void): void {
  useLayoutEffect(() => {
    if (!active) return;
    const listening = new AbortController();
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, take, listening);
    return () => listening.abort();
  });
}
