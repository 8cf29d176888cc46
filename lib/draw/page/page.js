// Shows what the library worked out; it knows no rules. lib/draw/page.h describes the data.
"use strict";

const byId = (id) => document.getElementById(id);

// The data has an item a line, and each is parsed only when it is needed.
const items = byId("data").textContent.trim().slice(1, -1).split(",\n");
const games = items.filter((item) => item.startsWith("{"));
const shared = (index) => (index === undefined ? "" : JSON.parse(items[index]));
const gameAt = (index) => JSON.parse(games[index]);
const [UNKNOWN, FIRST, SECOND] = [0, 1, 2];

function element(tag, text, className) {
  const made = document.createElement(tag);
  if (text) made.textContent = text;
  if (className) made.className = className;
  return made;
}

// Not scrollIntoView, which on a phone would scroll the board out of sight.
function reveal(pane, top, height) {
  if (top < pane.scrollTop || top + height > pane.scrollTop + pane.clientHeight)
    pane.scrollTop = top - pane.clientHeight / 2;
}

const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
const plural = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

// The tree of one game

// Makes a node of each ply, and returns the first. `route` lists the turns off the main line.
function growLine(plies, parent, route) {
  let first = null;
  for (const [word, changes, outcome, notes = {}] of plies) {
    const ply = parent ? parent.ply + 1 : 0;
    const node = { ...notes, move: shared(word), changes, outcome, ply, parent, route };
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

const [LEAST_SCALE, MOST_SCALE] = [0.45, 1.6];
let shown = null; // { index, game, root, node, line, marked }

const nameOf = (game, side) =>
  game.players?.[side - 1] || ["First player", "Second player"][side - 1];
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
    .map(shared)
    .sort((a, b) => a[0] - b[0])
    .map(
      ([, glyph, x, y, scale]) =>
        `<g transform="translate(${x} ${y}) scale(${scale})">${shared(glyph)}</g>`,
    )
    .join("");
}

// A board too large to read whole scrolls, and follows the move.
function followMove() {
  const pane = byId("window");
  const move = byId("sprites").querySelector(".played, .illegal") ?? byId("sprites").lastChild;
  if (!move) return;
  const [box, view] = [move, pane].map((shape) => shape.getBoundingClientRect());
  if (box.left < view.left || box.right > view.right)
    pane.scrollLeft += box.left - view.left - view.width / 2;
  if (box.top < view.top || box.bottom > view.bottom)
    pane.scrollTop += box.top - view.top - view.height / 2;
}

function drawStrip(line) {
  const bars = (side, top) =>
    line.map((node, x) => (node.outcome === side ? `M${x} ${top}h1v8h-1z` : "")).join("");
  byId("winning").hidden = line.every((node) => node.outcome === UNKNOWN);
  byId("strip").setAttribute("viewBox", `0 0 ${line.length} 20`);
  byId("strip-first").setAttribute("d", bars(FIRST, 2));
  byId("strip-second").setAttribute("d", bars(SECOND, 10));
  byId("strip-middle").setAttribute("d", `M0 10H${line.length}`);
  byId("strip-mistakes").setAttribute(
    "d",
    line.map((node, x) => (node.mistake ? `M${x} 0v20` : "")).join(""),
  );
}

function moveButton(node, text, className) {
  const button = element("button", text, className);
  button.addEventListener("click", () => go(node));
  return button;
}

function listLine(first, container, lastPly = Infinity) {
  const DEEPEST_INDENT = 8;
  for (let node = first; node && node.ply <= lastPly; node = node.next) {
    node.button = moveButton(node, moveText(node));
    node.button.classList.add(!node.ply ? "wide" : node.ply % 2 ? "first" : "second");
    node.button.classList.toggle("mistake", Boolean(node.mistake));
    node.button.classList.toggle("faulty", Boolean(node.error));
    container.append(node.button);
    if (node.error) container.append(element("p", node.error, "error"));
    if (node.comment) container.append(element("p", node.comment, "comment"));
    for (const variation of node.variations) {
      const deep = variation.route.length > DEEPEST_INDENT;
      container.append(
        listLine(variation, element("div", "", deep ? "variation deep" : "variation")),
      );
    }
  }
  return container;
}

// Of a very long game, only the moves around this one.
function listMoves(around) {
  const REACH = 500;
  const first = advance(shown.root, around.ply - REACH);
  const last = advance(around, around.ply + REACH);
  const more = (node) => (node ? [moveButton(node, "…", "wide")] : []);
  byId("moves").replaceChildren(...more(first.parent));
  listLine(first, byId("moves"), last.ply).append(...more(last.next));
}

function markMove(node) {
  const listed = node.insteadOf?.better.includes(node) ? node.insteadOf : node;
  if (!listed.button?.isConnected) listMoves(mainLineOf(listed));
  shown.marked?.removeAttribute("aria-current");
  shown.marked = listed.button;
  shown.marked.setAttribute("aria-current", "true");
  reveal(byId("moves"), shown.marked.offsetTop, shown.marked.offsetHeight);
}

function verdictOf(game, node) {
  if (node.error && !node.outcome) return "";
  const turn = node.ply % 2 ? SECOND : FIRST;
  const [next, other] = [turn, FIRST + SECOND - turn].map((side) => nameOf(game, side));
  const mistake = node.mistake ? `A mistake: ${other} could have won. ` : "";
  if (node.over) return `${mistake}No move is left: ${nameOf(game, node.outcome)} wins.`;
  if (node.outcome === UNKNOWN) return `${next} is to move. This position is not solved.`;
  if (node.outcome === turn) return `${mistake}${next} is to move, and wins with best play.`;
  return `${next} is to move, but ${other} wins with best play.`;
}

function describe(game, node) {
  byId("caption").textContent = moveText(node);
  byId("verdict").textContent = verdictOf(game, node);
  byId("error").textContent = node.error ?? "";
  byId("comment").textContent = node.comment ?? "";
  const better = node.better.map((move) => moveButton(move, move.move));
  if (better.length) byId("better").replaceChildren("Better: ", ...better);
  else if (node.insteadOf)
    byId("better").replaceChildren(
      "Instead of ",
      moveButton(node.insteadOf, moveText(node.insteadOf)),
    );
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
  followMove();
  describe(shown.game, node);
  markMove(node);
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
  const game = gameAt(index);
  const [width, height] = game.size;
  shown = { index, game, root: growLine(game.line, null, []), line: [] };
  document.title = byId("title").textContent = titleOf(game, index);
  const players = game.title && game.players?.join(" – ");
  byId("about").textContent = [players, shared(game.rules), resultOf(game)]
    .filter(Boolean)
    .join(" · ");
  byId("first-wins").textContent = `▲ ${nameOf(game, FIRST)} winning`;
  byId("second-wins").textContent = `▼ ${nameOf(game, SECOND)} winning`;
  byId("board").setAttribute("viewBox", `0 0 ${width} ${height}`);
  Object.assign(byId("board").style, {
    maxWidth: `${width * MOST_SCALE}px`,
    minWidth: `${width * LEAST_SCALE}px`,
    minHeight: `${height * LEAST_SCALE}px`,
  });
  byId("backdrop").innerHTML = shared(game.backdrop);
  byId("legend").innerHTML = shared(game.legend);
  byId("tags").replaceChildren(
    ...(game.tags ?? []).flatMap(([key, value]) => [element("dt", key), element("dd", value)]),
  );
  byId("window").hidden = !width;
  byId("game").hidden = false;
  revealListed();
}

function showAddress() {
  clearTimeout(addressTimer);
  const address = new URLSearchParams(location.hash.slice(1));
  const number = (name) => Math.max(0, parseInt(address.get(name), 10) || 0);
  const index = Math.min(Math.max(number("game"), 1), games.length) - 1;
  if (shown?.index !== index) openGame(index);
  show(follow(shown.root, address.get("line")?.split(",") ?? [], number("ply")));
}

// The list of games. Only the rows in sight exist, so thousands cost nothing.

const ROW_HEIGHT = 54;
let matching = [...games.keys()];
let searchable = null;

const folded = (text) => text.normalize("NFKC").toLowerCase();

function summaryOf(game) {
  const mistakes = game.line.filter((ply) => ply[3]?.mistake).length;
  const counts = [plural(game.line.length - 1, "move"), mistakes && plural(mistakes, "mistake")];
  return [resultOf(game), ...counts, shared(game.rules)].filter(Boolean).join(" · ");
}

function rowFor(index) {
  const game = gameAt(index);
  const row = element("a");
  row.href = addressOf(index);
  row.title = `${titleOf(game, index)}\n${summaryOf(game)}`;
  row.style.height = `${ROW_HEIGHT}px`;
  row.append(
    element("span", `${index + 1}. ${titleOf(game, index)}`),
    element("small", summaryOf(game)),
  );
  return row;
}

function listGames() {
  const list = byId("rows");
  const first = Math.max(0, Math.floor(byId("games").scrollTop / ROW_HEIGHT) - 10);
  const inSight = matching.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 20);
  // Rows that stay are left in place, so that they keep the keyboard's focus.
  const kept = new Map([...list.children].map((row) => [row.hash, row]));
  const rows = inSight.map((index) => kept.get(addressOf(index)) ?? rowFor(index));
  for (const row of kept.values()) if (!rows.includes(row)) row.remove();
  rows.forEach((row, i) => {
    if (list.children[i] !== row) list.insertBefore(row, list.children[i] ?? null);
    if (inSight[i] === shown.index) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  });
  list.style.height = `${matching.length * ROW_HEIGHT}px`;
  list.style.paddingTop = `${first * ROW_HEIGHT}px`;
}

function revealListed() {
  listGames();
  reveal(byId("games"), Math.max(0, matching.indexOf(shown.index)) * ROW_HEIGHT, ROW_HEIGHT);
  listGames();
}

function search() {
  searchable ??= games.map((_, index) => {
    const game = gameAt(index);
    return folded(
      [`${index + 1}.`, titleOf(game, index), game.players, summaryOf(game), game.tags]
        .flat(2)
        .join(" "),
    );
  });
  const words = folded(byId("search").value).split(/\s+/);
  matching = [...games.keys()].filter((index) =>
    words.every((word) => searchable[index].includes(word)),
  );
  byId("found").textContent = `${grouped(matching.length)} of ${plural(games.length, "game")}`;
  unfold(true);
  byId("games").scrollTop = 0;
  listGames();
}

function unfold(open) {
  byId("library").classList.toggle("open", open);
  byId("fold").setAttribute("aria-expanded", open);
}

function openListed(index) {
  if (index === undefined) return;
  unfold(false);
  location.hash = addressOf(index);
}

const stepGame = (step) => openListed(matching[matching.indexOf(shown.index) + step]);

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

const otherKeys = {
  n: () => stepGame(1),
  p: () => stepGame(-1),
  "/": () => byId("search").focus(),
};

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.target === byId("search")) {
    if (event.key === "Enter") openListed(matching[0]);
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
  for (const [id, step] of Object.entries(steps))
    byId(id).addEventListener("click", () => go(step(shown.node)));
  byId("strip").addEventListener("click", (event) => {
    const box = byId("strip").getBoundingClientRect();
    go(shown.line[Math.floor(((event.clientX - box.left) / box.width) * shown.line.length)]);
  });
  byId("games").addEventListener("scroll", listGames);
  addEventListener("resize", listGames);
  byId("games").addEventListener("click", () => unfold(false));
  byId("fold").addEventListener("click", () => {
    unfold(!byId("library").classList.contains("open"));
    revealListed();
  });
  byId("search").addEventListener("input", search);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", showAddress);
  byId("fold").textContent = byId("found").textContent = plural(games.length, "game");
  byId("library").hidden = games.length === 1;
  showAddress();
}

if (games.length) start();
else byId("empty").hidden = false;
