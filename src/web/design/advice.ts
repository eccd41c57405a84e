import { INPUTS } from './settings.js';

/** The library's advice speaks of flags and of the wishes' syntax. This puts it in the words of the form. */
export function inFormsWords(advice: string): string {
  return advice
    .replace(/\(--([a-z-]+) ?([^)]*)\)/g, (whole, flag: string, values: string) => {
      if (!Object.hasOwn(INPUTS, flag)) return whole;
      const { label, choices } = INPUTS[flag];
      return `(${label}: ${choices?.[values || 'yes'] ?? values.replaceAll(` --${flag} `, '; ')})`;
    })
    .replace('given to fit', 'opened under "Your testers"')
    .replace(/\b(win=\S+) (?=(minutes|moves)=)/g, '$1 and ')
    .replace(/\bwin=([\d.]+%)-([\d.]+%)/g, '$1–$2 won')
    .replace(/\b(minutes|moves)=([\d.]*\d)-([\d.]*\d)/g, '$2–$3 $1');
}
