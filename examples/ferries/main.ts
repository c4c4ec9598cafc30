// Uses the module that `cotejo build` makes. To check it: `tsc --noEmit --strict main.ts`.

import { fares, ships } from "./generated/catalog";

const { price, bags } = fares["adult/summer/upper"].values;
console.log(price?.toFixed(2), bags === "unlimited" ? "any number of bags" : bags);
console.log(ships["tern-10"].values.speed?.at_most);

// @ts-expect-error: no child travels on the upper deck, so this key does not compile.
fares["child/summer/upper"];

// @ts-expect-error: the bags may be unlimited, so they are no plain number.
const count: number | null | undefined = bags;
