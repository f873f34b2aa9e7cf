// Strings and bytes on their way into the module and back.
//
// A string may hold lone surrogates, which UTF-8 cannot. Each goes in as the first three bytes of
// a four-byte sequence. The parser reads that as one U+FFFD, so offsets hold, and changes copy it
// as it is, so the surrogate can be put back afterwards.

/** A page: text, or bytes whose encoding is found as in a browser. */
export type Input = string | Uint8Array | ArrayBuffer;

const LONE_SURROGATE = /\p{Surrogate}/gu;
const STAND_IN_LEAD = 0xf1;
const MOST_BYTES_PER_UNIT = 3;
const LARGEST_SCRATCH = 8 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let scratch = new Uint8Array(0);

/** @internal */
export function kindOf(value: unknown): string {
  if (value === null) return "null";
  return typeof value === "object"
    ? Object.prototype.toString.call(value).slice(8, -1)
    : typeof value;
}

/** @internal The module would read anything else as a string of some length. */
export function expectString(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, not ${kindOf(value)}`);
}

/** @internal A string as it is, or a view of the bytes. */
export function expectInput(input: unknown): string | Uint8Array {
  if (typeof input === "string") return input;
  // By name and not by `instanceof`, as test runners have classes of their own.
  const kind = kindOf(input);
  if (kind === "Uint8Array") return input as Uint8Array;
  if (kind === "ArrayBuffer") return new Uint8Array(input as ArrayBuffer);
  throw new TypeError(`expected a string, a Uint8Array or an ArrayBuffer, not ${kind}`);
}

/** @internal UTF-8 with U+FFFD for each lone surrogate. The next call overwrites the result. */
export function encodeLossy(text: string): Uint8Array {
  const most = text.length * MOST_BYTES_PER_UNIT;
  if (most > LARGEST_SCRATCH) return encoder.encode(text);
  if (most > scratch.length) scratch = new Uint8Array(Math.min(2 * most, LARGEST_SCRATCH));
  return scratch.subarray(0, encoder.encodeInto(text, scratch).written);
}

/** @internal As `encodeLossy`, with stand-ins for the lone surrogates. */
export function encode(text: string): Uint8Array {
  const bytes = encodeLossy(text);
  if (bytes.length === text.length || text.isWellFormed()) return bytes;
  let index = 0;
  let offset = 0;
  for (const match of text.matchAll(LONE_SURROGATE)) {
    offset += encoder.encode(text.slice(index, match.index)).length;
    index = match.index;
    const unit = text.charCodeAt(index);
    bytes.set([STAND_IN_LEAD, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f)], offset);
  }
  return bytes;
}

/** @internal Undoes `encode`. */
export function decode(bytes: Uint8Array): string {
  let text = "";
  let start = 0;
  for (let at = -1; (at = bytes.indexOf(STAND_IN_LEAD, at + 1)) >= 0;) {
    const [high = 0, low = 0, next = 0] = bytes.subarray(at + 1, at + 4);
    const isWholeCharacter = (next & 0xc0) === 0x80;
    if (isWholeCharacter) continue;
    const unit = 0xd000 | ((high & 0x3f) << 6) | (low & 0x3f);
    text += decoder.decode(bytes.subarray(start, at)) + String.fromCharCode(unit);
    start = at + 3;
  }
  return text + decoder.decode(bytes.subarray(start));
}

/** @internal Options as the module reads them. `null` is as good as leaving one out. */
export function toJson(options: unknown): string {
  if (options === undefined || options === null) return "{}";
  return JSON.stringify(options, (key, value: unknown) => {
    if (typeof value === "string") return value.toWellFormed();
    // JSON would drop these without a word.
    if (typeof value === "function" || typeof value === "symbol" || Number.isNaN(value)) {
      throw new TypeError(
        `${key || "options"} cannot be ${Number.isNaN(value) ? "NaN" : `a ${typeof value}`}`,
      );
    }
    const kind = kindOf(value);
    if (kind === "Set") return [...(value as Set<unknown>)];
    if (kind === "Map") return Object.fromEntries(value as Map<string, unknown>);
    return value ?? undefined;
  });
}

/** @internal */
export function expectOptions<T extends object>(options: T | undefined | null): Partial<T> {
  if (options === undefined || options === null) return {};
  if (kindOf(options) === "Object") return options;
  throw new TypeError(`options must be an object, not ${kindOf(options)}`);
}

/** @internal */
export function optionsJson(options: object | undefined): string {
  return options === undefined ? "{}" : toJson(expectOptions(options));
}
