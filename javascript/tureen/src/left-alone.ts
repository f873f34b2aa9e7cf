import type { Label } from "./records.js";

/** @internal Tells what a change left alone: every place to a listener, or a few to the console. */
export function reportLeftAlone(notes: unknown, listener?: (place: Label) => void): void {
  const { places, warnings } = notes as { places: Label[]; warnings: string[] };
  if (listener) for (const place of places) listener(place);
  else for (const warning of warnings) console.warn(`tureen: ${warning}`);
}
