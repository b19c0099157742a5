// The keys that type cards into a text field.

/** Returns the field's text after this key, or undefined for any other button. */
export function typed(text, { rank, suit, erase, clear }) {
  if (rank) return `${text} ${rank}`.trim();
  if (suit) return text.trim().replace(/(\S)[♣♦♥♠CDHS]$/i, "$1").replace(/.$/, `$&${suit}`);
  if (erase !== undefined) return text.replace(/[\s-]*[^\s-]*\s*$/, "");
  if (clear !== undefined) return "";
}
