import { useLayoutEffect } from 'preact/hooks';
import { MAX_EDITED_LENGTH } from './text-box.js';

/** Takes a file that is dropped anywhere, and text that is pasted outside the inputs or is too long for them. */
export function useDropsAndPastes(
  active: boolean,
  onFile: (file?: File) => void,
  onText: (text: string) => void,
): void {
  useLayoutEffect(() => {
    if (!active) return;
    const listening = new AbortController();
    const carriesFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
    addEventListener('dragover', (event) => carriesFile(event) && event.preventDefault(), listening);
    const drop = (event: DragEvent): void => {
      if (!carriesFile(event)) return;
      event.preventDefault();
      onFile(event.dataTransfer?.files[0]);
    };
    const paste = (event: ClipboardEvent): void => {
      const file = event.clipboardData?.files[0];
      const text = event.clipboardData?.getData('text') ?? '';
      const inInput = (event.target as Element).matches('input[type=text], textarea:not([readonly])');
      if (!file && (text === '' || (inInput && text.length <= MAX_EDITED_LENGTH))) return;
      event.preventDefault();
      if (file) onFile(file);
      else onText(text);
    };
    addEventListener('drop', drop, listening);
    document.addEventListener('paste', paste, listening);
    return () => listening.abort();
  });
}
