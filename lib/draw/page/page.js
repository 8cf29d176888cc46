// Shows what the library worked out; it knows no rules. lib/draw/page.h describes the data.
"use strict";

const byId = (id) => document.getElementById(id);
const shared = JSON.parse(byId("data").textContent);
const games = shared.filter((item) => item.line);
const [UNKNOWN, FIRST, SECOND] = [0, 1, 2];

function element(tag, text, className) {
  const made = document.createElement(tag);
  if (text) made.textContent = text;
  if (className) made.className = className;
  return made;
}

function markCurrent(container, chosen) {
  container.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!chosen) return;
  chosen.setAttribute("aria-current", "true");
  // Not scrollIntoView, which on a phone would scroll the board out of sight.
  const above = chosen.offsetTop - container.scrollTop;
  if (above < 0 || above + chosen.offsetHeight > container.clientHeight)
    container.scrollTop = chosen.offsetTop - container.clientHeight / 2;
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// The tree of one game

// Makes a node of each ply, and returns the first. `route` lists the turns off the main line.
function growLine(plies, parent, route) {
  let first = null;
  for (const [word, changes, outcome, notes = {}] of plies) {
    const ply = parent ? parent.ply + 1 : 0;
    const node = { ...notes, move: shared[word], changes, outcome, ply, parent, route };
    const lines = [...(notes.variations ?? []), ...(notes.better ?? []).map((move) => [move])];
    node.branches = lines.map((line, i) => growLine(line, parent, [...route, `${ply}.${i + 1}`]));
    node.variations = node.branches.slice(0, notes.variations?.length ?? 0);
    node.better = node.branches.slice(node.variations.length);
    for (const branch of node.branches) branch.insteadOf = node;
    if (first) parent.next = node;
    first ??= node;
    parent = node;
  }
  return first;
}

function advance(node, ply) {
  while (node.ply < ply && node.next) node = node.next;
  return node;
}

function pathTo(node) {
  const path = [];
  for (; node; node = node.parent) path.push(node);
  return path.reverse();
}

function follow(root, route, ply) {
  let node = root;
  for (const turn of route) {
    const [at, branch] = turn.split(".").map(Number);
    node = advance(node, at);
    node = node.branches[branch - 1] ?? node;
  }
  node = advance(node, ply);
  while (node.ply > ply && node.parent) node = node.parent;
  return node;
}

function mainLineOf(node) {
  while (node.route.length) node = node.insteadOf ?? node.parent;
  return node;
}

// The move before or after this one among those that were possible instead of each other.
function alternative(node, step) {
  let main = node;
  while (main.insteadOf) main = main.insteadOf;
  const withBranches = (move) => [move, ...move.branches.flatMap(withBranches)];
  const all = withBranches(main);
  return all[all.indexOf(node) + step];
}

function nextMistake(node) {
  do node = node.next;
  while (node && !node.mistake);
  return node;
}

const moveText = (node) => (node.ply ? `${node.ply}. ${node.move}${node.mark ?? ""}` : "Start");

// The game on show

let shown = null; // { index, game, root, node, line }

const nameOf = (game, side) => game.players?.[side - 1] || ["First player", "Second player"][side - 1];
const titleOf = (game, index) => game.title || game.players?.join(" – ") || `Game ${index + 1}`;

function resultOf(game) {
  if (game.faulty) return "faulty record";
  return game.winner ? `${nameOf(game, game.winner)} won` : "unfinished";
}

function addressOf(index, node) {
  const line = node?.route.length ? `&line=${node.route.join(",")}` : "";
  return `#game=${index + 1}${node?.ply ? `&ply=${node.ply}` : ""}${line}`;
}

function drawBoard(node) {
  const present = new Set();
  for (const { changes } of pathTo(node))
    for (const sprite of changes) if (!present.delete(sprite)) present.add(sprite);
  // Glyphs are the library's own markup; all that authors wrote goes through textContent.
  byId("sprites").innerHTML = [...present]
    .map((sprite) => shared[sprite])
    .sort((a, b) => a[0] - b[0])
    .map(([, glyph, x, y, scale]) =>
      `<g transform="translate(${x} ${y}) scale(${scale})">${shared[glyph]}</g>`)
    .join("");
}

function drawStrip(line) {
  const bars = (side, top) =>
    line.map((node, x) => (node.outcome === side ? `M${x} ${top}h1v8h-1z` : "")).join("");
  byId("winning").hidden = line.every((node) => node.outcome === UNKNOWN);
  byId("strip").setAttribute("viewBox", `0 0 ${line.length} 20`);
  byId("strip-first").setAttribute("d", bars(FIRST, 2));
  byId("strip-second").setAttribute("d", bars(SECOND, 10));
  byId("strip-middle").setAttribute("d", `M0 10H${line.length}`);
  byId("strip-mistakes").setAttribute("d", line.map((node, x) => (node.mistake ? `M${x} 0v20` : "")).join(""));
}

function moveButton(node, text) {
  const button = element("button", text);
  button.addEventListener("click", () => go(node));
  return button;
}

function listLine(first, container) {
  const DEEPEST_INDENT = 8;
  for (let node = first; node; node = node.next) {
    node.button = moveButton(node, moveText(node));
    node.button.classList.add(!node.ply ? "start" : node.ply % 2 ? "first" : "second");
    node.button.classList.toggle("mistake", Boolean(node.mistake));
    node.button.classList.toggle("faulty", Boolean(node.error));
    container.append(node.button);
    if (node.error) container.append(element("p", node.error, "error"));
    if (node.comment) container.append(element("p", node.comment, "comment"));
    for (const variation of node.variations) {
      const deep = variation.route.length > DEEPEST_INDENT;
      container.append(listLine(variation, element("div", "", deep ? "variation deep" : "variation")));
    }
  }
  return container;
}

function verdictOf(game, node) {
  if (node.error && !node.outcome) return "";
  const mistake = node.mistake ? `A mistake: ${nameOf(game, 2 - (node.ply % 2))} could have won. ` : "";
  if (node.over) return `${mistake}No move is left: ${nameOf(game, node.outcome)} wins.`;
  const turn = `${mistake}${nameOf(game, 1 + (node.ply % 2))} to move`;
  return node.outcome ? `${turn}; ${nameOf(game, node.outcome)} wins with best play.` : `${turn}; not solved.`;
}

function describe(game, node) {
  byId("caption").textContent = moveText(node);
  byId("verdict").textContent = verdictOf(game, node);
  byId("error").textContent = node.error ?? "";
  byId("comment").textContent = node.comment ?? "";
  const better = node.better.map((move) => moveButton(move, move.move));
  if (better.length) byId("better").replaceChildren("Better: ", ...better);
  else if (node.insteadOf) byId("better").replaceChildren("Instead of ", moveButton(node.insteadOf, moveText(node.insteadOf)));
  else byId("better").replaceChildren();
}

function show(node) {
  shown.node = node;
  if (shown.line[node.ply] !== node || shown.line.at(-1).route !== node.route) {
    shown.line = pathTo(advance(node, Infinity));
    drawStrip(shown.line);
  }
  byId("strip-cursor").setAttribute("x", node.ply);
  drawBoard(node);
  describe(shown.game, node);
  markCurrent(byId("moves"), node.button ?? node.insteadOf.button);
  for (const [id, step] of Object.entries(steps)) byId(id).disabled = !step(node);
  byId("leave").hidden = byId("leave").disabled;
  byId("link").href = addressOf(shown.index, node);
}

let addressTimer = 0;

function go(node) {
  if (!node) return;
  show(node);
  // Browsers refuse a burst of changes to the address, as from a key held down.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", byId("link").href), 150);
}

function openGame(index) {
  const game = games[index];
  const [width, height] = game.size;
  shown = { index, game, root: growLine(game.line, null, []), line: [] };
  document.title = byId("title").textContent = titleOf(game, index);
  const players = game.title && game.players?.join(" – ");
  byId("about").textContent = [players, shared[game.rules], resultOf(game)].filter(Boolean).join(" · ");
  byId("first-wins").textContent = `▲ ${nameOf(game, FIRST)} winning`;
  byId("second-wins").textContent = `▼ ${nameOf(game, SECOND)} winning`;
  byId("board").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("board").style.maxWidth = `${width * 1.6}px`;
  byId("backdrop").innerHTML = shared[game.backdrop] ?? "";
  byId("legend").innerHTML = shared[game.legend] ?? "";
  byId("moves").replaceChildren();
  listLine(shown.root, byId("moves"));
  byId("tags").replaceChildren(
    ...(game.tags ?? []).flatMap(([key, value]) => [element("dt", key), element("dd", value)]));
  byId("board").style.display = width ? "" : "none";
  byId("game").hidden = false;
  markListed();
}

function showAddress() {
  clearTimeout(addressTimer);
  const address = new URLSearchParams(location.hash.slice(1));
  const number = (name) => Math.max(0, parseInt(address.get(name), 10) || 0);
  const index = Math.min(Math.max(number("game"), 1), games.length) - 1;
  if (shown?.index !== index) openGame(index);
  show(follow(shown.root, address.get("line")?.split(",") ?? [], number("ply")));
}

// The list of games. Rows are made as they are scrolled to, so thousands cost nothing at first.

const ROWS_AT_ONCE = 100;
let matching = games.map((_, index) => index);
let searchable = null;

const folded = (text) => text.normalize("NFKC").toLowerCase();

function summaryOf(game) {
  const mistakes = game.line.filter((ply) => ply[3]?.mistake).length;
  return [resultOf(game), plural(game.line.length - 1, "move"), mistakes && plural(mistakes, "mistake"), shared[game.rules]]
    .filter(Boolean).join(" · ");
}

function listMore() {
  const listed = byId("games").childElementCount;
  for (const index of matching.slice(listed, listed + ROWS_AT_ONCE)) {
    const game = games[index];
    const row = element("a");
    row.href = addressOf(index);
    row.append(element("span", `${index + 1}. ${titleOf(game, index)}`), element("small", summaryOf(game)));
    byId("games").append(row);
  }
}

function markListed() {
  const place = matching.indexOf(shown.index);
  while (byId("games").childElementCount <= place) listMore();
  markCurrent(byId("games"), byId("games").children[place]);
}

function search() {
  searchable ??= games.map((game, index) => folded(
    [`${index + 1}.`, titleOf(game, index), game.players, summaryOf(game), game.tags].flat(2).join(" ")));
  const words = folded(byId("search").value).split(/\s+/);
  matching = [...searchable.keys()].filter((index) => words.every((word) => searchable[index].includes(word)));
  byId("games").replaceChildren();
  byId("games").scrollTop = 0;
  listMore();
  byId("games").children[matching.indexOf(shown.index)]?.setAttribute("aria-current", "true");
  byId("found").textContent = `${matching.length.toLocaleString("en")} of ${plural(games.length, "game")}`;
  unfold(true);
}

function unfold(open) {
  byId("library").classList.toggle("open", open);
  byId("fold").setAttribute("aria-expanded", open);
}

function stepGame(step) {
  const index = matching[matching.indexOf(shown.index) + step];
  if (index !== undefined) location.hash = addressOf(index);
}

// Buttons and keys. A step gives the node that it leads to, if it leads anywhere.

const steps = {
  first: (node) => node.parent && shown.root,
  back: (node) => node.parent,
  forward: (node) => node.next,
  last: (node) => node.next && advance(node, Infinity),
  mistake: nextMistake,
  leave: (node) => node.route.length && mainLineOf(node),
};

const stepKeys = {
  Home: steps.first,
  ArrowLeft: steps.back,
  ArrowRight: steps.forward,
  End: steps.last,
  ArrowDown: (node) => alternative(node, 1),
  ArrowUp: (node) => alternative(node, -1),
  Escape: steps.leave,
  m: steps.mistake,
};

const otherKeys = { n: () => stepGame(1), p: () => stepGame(-1), "/": () => byId("search").focus() };

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.target === byId("search")) {
    if (event.key === "Enter") byId("games").firstChild?.click();
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = stepKeys[key]?.(shown.node);
  if (target || otherKeys[key]) event.preventDefault();
  go(target);
  otherKeys[key]?.();
}

function start() {
  for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", () => go(step(shown.node)));
  byId("strip").addEventListener("click", (event) => {
    const box = byId("strip").getBoundingClientRect();
    go(shown.line[Math.floor(((event.clientX - box.left) / box.width) * shown.line.length)]);
  });
  byId("games").addEventListener("scroll", ({ target }) => {
    if (target.scrollTop + 3 * target.clientHeight > target.scrollHeight) listMore();
  });
  byId("games").addEventListener("click", () => unfold(false));
  byId("fold").addEventListener("click", () => unfold(!byId("library").classList.contains("open")));
  byId("search").addEventListener("input", search);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", showAddress);
  byId("fold").textContent = byId("found").textContent = plural(games.length, "game");
  byId("library").hidden = games.length === 1;
  showAddress();
}

if (games.length) start();
else byId("empty").hidden = false;
