export interface Chart {
  title: string;
  caption: string;
  /** What the colours stand for. The names are plain text, not HTML. */
  legend: { name: string; colour: string }[];
  /** Markup that scales to its box, and draws its axes in the surrounding text's colour. */
  svg: string;
}

/** These colours can be told apart with most kinds of colour blindness, on light and dark backgrounds. */
export const COLOURS = '#4269d0 #e8890c #2a9d78 #d6519b #8a63d2 #3fa9d6 #d1483a #9c6b4e #8a9a1e #85888f'.split(' ');
/** On a narrower screen, in pixels, the usual charts would shrink until their labels could not be read. */
export const NARROW_BELOW = 560;
