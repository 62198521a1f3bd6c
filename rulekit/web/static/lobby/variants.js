// Works out which variants are in play, and which can't be ticked or unticked now.

/** @import { VariantEntry } from "#formats" */

/**
 * @param {VariantEntry[]} variants
 * @param {string[]} ticked
 * @returns {{variant: VariantEntry, isTicked: boolean, obstacle: string}[]}
 */
export function variantStates(variants, ticked) {
  /** @param {string[]} names */
  const named = (names) => names.flatMap((name) => variants.filter((each) => each.name === name));
  /** @param {VariantEntry} variant */
  const withRequired = (variant) => {
    const found = new Set([variant]);
    for (const each of found) for (const required of named(each.requires)) found.add(required);
    return [...found];
  };
  /** @type {(a: VariantEntry, b: VariantEntry) => boolean} */
  const clash = (a, b) => a.conflicts.includes(b.name) || b.conflicts.includes(a.name);
  const chosen = named(ticked);
  const inPlay = chosen.flatMap(withRequired);
  return variants.map((variant) => {
    const isTicked = inPlay.includes(variant);
    const needer = chosen.find((each) => each !== variant && withRequired(each).includes(variant));
    if (needer) return { variant, isTicked, obstacle: `${needer.title} needs this.` };
    const rival =
      !isTicked && inPlay.find((other) => withRequired(variant).some((each) => clash(each, other)));
    return { variant, isTicked, obstacle: rival ? `Can't be played with ${rival.title}.` : "" };
  });
}
