// Builds the document. Strings only ever become text nodes, so users' names stay text.

/** A child may be null, or a list that is too long to pass as arguments. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  children.flat().forEach((child) => child === null || node.append(child));
  return node;
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);
const note = (text) => element("p", { className: "note" }, text);
const controls = (...children) => element("div", { className: "controls" }, ...children);

const MAX_CHOICES = 1000;

/** About `most` of the items: an even spread, and the one at `kept` with its neighbours. */
function thinned(items, most, kept, neighbours = most / 4) {
  const stride = Math.ceil(items.length / most);
  return items.filter((item, at) => at % stride === 0 || Math.abs(at - kept) <= neighbours);
}

/** A labelled choice among strings, or null if there is nothing to choose. */
function choice(label, values, current, onChange, describe = (value) => value) {
  if (values.length < 2) {
    return null;
  }
  const options = thinned(values, MAX_CHOICES, values.indexOf(current)).map(
    (value) => new Option(describe(value), value, false, value === current),
  );
  const select = element("select", { name: label, onchange: () => onChange(select.value) }, options);
  return element("label", {}, `${label} `, select);
}

/** Replaces a node's content, freeing its charts and keeping the keyboard's focus. */
function refill(node, children) {
  const focused = node.contains(document.activeElement) ? document.activeElement.name : null;
  node.querySelectorAll("canvas").forEach((canvas) => Chart.getChart(canvas)?.destroy());
  node.replaceChildren(...children.filter((child) => child !== null));
  [...node.querySelectorAll("select")]
    .find((select) => select.name === focused)
    ?.focus({ preventScroll: true });
}

const slug = (title) =>
  title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

/** Appends a section, links it from the header and returns the node for its content. */
function addSection(title) {
  const content = element("div");
  const id = slug(title);
  document
    .querySelector("main")
    .append(element("section", { id }, element("h2", {}, title), content));
  document.querySelector("nav").append(element("a", { href: `#${id}` }, title));
  return content;
}
