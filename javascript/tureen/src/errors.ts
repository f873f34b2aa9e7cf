import type { Node } from "./node.js";
import type { Span } from "./records.js";

/** The class of every error of tureen's own. One that has no subclass is a bug in tureen. */
export class TureenError extends Error {
  override name = "TureenError";
}

/** An option is unknown, or has a value that cannot be used. */
export class OptionError extends TureenError {
  override name = "OptionError";
}

/** The input passes a limit, or needs more memory than WebAssembly has. Bad markup never does. */
export class LimitError extends TureenError {
  override name = "LimitError";
}

/** A selector is not valid. */
export class SelectorError extends TureenError {
  override name = "SelectorError";
  /** Where the fault is in the selector. */
  declare readonly span: Span;
}

/** An XPath expression is not valid, or cannot be evaluated. */
export class XPathError extends SelectorError {
  override name = "XPathError";
}

/** An edit cannot be made as it was meant. */
export class EditError extends TureenError {
  override name = "EditError";
  /** A stable code for the cause. */
  declare readonly kind: string;
  /** The node that was to be changed. */
  declare readonly node: Node;
}

const CLASSES = { OptionError, LimitError, SelectorError, XPathError, EditError };

/** @internal An error as the module describes it. */
export interface Failure {
  class: keyof typeof CLASSES;
  message: string;
  node?: number;
}

/** @internal */
export function toError(failure: Failure, nodeAt?: (index: number) => Node): TureenError {
  const { class: name, message, node, ...details } = failure;
  const error = Object.assign(new CLASSES[name](message), details);
  return node === undefined ? error : Object.assign(error, { node: nodeAt?.(node) });
}
