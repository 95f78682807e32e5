
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const figures = (of) => `rel L2 ${brief(of.rel_l2)}, PCC ${of.pcc.toFixed(6)}`;
const nameOf = (site) => (site.function === report.function ? site.value : `${site.function}/${site.value}`);
const placeOf = (site) => JSON.stringify([site.function, site.value, site.line]);
const positions = new Map(report.values.map((value, index) => [placeOf(value), index]));
const byPcc = report.target?.pcc !== undefined;
let selected;

function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${brief(bytes / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

function drawHeader() {
  const target = byPcc ? `a PCC of ${report.target.pcc}` : `a rel L2 of ${report.target?.rel_l2}`;
  byId("verdict").hidden = report.met === null;
  byId("verdict").textContent = report.met ? "MET" : "MISSED";
  byId("verdict").classList.toggle("failed", !report.met);
  byId("headline").textContent = report.met === null ? figures(report.predicted)
    : report.met ? `${figures(report.predicted)}, with weights of ${size(report.planned_bytes)} in place of ${size(report.written_bytes)}`
    : `the widest weights give ${figures(report.predicted)}`;
  byId("subject").textContent = `${report.file}: @${report.function} on ${report.chip}, against a run that rounds nothing.` +
    (report.target ? ` The target is ${target}. As written it has ${figures(report.as_written)}.` : "");
}

function shape(parent, tag, className, attributes, text) {
  const node = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  Object.entries({ class: className, ...attributes }).forEach(([name, value]) => node.setAttribute(name, value));
  if (text) node.textContent = text;
  return node;
}

// Clears `svg`, and draws a logarithmic axis that holds `errors`. Exact values lie on its floor.
function frame(svg, errors, bottom) {
  const exponents = errors.filter((error) => error > 0).map(Math.log10);
  const high = Math.min(2, Math.ceil(exponents.reduce((a, b) => Math.max(a, b), -8)));
  const low = Math.max(high - 8, Math.floor(exponents.reduce((a, b) => Math.min(a, b), high - 1)));
  const [left, right, top, floor] = [52, svg.clientWidth - 12, 10, svg.clientHeight - bottom];
  const y = (error) => floor - (Math.min(high, Math.max(low, Math.log10(error))) - low) / (high - low) * (floor - top);
  svg.replaceChildren();
  for (let exponent = low; exponent <= high; exponent++) {
    const at = y(10 ** exponent);
    shape(svg, "line", "grid", { x1: left, x2: right, y1: at, y2: at });
    shape(svg, "text", "", { x: left - 8, y: at + 4, "text-anchor": "end" }, `${exponent === low ? "≤" : ""}1e${exponent}`);
  }
  return { x: (share) => left + share * (right - left), y, top, floor };
}

function point(value) {
  byId("pointed").textContent = `${describe(value)}: own error ${brief(value.local)}, accumulated ${brief(value.accumulated)}`;
}

function drawGraph() {
  const svg = byId("graph"), values = report.values;
  svg.parentNode.hidden = !values.length;
  const { x: across, y, top, floor } = frame(svg, values.flatMap((value) => [value.local, value.accumulated]), 8);
  const x = (index) => across((index + 0.5) / values.length);
  if (selected !== undefined) shape(svg, "line", "selected", { x1: x(selected), x2: x(selected), y1: top, y2: floor });
  shape(svg, "polyline", "accumulated", { points: values.map((value, index) => `${x(index)},${y(value.accumulated)}`).join(" ") });
  const dot = (index, className, r) => shape(svg, "circle", className, { cx: x(index), cy: y(values[index].local), r });
  values.forEach((value, index) => value.local && dot(index, "own", values.length > 400 ? 1.4 : 2.8));
  for (const op of report.ops.slice(0, 5).filter((op) => op.share >= 0.02)) dot(positions.get(placeOf(op)), "worst", 3 + 5 * Math.sqrt(op.share));
  svg.onmousemove = (event) => {
    const share = (event.clientX - svg.getBoundingClientRect().left - across(0)) / (across(1) - across(0));
    point(values[Math.min(values.length - 1, Math.max(0, Math.floor(share * values.length)))]);
  };
}

function drawPlans() {
  const svg = byId("plans");
  svg.parentNode.hidden = !report.plans.length || !report.weights.length;
  if (svg.parentNode.hidden) return;
  const error = (of) => (byPcc ? 1 - of.pcc : of.rel_l2);
  const written = { ...report.as_written, bytes: report.written_bytes }, all = [...report.plans, written];
  const { x: across, y, floor } = frame(svg, [...all, report.target].map(error), 38);
  const most = Math.max(1, ...all.map((plan) => plan.bytes)) * 1.05, x = (bytes) => across(bytes / most);
  for (const share of [0, 0.25, 0.5, 0.75]) {
    shape(svg, "text", "", { x: across(share), y: floor + 16, "text-anchor": "middle" }, size(share * most));
  }
  shape(svg, "text", "", { x: across(0.5), y: floor + 33, "text-anchor": "middle" }, `${byPcc ? "1 − PCC" : "rel L2"} against the size of the weights`);
  shape(svg, "line", "limit", { x1: across(0), x2: across(1), y1: y(error(report.target)), y2: y(error(report.target)) });
  for (const plan of all) {
    const kind = plan === written ? "written" : !plan.met ? "missed" : plan.bytes === report.planned_bytes ? "met chosen" : "met";
    const dot = shape(svg, "circle", kind, { cx: x(plan.bytes), cy: y(error(plan)), r: plan === written ? 8 : 5 });
    shape(dot, "title", "", {}, `${size(plan.bytes)}: ${figures(plan)}`);
  }
}

function select(site) {
  selected = positions.get(placeOf(site));
  point(report.values[selected]);
  drawGraph();
  byId("graph").scrollIntoView({ block: "nearest" });
}

// A column is a title, a row's text, and for a figure its class. A bar also says how much of it each row fills.
function drawTable(id, rows, columns, onSelect) {
  const MOST_ROWS = 300;
  const words = id === "results" ? [] : byId("filter").value.toLowerCase().split(/\s+/);
  const text = (row) => [row.function, row.value, row.op, row.loc, row.name].join(" ").toLowerCase();
  const shown = rows.filter((row) => words.every((word) => text(row).includes(word)));
  columns = columns.filter(([, show]) => rows.some((row) => show(row)));
  const lines = shown.slice(0, MOST_ROWS).map((row) => {
    const line = element("tr", "", ...columns.map(([, show, className, part]) => {
      const cell = element("td", className, show(row));
      if (part) cell.style.setProperty("--part", percent(part(row)));
      if (!className) cell.title = cell.textContent;
      return cell;
    }));
    if (onSelect) Object.assign(line, { tabIndex: 0, onclick: () => onSelect(row), onkeydown: (event) => event.key === "Enter" && onSelect(row) });
    return line;
  });
  const heading = element("tr", "", ...columns.map(([title, , className]) => element("th", className && "number", title)));
  const rest = shown.length > MOST_ROWS ? [element("p", "quiet", `The filter finds the other ${shown.length - MOST_ROWS}.`)] : [];
  byId(id).replaceChildren(element("table", "", element("thead", "", heading), element("tbody", "", ...lines)), ...rest);
  byId(id).parentNode.hidden = !rows.length;
}

function drawTables() {
  const figure = (title, field, show = brief) => [title, (row) => (row[field] === null ? "" : show(row[field])), "number"];
  const site = [["value", nameOf], ["op", (op) => op.op], ["location", (op) => op.loc]];
  drawTable("results", report.results, [
    ["result", (result) => String(report.results.indexOf(result))], ["type", (result) => result.type],
    figure("rel L2", "rel_l2"), figure("PCC", "pcc", (pcc) => pcc.toFixed(6)),
    figure("rows whose top choice changes", "top_choice_changes", percent), figure("elements that change", "changes", percent),
  ]);
  drawTable("ops", report.ops, [
    ...site, ["share", (op) => (op.without === null ? "~" : "") + percent(op.share), "number bar", (op) => op.share],
    figure("own error", "local"), figure("result without it", "without"),
  ], select);
  drawTable("amplifiers", report.amplifiers, [...site, figure("gain", "gain"), figure("in", "inherited"), figure("out", "accumulated")], select);
  const inFormat = (format) => (weight) =>
    (format in weight.rel_l2 ? (weight.estimated.includes(format) ? "~" : "") + brief(weight.rel_l2[format]) : "");
  drawTable("weights", report.weights, [
    ["value", (weight) => weight.value], ["name", (weight) => weight.name], figure("elements", "elements", String),
    ...["bf16", "bfp_bf8"].map((format) => [format, inFormat(format), "number"]),
    ["bfp_bf4", inFormat("bfp_bf4"), "number bar", (weight) => weight.rel_l2.bfp_bf4 / report.weights[0].rel_l2.bfp_bf4 || 0],
    ["written", (weight) => weight.written], ["planned", (weight) => weight.planned], ["shares a format with", (weight) => weight.shared_with.join(", ")],
  ]);
}

byId("filter").oninput = drawTables;
addEventListener("resize", () => [drawGraph, drawPlans].forEach((draw) => draw()));
drawHeader();
drawTables();
drawPlans();
drawGraph();
