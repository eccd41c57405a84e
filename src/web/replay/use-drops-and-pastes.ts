import { useLayoutEffect } from 'preact/hooks';
import { useDrops } from '../browser/use-drops.js';
import { MAX_EDITED_LENGTH } from './text-box.js';

/** Takes a file that is dropped anywhere, and text that is pasted outside the inputs or is too long for them. */
export function useDropsAndPastes(
  active: boolean,
  onFile: (file?: File) => void,
  onText: (text: string) => void,
): void {
  useDrops(active, ([file]) => onFile(file));
  useLayoutEffect(() => {
    if (!active) return;
    const paste = (event: ClipboardEvent): void => {
      const file = event.clipboardData?.files[0];
      const text = event.clipboardData?.getData('text') ?? '';
      const inInput = (event.target as Element).matches('input[type=text], textarea:not([readonly])');
      if (!file && (text === '' || (inInput && text.length <= MAX_EDITED_LENGTH))) return;
      event.preventDefault();
      if (file) onFile(file);
      else onText(text);
    };
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  });
}
