import { Cleaner } from "../wasm/tureen.js";
import { Resident } from "./engine.js";
import type { Names } from "./options.js";
import type { Removal } from "./records.js";
import {
  encodeLossy,
  expectInput,
  expectOptions,
  expectString,
  type Input,
  toJson,
} from "./text.js";

/** Formatting, tables, images and links; what the standard's `setHTML` keeps; or only text. */
export type Preset = "rich" | "standard" | "text";

/** Names for each element, or for `*`. Names alone are for `*`. */
export type NamesByElement = Names | Record<string, Names>;

/** Returns the value to keep, or `null` to remove the attribute. The policy then judges that. */
export type AttributeFilter = (
  element: string,
  name: string,
  value: string,
) => string | null | undefined;

export interface PolicyOptions {
  /** What the other options change; `rich` by default. */
  preset?: Preset;
  /** The elements to keep, in place of the preset's. */
  tags?: Names;
  /** The elements to keep, beside the preset's. */
  addTags?: Names;
  /** The elements to remove with their content. */
  cleanContentTags?: Names;
  /** The elements to remove without their content. */
  unwrapTags?: Names;
  /** What becomes of all other elements. */
  disallowed?: "unwrap" | "escape" | "remove";
  attributes?: NamesByElement;
  addAttributes?: NamesByElement;
  removeAttributes?: NamesByElement;
  /** Such as `data-`, on every element. */
  genericAttributePrefixes?: Names;
  /** The values to allow, for each element and attribute. */
  tagAttributeValues?: Record<string, Record<string, Names>>;
  /** The value to force, for each element and attribute. */
  setTagAttributeValues?: Record<string, Record<string, string>>;
  allowedClasses?: NamesByElement;
  /** The `rel` to force on each `a`. */
  linkRel?: string;
  urlSchemes?: Names;
  urlHosts?: Names;
  /** As `urlHosts`, for all but links. */
  resourceHosts?: Names;
  /** `keep`, `remove`, or a URL to resolve against. */
  urlRelative?: string | URL;
  /** Goes before each `id` and `name`, and before what refers to them. */
  idPrefix?: string;
  /** The CSS properties to keep, where `style` is allowed. */
  filterStyleProperties?: Names;
  attributeFilter?: AttributeFilter;
  /** `false` keeps comments. */
  stripComments?: boolean;
  /** Make links of the URLs and email addresses in text. */
  linkify?: boolean;
  /** Let the other options allow what can run script. */
  unsafe?: boolean;
}

/** How to read the input. */
export interface ReadOptions {
  /** Read and write a whole page. */
  document?: boolean;
  /** The element that the snippet is the content of, if that is not a `div`. */
  fragment?: string;
  encoding?: string;
  maxSize?: number;
}

export interface SanitizeOptions extends PolicyOptions, ReadOptions {}

export interface Report {
  html: string;
  /** In source order. */
  removals: Removal[];
}

/** About the bytes of a policy's tables. */
const POLICY_WEIGHT = 200_000;

/** What `sanitize` keeps: a preset, and changes to it. For many calls, build it once. */
export class Policy {
  #cleaner: Resident<Cleaner>;
  readonly #filter: AttributeFilter | undefined;

  /** @throws {OptionError} If the options are unknown or contradict each other. */
  constructor(options?: PolicyOptions | Preset) {
    const { attributeFilter, ...rest } = expectOptions<PolicyOptions>(withPreset(options));
    const json = toJson(rest);
    this.#filter = attributeFilter;
    this.#cleaner = build(() => Cleaner.from_options(json));
  }

  /** Reads the content of a policy file, such as a configuration for the standard's `setHTML`. */
  static fromJson(json: string): Policy {
    expectString(json, "a policy file's content");
    const policy = new Policy();
    policy.#cleaner = build(() => Cleaner.from_file(json));
    return policy;
  }

  /** `sanitize(html, this)`. */
  clean(html: Input, options?: ReadOptions): string {
    return this.run(html, expectOptions(options)).html;
  }

  /** @internal */
  run(html: Input, options: ReadOptions & { report?: boolean }): Report {
    const [input, json, isText] = [expectInput(html), toJson(options), typeof html === "string"];
    const filter = this.#filter && new GuardedFilter(this.#filter);
    const [clean = "", removals = ""] = this.#cleaner.use((cleaner) =>
      cleaner.clean(typeof input === "string" ? encodeLossy(input) : input, isText, json, filter),
    );
    if (filter?.failure) throw filter.failure.thrown;
    return { html: clean, removals: JSON.parse(removals) as Removal[] };
  }
}

/** Keeps an exception from passing through the module, which could not clean up after it. */
class GuardedFilter {
  readonly #filter: AttributeFilter;
  failure: { thrown: unknown } | undefined;

  constructor(filter: AttributeFilter) {
    this.#filter = filter;
  }

  ask(element: string, name: string, value: string): string | undefined {
    if (this.failure) return undefined;
    try {
      const answer = this.#filter(element, name, value) ?? undefined;
      return answer === undefined ? answer : expectString(answer, "the result of attributeFilter");
    } catch (thrown) {
      this.failure = { thrown };
      return undefined;
    }
  }
}

function build(make: () => Cleaner): Resident<Cleaner> {
  const cleaner = new Resident(() => [make(), POLICY_WEIGHT]);
  // A bad option is an error now, and not at the first use.
  cleaner.use(() => undefined);
  return cleaner;
}

function withPreset<T>(options: T | Preset): T | { preset: Preset } {
  return typeof options === "string" ? { preset: options as Preset } : options;
}

const presets = new Map<Preset, Policy>();

function policyFor(options: PolicyOptions): Policy {
  const { preset = "rich", ...changes } = options;
  if (Object.keys(changes).length > 0) return new Policy(options);
  const policy = presets.get(preset) ?? new Policy(preset);
  presets.set(preset, policy);
  return policy;
}

type Choice = Policy | Preset | SanitizeOptions | undefined;

function run(
  html: Input,
  choice: Choice,
  reading: ReadOptions | undefined,
  report: boolean,
): Report {
  if (choice instanceof Policy) return choice.run(html, { ...expectOptions(reading), report });
  const all: SanitizeOptions = {
    ...expectOptions<SanitizeOptions>(withPreset(choice)),
    ...expectOptions(reading),
  };
  const { document, fragment, encoding, maxSize, ...policy } = all;
  return policyFor(policy).run(html, { document, fragment, encoding, maxSize, report });
}

/**
 * Makes untrusted HTML safe to show as the content of an element. The output is parsed again, with
 * scripts on and off, until it holds only what the policy allows.
 *
 * @throws {LimitError} If the input passes a limit.
 */
export function sanitize(
  html: Input,
  policy?: Policy | Preset | SanitizeOptions,
  options?: ReadOptions,
): string {
  return run(html, policy, options, false).html;
}

/** Like {@link sanitize}, and also tells what was removed. */
export function sanitizeWithReport(
  html: Input,
  policy?: Policy | Preset | SanitizeOptions,
  options?: ReadOptions,
): Report {
  return run(html, policy, options, true);
}
