/** Two odd multipliers, one for each half of an id. */
const MULTIPLIERS = [0x9e3779b1, 0x85ebca77];

/** A 64-bit hash of a value's JSON. `crypto.subtle` cannot serve, since a page on a plain HTTP host lacks it. */
export function contentId(value: unknown): string {
  const text = JSON.stringify(value);
  const halves = MULTIPLIERS.map((multiplier) => {
    let hash = text.length;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36);
  });
  return halves.join('-');
}
