// Everything that the package exports. As `tureen/manual`, it loads nothing until `init` is called.

import { rules as listRules } from "../wasm/tureen.js";
import { call } from "./engine.js";
import type { Rule } from "./records.js";

export { Document, parse } from "./document.js";
export { type ApplyOptions, type Content, Editor, type Target } from "./editor.js";
export { init } from "./engine.js";
export {
  EditError,
  LimitError,
  OptionError,
  SelectorError,
  TureenError,
  XPathError,
} from "./errors.js";
export { Node, type NodeKind } from "./node.js";
export type {
  CheckOptions,
  ChunkOptions,
  FormatOptions,
  LinkOptions,
  MarkdownOptions,
  Names,
  ParseOptions,
  RewriteOptions,
  ScrubOptions,
  TextOptions,
  ValueOptions,
  XPathOptions,
} from "./options.js";
export type {
  Attribute,
  Chunk,
  Diagnostic,
  Fix,
  Label,
  Link,
  Metadata,
  ParseIssue,
  Place,
  Position,
  Removal,
  Rule,
  Span,
  Table,
  Token,
} from "./records.js";
export { Policy, sanitize, sanitizeWithReport } from "./sanitize.js";
export type {
  AttributeFilter,
  NamesByElement,
  PolicyOptions,
  Preset,
  ReadOptions,
  Report,
  SanitizeOptions,
} from "./sanitize.js";
export { MainContent, type Scope, type XPathResult } from "./scope.js";
export type { Input } from "./text.js";

/** Every rule of the checker. */
export function rules(): Rule[] {
  return JSON.parse(call(listRules)) as Rule[];
}
