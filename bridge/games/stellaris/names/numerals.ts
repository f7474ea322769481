const ROMAN = { M: 1000, CM: 900, D: 500, CD: 400, C: 100, XC: 90, L: 50, XL: 40, X: 10, IX: 9, V: 5, IV: 4, I: 1 };
const ENDINGS: Readonly<Record<string, string>> = { one: "st", two: "nd", few: "rd" };

function roman(count: number): string {
  const [letters, worth] = Object.entries(ROMAN).find(([, value]) => value <= count) ?? [];
  return worth === undefined ? "" : letters + roman(count - worth);
}

function ordinal(count: number): string {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(count);
  return `${count}${ENDINGS[kind] ?? "th"}`;
}

/** What the placeholders of a numbered name, such as "$ORD$ Fleet", stand for. */
export function numeral(placeholder: string, count: number, isEnglish: boolean): string | undefined {
  if (placeholder === "R" && count < 4000) return roman(count);
  if (placeholder === "ORD" && isEnglish) return ordinal(count);
  if (placeholder === "HEX") return count.toString(16).toUpperCase();
  if (/^C+$/.test(placeholder)) return `${count}`.padStart(placeholder.length, "0");
  return /^(R|ORD0?|C+0)$/.test(placeholder) ? `${count}` : undefined;
}
