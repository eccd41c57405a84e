// The words that state a bonus, beside a board or above a case: "bonus 4,8,..., clear bonus 2".

/** Wrong numbers are matched too, so that they are refused and not passed over. */
const NUMBER = '[-+]?\\d+(?:\\.\\d+)?(?!\\d| ?drop)';
/** A spreadsheet may have put these in place of a comma. */
const GAP = `[\\s,;"]`;
const IS = `[\\s:=,;"']*`;

/** For text in lower case. It has the groups `clearBonus` and `bonus`. */
export const BONUS_PHRASE =
  `\\bclear[-_ ]?bonus${IS}(?<clearBonus>${NUMBER})|` +
  `(?<!clear[-_ ])\\bbonus${IS}(?<bonus>none\\b|${NUMBER}(?:${GAP}+${NUMBER}|${GAP}*(?:\\.{2,}|…))*)`;

/** "Bonus 2" with no other setting beside it is more likely the name of a level. */
export function isBonusTitle(settings: [name: string, value: unknown][]): boolean {
  return settings.length === 1 && settings[0][0] === 'bonus' && /^\d+$/.test(String(settings[0][1]));
}

/** The group `bonus`, as the setting is written. */
export function bonusList(words: string): string {
  return words.replace(new RegExp(`${GAP}+`, 'g'), ',');
}
