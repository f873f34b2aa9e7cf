// The WebAssembly instance, and the lifetime of what is in its memory.
//
// A FinalizationRegistry cannot free that memory: it never runs during a synchronous loop. So the
// instance is only a cache. A document never changes and keeps its own source, so the one that has
// gone unused for longest is freed when room is needed, and parsed again if it is ever used. For
// the same reason the whole instance can be thrown away, after a panic or after a huge page.

import loadModule, { __wbg_reset_state, initSync, memorySize } from "../wasm/tureen.js";
import { type Failure, LimitError, toError, TureenError } from "./errors.js";
import type { Node } from "./node.js";
import { takePanic } from "./panic.js";

const MEBIBYTE = 2 ** 20;
const LEAST_ROOM = 32 * MEBIBYTE;
const MOST_ROOM = 1024 * MEBIBYTE;
/** A page that is parsed again adds its weight to the room, and a new one takes this share back. */
const ROOM_DECAY = 1 / 8;
/** Memory never shrinks, so an instance is replaced when it is this large and nearly all unused. */
const LARGE_MEMORY = 256 * MEBIBYTE;
const NEARLY_UNUSED = 1 / 16;

/** Least recently used first. */
const residents = new Set<Resident<Freeable>>();
let newest: Resident<Freeable> | undefined;
let heldWeight = 0;
let room = LEAST_ROOM;

let isStarted = false;
let readModule: (() => BufferSource) | undefined;
/** Whether the next call gets a new instance. What a trap has left cannot be trusted. */
let isSpoilt = false;
/** More than 1 while the module calls a user's function that uses tureen. */
let depth = 0;

/**
 * Loads the WebAssembly module. Only `tureen/manual` needs this; elsewhere it does nothing.
 *
 * @param module The file `tureen/tureen.wasm`, or where to fetch it. By default it is fetched from
 * beside the package's scripts.
 */
export async function init(
  // `object` stands for `WebAssembly.Module`, which the types of Node lack.
  module?: string | URL | Response | Promise<Response> | ArrayBuffer | ArrayBufferView | object,
): Promise<void> {
  if (isStarted || readModule) return;
  await loadModule({
    module_or_path: module ?? new URL("../wasm/tureen_bg.wasm", import.meta.url),
  });
  isStarted = true;
}

/** @internal Has the module loaded at the first call, so that an import alone costs little. */
export function loadOnDemand(read: () => BufferSource): void {
  readModule = read;
}

function prepare(): void {
  if (!isStarted) {
    if (!readModule) throw new TureenError("tureen is not loaded yet; await init() first");
    initSync({ module: readModule() });
    isStarted = true;
  }
  if (isSpoilt && depth === 0) {
    __wbg_reset_state();
    for (const resident of residents) resident.forget();
    isSpoilt = false;
  }
}

/** @internal Every call into the module goes through here. Only the module may throw in `work`. */
export function call<T>(work: () => T, nodeAt?: (index: number) => Node): T {
  prepare();
  depth += 1;
  let result: T;
  try {
    result = work();
  } catch (thrown) {
    if (typeof thrown === "string") throw toError(JSON.parse(thrown) as Failure, nodeAt);
    isSpoilt = true;
    throw explainCrash(thrown);
  } finally {
    depth -= 1;
  }
  if (isSpoilt) throw new TureenError("a call from within this one crashed");
  return result;
}

function explainCrash(thrown: unknown): unknown {
  const panic = takePanic();
  if (panic !== undefined) return new TureenError(`a bug in tureen: ${panic}`, { cause: thrown });
  // Rust gives up without a panic only when an allocation fails. The second message is
  // wasm-bindgen's for the same, in a build that is not optimized.
  if (thrown instanceof Error && /unreachable|invalid malloc request/.test(thrown.message)) {
    return new LimitError("the input needs more memory than WebAssembly has", { cause: thrown });
  }
  return thrown;
}

/** @internal */
export interface Freeable {
  free(): void;
}

/** @internal An object in the module's memory, which `make` can make again at any time. */
export class Resident<T extends Freeable> {
  readonly #make: () => [object: T, weight: number];
  #object: T | undefined;
  /** About how many bytes it takes, or 0 if it has never been made. */
  #weight = 0;

  constructor(make: () => [object: T, weight: number]) {
    this.#make = make;
  }

  /** `work` must not keep the object. */
  use<R>(work: (object: T) => R, nodeAt?: (index: number) => Node): R {
    if (!this.#object && depth === 0) this.#makeRoom();
    return call(() => work(this.#get()), nodeAt);
  }

  #get(): T {
    if (!this.#object) {
      const wasMadeBefore = this.#weight > 0;
      [this.#object, this.#weight] = this.#make();
      heldWeight += this.#weight;
      room += wasMadeBefore ? this.#weight : -this.#weight * ROOM_DECAY;
      room = Math.min(Math.max(room, LEAST_ROOM), MOST_ROOM);
    }
    if (newest !== this) {
      residents.delete(this);
      residents.add(this);
      // eslint-disable-next-line @typescript-eslint/no-this-alias
      newest = this;
    }
    return this.#object;
  }

  #makeRoom(): void {
    const size = call(() => {
      for (const oldest of residents) {
        if (heldWeight <= room) break;
        oldest.#object?.free();
        oldest.forget();
      }
      return memorySize();
    });
    const needed = Math.max(heldWeight, this.#weight);
    if (size > LARGE_MEMORY && needed < size * NEARLY_UNUSED) isSpoilt = true;
  }

  /** Lets go of the object, which is freed already or is in an instance that is gone. */
  forget(): void {
    this.#object = undefined;
    heldWeight -= this.#weight;
    residents.delete(this);
    if (newest === this) newest = undefined;
  }
}
