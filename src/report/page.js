// Builds the page from the JSON beside it. Data only ever becomes text nodes, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("data").textContent);
const rules = new Map(run.rules.map((rule) => [rule.id, rule]));

const BATCH = 100;
const RULES_SHOWN = 12;
const FILTERS = ["rule", "status", "path"];
const STATUSES = {
  fixed: { tone: "good", label: "fixed" },
  fixable: { tone: "ready", label: "fixable" },
  unsafe: { tone: "review", label: "to review (unsafe)" },
  "held-back": { tone: "bad", label: "held back" },
  manual: { tone: "manual", label: "manual" },
};
const VERDICT_TONES = {
  identical: "good", compiles: "good", fixed: "good",
  "still-failing": "bad", regressed: "bad", unverified: "neutral",
};

// Characters that would hide or reorder the text around them.
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const visible = (text) => text.replace(INVISIBLE, (c) => encodeURIComponent(c).toLowerCase().replaceAll("%", "\\x"));
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const countOf = (list, test) => list.filter(test).length;
const withStatus = (findings, status) => countOf(findings, (finding) => finding.status === status);

// `spec` is a tag name with any classes, as in "span.tag.good". Empty children are left out.
function element(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const child of children.flat()) {
    if (child) node.append(typeof child === "string" ? visible(child) : child);
  }
  return node;
}

function fill(id, ...children) {
  byId(id).append(...children);
  byId(id).hidden = false;
}

// The summary

function bar(parts) {
  return element("div.bar", parts.filter((part) => part.count).map((part) => {
    const segment = element(`span.${part.tone}`);
    segment.style.flexGrow = part.count;
    segment.title = `${number(part.count)} ${part.label}`;
    return segment;
  }));
}

function filterButton(spec, filter, ...children) {
  const button = element(`button.${spec}`, ...children);
  button.onclick = () => {
    setFilters(filter);
    rememberFilters();
    byId("browser").scrollIntoView();
  };
  return button;
}

function showTotals() {
  const always = [run.command === "apply" ? "fixed" : "fixable", "unsafe", "manual"];
  const parts = Object.entries(STATUSES)
    .map(([status, look]) => ({ ...look, status, count: withStatus(run.findings, status) }))
    .filter((part) => part.count || always.includes(part.status));
  const figures = parts.map(({ tone, label, status, count }) =>
    Object.assign(filterButton(`figure.${tone}`, { status }, element("b", number(count)), label), { disabled: !count }));
  fill("totals", element("div.figures", figures), bar(parts));
}

function showUnits() {
  if (!run.units.length) {
    fill("units", element("p.quiet", run.verified ? "No unit needed compiling." : "This run was not verified. With --verify, nvcc compiles the result."));
    return;
  }
  const outcomes = (compiles) => {
    const passing = countOf(run.units, compiles);
    const unknown = countOf(run.units, (unit) => !compiles(unit) && unit.remaining === "unverified");
    return [
      { tone: "good", label: "compile", count: passing },
      { tone: "bad", label: "fail", count: run.units.length - passing - unknown },
      { tone: "neutral", label: "unverified", count: unknown },
    ];
  };
  const row = (name, parts) => [element("span.quiet", name), bar(parts), element("span", element("b", number(parts[0].count)), ` of ${number(run.units.length)}`)];
  const before = outcomes((unit) => unit.compiled_before);
  const after = outcomes((unit) => unit.compiles_after);
  const used = before.filter((part, i) => part.count || after[i].count);
  fill("units", element("div.chart", row("Before", before), row("After", after)),
    element("div.legend", used.map((part) => element(`span.${part.tone}`, part.label))));
}

function showRules(statuses) {
  const rows = run.rules
    .map((rule) => ({ rule, findings: run.findings.filter((finding) => finding.rule === rule.id) }))
    .sort((a, b) => b.findings.length - a.findings.length)
    .map(({ rule, findings }) => element("tr",
      element("td", filterButton("link", { rule: rule.id }, rule.id)),
      element("td", rule.summary),
      statuses.map((status) => {
        const count = withStatus(findings, status);
        return count ? element("td.count", number(count)) : element("td.count.quiet", "–");
      })));
  const head = element("tr", element("th", "Rule"), element("th", "Reason"), statuses.map((status) => element("th.count", status)));
  const table = element("table", head, rows.slice(0, RULES_SHOWN));
  fill("rules", table);
  if (rows.length > RULES_SHOWN) {
    const more = element("button.link", `Show all ${rows.length} rules`);
    more.onclick = () => {
      table.append(...rows.slice(RULES_SHOWN));
      more.remove();
    };
    fill("rules", more);
  }
}

function showConcerns() {
  for (const { title, list } of run.concerns) {
    const items = list.map(({ place, lead, detail }) =>
      element("li", element("code", place), " ", element("span.quiet", lead), element("pre", detail)));
    fill("concerns", element("details", element("summary", title, " ", element("span.quiet", `(${number(list.length)})`)), element("ul", items)));
  }
}

function showSteps() {
  const rows = run.steps.map((step) => element("tr", element("td", element("code", step.command)), element("td.quiet", step.purpose)));
  if (rows.length) fill("steps", element("table", rows));
}

// Diffs

const tokensOf = (lines) => lines.flatMap((text, line) =>
  (text.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? []).map((token) => ({ token, line, changed: true })));

// Clears `changed` on a longest common subsequence; of a huge hunk, only on the common ends.
function matchTokens(a, b) {
  const keep = (i, j) => { a[i].changed = b[j].changed = false; };
  let start = 0, endA = a.length, endB = b.length;
  for (; start < endA && start < endB && a[start].token === b[start].token; start++) keep(start, start);
  while (start < endA && start < endB && a[endA - 1].token === b[endB - 1].token) keep(--endA, --endB);
  const height = endA - start, width = endB - start;
  if (height * width > 250000) return;
  const longest = Array.from({ length: height + 1 }, () => new Uint16Array(width + 1));
  const equal = (i, j) => a[start + i].token === b[start + j].token;
  for (let i = height; i--;) {
    for (let j = width; j--;) {
      longest[i][j] = equal(i, j) ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < height && j < width;) {
    if (equal(i, j)) keep(start + i++, start + j++);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
}

function markedCells(spec, lines, tokens, marks) {
  const cells = lines.map(() => element(spec));
  for (const { token, line, changed } of tokens) {
    const cell = cells[line];
    if (!marks || !changed || (!cell.lastChild && !token.trim())) cell.append(token);
    else if (cell.lastChild?.nodeName === "MARK") cell.lastChild.append(token);
    else cell.append(element("mark", token));
  }
  cells.forEach((cell) => cell.normalize());
  return cells;
}

function hunkRows({ line, above, before, after, below }) {
  const context = (first) => (text, i) => element("tr.context", element("td", `${first + i}`), element("td", text), element("td", text));
  const oldTokens = tokensOf(before), newTokens = tokensOf(after);
  const marks = before.length && after.length;
  matchTokens(oldTokens, newTokens);
  const old = markedCells("td.old", before, oldTokens, marks);
  const fresh = markedCells("td.new", after, newTokens, marks);
  const changed = Array.from({ length: Math.max(old.length, fresh.length) }, (_, i) =>
    element("tr", element("td", old[i] ? `${line + i}` : "+"), old[i] ?? element("td"), fresh[i] ?? element("td")));
  return [...above.map(context(line - above.length)), ...changed, ...below.map(context(line + before.length))];
}

const sourceTable = (rows) => element("table.source", element("colgroup", element("col")), rows);

// A hunk is headed by its path when that differs from the one before.
function diffTable(hunks, path) {
  return sourceTable(hunks.flatMap((hunk, i) => {
    const heading = Object.assign(element("th", hunk.path), { colSpan: 3 });
    return [hunk.path !== (i ? hunks[i - 1].path : path) && element("tr", heading), ...hunkRows(hunk)];
  }));
}

function excerptTable({ line, excerpt }) {
  return sourceTable(excerpt.map(([before, mark, after], i) =>
    element("tr", element("td", `${line + i}`), element("td", before, element("mark", mark), after))));
}

// Findings

function verdictTag(finding) {
  if (finding.verdict) return element(`span.tag.${VERDICT_TONES[finding.verdict]}`, `nvcc: ${finding.verdict}`);
  return finding.not_compiled && element("span.tag.neutral", "nvcc: not compiled");
}

function reasonOf(rule) {
  const line = [element("code", rule.id), rule.summary && ` · ${rule.summary}`];
  if (!rule.doc?.trim()) return element("div.reason", line);
  const paragraphs = rule.doc.trim().split(/\n{2,}/).map((text) => element("p", text.replace(/\n(?![-\s])/g, " ")));
  return element("details.reason", element("summary", line), paragraphs);
}

function findingView(finding) {
  const { tone } = STATUSES[finding.status];
  return element("article.finding",
    element("div.headline",
      element(`span.tag.${tone}`, finding.status),
      element("code.quiet", `${finding.line}:${finding.column}`),
      element("span.message", finding.message),
      verdictTag(finding)),
    reasonOf(rules.get(finding.rule)),
    finding.hunks ? diffTable(finding.hunks, finding.path) : excerptTable(finding),
    finding.notes.map((note) => element(`pre.note.${tone}`, note)));
}

// Only the findings that have been scrolled to are in the document.
const list = { matching: [], shown: 0, perFile: new Map() };

const nearEnd = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore(), { rootMargin: "800px" });

function showMore() {
  const end = Math.min(list.shown + BATCH, list.matching.length);
  for (; list.shown < end; list.shown++) {
    const finding = list.matching[list.shown];
    if (finding.path !== list.matching[list.shown - 1]?.path) {
      const heading = element("summary", element("code", finding.path), " ", element("span.quiet", counted(list.perFile.get(finding.path), "finding")));
      byId("findings").append(Object.assign(element("details.file", heading), { open: true }));
    }
    byId("findings").lastChild.append(findingView(finding));
  }
  byId("more").hidden = end === list.matching.length;
}

function showFindings() {
  const [rule, status, path] = FILTERS.map((name) => byId(name).value);
  const part = path.trim().toLowerCase();
  list.matching = run.findings.filter((finding) =>
    (!rule || finding.rule === rule) && (!status || finding.status === status) && finding.path.toLowerCase().includes(part));
  list.shown = 0;
  list.perFile.clear();
  for (const finding of list.matching) list.perFile.set(finding.path, (list.perFile.get(finding.path) ?? 0) + 1);
  byId("count").textContent = `${number(list.matching.length)} of ${counted(run.findings.length, "finding")}`;
  byId("insertions").hidden = !run.insertions.length || Boolean(rule || status || part);
  byId("findings").replaceChildren();
  showMore();
}

function setFilters(values) {
  for (const name of FILTERS) byId(name).value = values[name] ?? "";
  showFindings();
}

// The filters live in the address too, so that a view can be passed on.
function rememberFilters() {
  const chosen = FILTERS.map((name) => [name, byId(name).value]).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
}

function recallFilters() {
  setFilters(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
}

function showBrowser(statuses) {
  const option = (value) => Object.assign(element("option", value), { value });
  const files = new Set(run.insertions.map((hunk) => hunk.path)).size;
  byId("rule").append(...[...rules.keys()].map(option));
  byId("status").append(...statuses.map(option));
  byId("insertions").append(element("summary", `Includes and definitions added to ${counted(files, "file")}`), diffTable(run.insertions));
  byId("filters").oninput = () => {
    showFindings();
    rememberFilters();
    if (byId("browser").getBoundingClientRect().top < 0) byId("browser").scrollIntoView();
  };
  byId("more").onclick = showMore;
  byId("browser").hidden = false;
  addEventListener("hashchange", recallFilters);
  recallFilters();
  nearEnd.observe(byId("more"));
}

document.title = `${visible(run.title)} – cushift`;
byId("title").textContent = visible(run.title);
showTotals();
showUnits();
showConcerns();
showSteps();
if (run.findings.length) {
  const statuses = Object.keys(STATUSES).filter((status) => withStatus(run.findings, status));
  showRules(statuses);
  showBrowser(statuses);
}
