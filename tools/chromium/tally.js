// Counts the documents on which a check agrees, and shows where the first few do not.

const SHOWN = 5;

function firstDifference(ours, theirs) {
  let at = 0;
  while (at < ours.length && ours[at] === theirs[at]) at += 1;
  const around = (text) => JSON.stringify(text.slice(Math.max(0, at - 80), at + 80));
  return `  tureen:   ${around(ours)}\n  Chromium: ${around(theirs)}`;
}

export class Tally {
  #name;
  #share;
  #total = 0;
  #differing = 0;

  /** `share` is the part of the comparisons that must come out equal. */
  constructor(name, share = 1) {
    this.#name = name;
    this.#share = share;
  }

  compare(label, ours, theirs) {
    this.#total += 1;
    if (ours === theirs) return;
    this.#differing += 1;
    if (this.#differing > SHOWN) return;
    console.log(`${this.#name} differs: ${label}\n${firstDifference(ours, theirs)}`);
  }

  /** Prints the outcome, and returns whether it is good enough. */
  report() {
    const equal = this.#total - this.#differing;
    const passed = this.#total > 0 && equal >= this.#total * this.#share;
    console.log(`${passed ? "ok  " : "FAIL"} ${this.#name}: ${equal} of ${this.#total} equal`);
    return passed;
  }
}
