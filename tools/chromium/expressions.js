// Seeded XPath expressions, made of the names and values that a page has.
//
// Where Chromium departs from XPath 1.0 we follow the standard, and the expressions leave that out:
// it writes a number with six digits, and counts a string's length in UTF-16.

const list = (text) => text.trim().split(/\s+/);

const NEAR_AXES = list("child parent self following-sibling preceding-sibling ancestor ancestor-or-self");
const FAR_AXES = list("descendant descendant-or-self following preceding");
const COMPARISONS = list("= != < <= > >=");

/** `words` has the page's `names`, `attributes` and `texts`. */
export function expressionMaker(random, words) {
  const pick = (choices) => random.pick(choices);
  const oneOf = (...makers) => pick(makers)();
  const small = () => pick([1, 1, 2, 3, 5]);
  const name = () => pick(words.names);
  const attribute = () => `@${pick(words.attributes)[0]}`;
  const test = () => oneOf(name, name, name, () => "*", () => pick(["node()", "text()", "comment()"]));

  const position = () =>
    oneOf(
      small,
      () => "last()",
      () => `last() - ${small()}`,
      () => `position() ${pick(COMPARISONS)} ${small()}`,
      () => `position() mod ${small() + 1} = 1`,
    );

  function onAttribute() {
    const [key, value] = pick(words.attributes);
    return pick([
      `@${key}`,
      `@${key} = '${value}'`,
      `@${key} != '${value}'`,
      `@* = '${value}'`,
      `starts-with(@${key}, '${value.slice(0, 3)}')`,
      `contains(concat(' ', normalize-space(@${key}), ' '), ' ${value.split(" ")[0]} ')`,
      `@${key} ${pick(COMPARISONS)} ${small()}`,
      `@${key} = ${pick(NEAR_AXES)}::*/@${key}`,
    ]);
  }

  function onText() {
    const text = pick(words.texts);
    return pick([
      `contains(., '${text.slice(0, 3)}')`,
      `contains(text(), '${text.slice(1, 3)}')`,
      `normalize-space() = '${text}'`,
      `.//text() = '${text}'`,
      "normalize-space()",
      `contains(translate(., 'ABCDE-', 'abcde'), '${pick([..."abcde"])}')`,
      `substring(normalize-space(), 1, 1) = '${text[0]}'`,
      `substring-before(., '${pick([..." e"])}') != substring-after(., '.')`,
    ]);
  }

  const condition = (depth) =>
    oneOf(
      onAttribute,
      onText,
      () => step(depth),
      () => `${step(depth)}/${step(depth)}`,
      () => `.//${test()}`,
      () => `count(${step(depth)}) ${pick(COMPARISONS)} ${small()}`,
      () => `${pick(["name", "local-name"])}(${step(depth)}) != '${name()}'`,
      () => `not(${condition(depth)})`,
      () => `${onAttribute()} ${pick(["and", "or", "or"])} ${condition(depth)}`,
    );

  function predicates(depth) {
    const one = () => `[${depth > 0 && random.below(10) < 7 ? condition(depth - 1) : position()}]`;
    return Array.from({ length: pick([0, 0, 1, 1, 2]) }, one).join("");
  }

  const step = (depth) => `${pick(NEAR_AXES)}::${test()}${predicates(depth)}`;
  const start = () => `//${oneOf(name, name, () => "*")}${predicates(2)}`;
  // Chromium walks a far axis in full from each node, so those start from few.
  const few = () => `(//${name()})[position() <= ${small()} or position() = last()]`;
  const far = () => `${pick(FAR_AXES)}::${test()}${predicates(1)}`;

  const path = () =>
    oneOf(
      start,
      () => `${start()}/${step(1)}`,
      () => `${start()}/${pick(["..", ".", "*", "text()", "node()", "@*", attribute()])}`,
      () => `${start()}//${pick([name(), "text()", attribute()])}`,
      () => `${few()}/${far()}`,
      () => `${few()}[${far()}]`,
      () => `${few()}/@*/${pick(["..", "ancestor::*[2]", "following::*[1]", "preceding::*[1]"])}`,
      () => `(${start()} | //${attribute()})[${position()}]`,
      () => `id(//${attribute()}) | /node() | /*/${step(1)}`,
    );

  const value = () =>
    pick([
      `count(${path()})`,
      `string(${path()})`,
      `normalize-space(${path()})`,
      `concat(name(${path()}), ' ', namespace-uri(${path()}), ' ', boolean(${path()}))`,
      `${path()} ${pick(COMPARISONS)} //${attribute()}`,
      `sum(//@*[. > 0][. < 9999]) div ${small()} - count(${path()})`,
      `${pick(["round", "floor", "ceiling", "number"])}(-count(${path()}) div 4) * ${small()}`,
      `string-length(name(${path()})) + number(${path()})`,
    ]);

  return () => oneOf(path, path, path, value);
}
