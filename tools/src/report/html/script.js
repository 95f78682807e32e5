
const checks = report.checks.map((check, index) => ({ ...check, index }));
const failures = checks.filter((check) => !check.passed).sort((a, b) => (b.verdict === "failed") - (a.verdict === "failed"));
const VERDICTS = { passed: "ok", inconclusive: "UNSURE", failed: "FAILED" };
const hasSeveral = (field) => checks.some((check) => check[field] !== checks[0][field]);
const view = { selected: failures[0], sortedBy: null, direction: 1, page: 0 };

function remarks(check) {
  return [
    check.result !== null && `result ${check.result}`,
    check.fused_through && `fused through ${check.fused_through}`,
    check.ops > 1 && `spans ${check.ops} ops`,
    check.draw !== null && !check.passed && `on draw ${check.draw}`,
    check.device !== null && !check.passed && `on device ${check.device}`,
    ...check.notes,
  ].filter(Boolean).join("; ");
}

function select(check) {
  view.selected = check;
  drawChart();
  drawDetail();
  drawTable();
}

function drawHeader() {
  const errors = report.files.filter((file) => file.error).length;
  byId("verdict").textContent = report.verdict.toUpperCase();
  byId("verdict").classList.add(report.verdict);
  byId("headline").textContent = failures.length ? (failures[0].lost ? "no op is guilty, but this value is lost: " : "") + describe(failures[0])
    : report.passed ? `${checks.length} values match their goldens` : "the evidence cannot tell";
  const subject = report.files.length === 1 ? report.files[0].file : `${report.files.length} modules`;
  byId("comparison").textContent = `${subject}: ${report.comparison}. ${failures.length} of ${checks.length} values did not pass.` +
    (errors ? ` Modules that could not be checked: ${errors}.` : "");
  for (const file of report.files) {
    const lists = [["could not be checked", file.error ? [file.error] : []], ["what would settle it", file.open_questions], ["unmatched tensors", file.unmatched], ["ambiguous tensors", file.ambiguous]];
    for (const [title, lines] of lists.filter(([, lines]) => lines.length)) {
      const notice = element("details", "card", element("summary", "", `${file.file}: ${title}`), element("pre", "", lines.join("\n")));
      notice.open = Boolean(file.error) || lines === file.open_questions;
      byId("notices").append(notice);
    }
  }
}

// The chart has a logarithmic axis. Exact values lie on its floor, and NaNs at its top.
const MARGIN = { left: 44, right: 10, top: 8, bottom: 8 };
const exponents = checks.flatMap((check) => [check.rel_l2, check.accumulated.rel_l2]).filter(Boolean).map(Math.log10);
const FLOOR = Math.max(-10, Math.floor(exponents.reduce((a, b) => Math.min(a, b), -3)) - 1);
const CEILING = 0;
const chartX = (index) => MARGIN.left + (index + 0.5) / checks.length * (byId("chart").clientWidth - MARGIN.left - MARGIN.right);

function chartY(error) {
  const share = (Math.min(CEILING, Math.max(FLOOR, Math.log10(error))) - CEILING) / (FLOOR - CEILING);
  return MARGIN.top + share * (byId("chart").clientHeight - MARGIN.top - MARGIN.bottom);
}

const plotted = (figures) => (figures.nan_mismatches + figures.infinity_mismatches ? Infinity : figures.rel_l2);

function drawChart() {
  const canvas = byId("chart"), pen = canvas.getContext("2d"), style = getComputedStyle(canvas);
  const color = (name) => style.getPropertyValue(`--${name}`);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const line = (points, stroke, lineWidth = 1) => {
    Object.assign(pen, { strokeStyle: stroke, lineWidth }).beginPath();
    points.forEach(([x, y]) => pen.lineTo(x, y));
    pen.stroke();
  };
  Object.assign(pen, { fillStyle: color("limit"), font: "11px sans-serif", textAlign: "right", textBaseline: "middle" });
  for (let exponent = FLOOR; exponent <= CEILING; exponent++) {
    const y = chartY(10 ** exponent);
    line([[MARGIN.left, y], [width - MARGIN.right, y]], color("limit") + "33");
    pen.fillText(exponent === FLOOR ? "0" : exponent === CEILING ? "≥ 1" : `1e${exponent}`, MARGIN.left - 6, y);
  }
  if (view.selected) line([0, height].map((y) => [chartX(view.selected.index), y]), color("limit") + "44", 8);
  const limited = checks.filter((check) => check.rel_l2_limit);
  pen.setLineDash([4, 3]);
  line(limited.flatMap((check) => [-0.5, 0.5].map((side) => [chartX(check.index + side), chartY(check.rel_l2_limit)])), color("limit"));
  pen.setLineDash([]);
  line(checks.map((check) => [chartX(check.index), chartY(plotted(check.accumulated))]), color("accumulated"), 1.5);
  for (const check of [...checks.filter((check) => check.passed), ...failures]) {
    Object.assign(pen, { fillStyle: color(check.passed ? "isolated" : "failed") }).beginPath();
    pen.arc(chartX(check.index), chartY(plotted(check)), !check.passed ? 5 : checks.length > 400 ? 1.3 : 2.8, 0, 2 * Math.PI);
    pen.fill();
  }
}

// Among thousands of values a pixel covers several, so a failure nearby wins.
function pointedCheck(event) {
  const distance = (check) => Math.abs(chartX(check.index) - event.offsetX);
  const share = (event.offsetX - chartX(0)) / (chartX(1) - chartX(0));
  const nearest = checks[Math.min(checks.length - 1, Math.max(0, Math.round(share)))];
  return nearest?.passed ? failures.find((check) => distance(check) < 6) ?? nearest : nearest;
}

// Five levels within an element's bound, and five past it.
const HEAT = ["#f3f6fb", "#e2eaf7", "#cfddf3", "#b9cdee", "#a0bbe8", "#fdc086", "#f98f52", "#ec5b3b", "#c9252f", "#800f26"];

function heatMap({ levels, matrix, cell }) {
  const canvas = element("canvas");
  [canvas.width, canvas.height] = [levels[0]?.length ?? 1, levels.length];
  const pen = canvas.getContext("2d");
  levels.forEach((row, y) => row.forEach((level, x) => Object.assign(pen, { fillStyle: HEAT[level] }).fillRect(x, y, 1, 1)));
  const caption = `${matrix[0]} rows of ${matrix[1]}, in cells of ${cell[0]}×${cell[1]}. Blue is within tolerance; orange to dark red is 1 to over 16 times the bound.`;
  return element("figure", "", canvas, element("figcaption", "quiet", caption));
}

function drawDetail() {
  const check = view.selected;
  if (!check) return;
  const list = (items, tag) => items?.length && element("ul", "", ...items.map((item) => element("li", "", element(tag, "", item))));
  const figures = (name, of) => element("p", "quiet", `${name}: rel L2 ${brief(of.rel_l2)}, max abs ${brief(of.max_abs)}, PCC ${of.pcc.toFixed(6)}, max ULP ${brief(of.max_ulp)}`);
  const isFirst = check === failures.find((failure) => failure.file === check.file);
  const reproducer = isFirst && report.files.find((file) => file.file === check.file).reproducer;
  const text = element("div", "",
    element("h2", "", `@${check.function}: ${describe(check)}`),
    element("p", "", element("code", "", check.types), " ", remarks(check)),
    check.violations?.length && element("p", "", `Past its limits: ${check.violations.join("; ")}.`),
    ...(check.hints ?? []).map((hint) => element("p", "hint", `Hint: ${hint}.`)),
    list(check.worst?.map((worst) => `[${worst.index.join(", ")}] is ${worst.actual}, expected ${worst.golden}`), "code"),
    figures("Isolated", check),
    figures("Accumulated", check.accumulated),
    check.by_design != null && element("p", "quiet", `By the chip's design ${brief(check.by_design)}, unexplained ${brief(check.unexplained)}`),
    check.rounding && element("p", "quiet", `Rounding costs this module ${brief(check.rounding[0])}, and the other ${brief(check.rounding[1])}`),
    check.span?.length > 1 && !check.lost && element("details", "", element("summary", "", `Any of these ${check.span.length} ops may be at fault`), list(check.span.map(describe), "code")),
    reproducer && element("pre", "", reproducer));
  byId("detail").replaceChildren(text, ...(check.heat_map ? [heatMap(check.heat_map)] : []));
}

// Only a page of rows is in the document at a time, so that thousands of values stay quick.
const PAGE_ROWS = 200;
const COLUMNS = [
  { title: "#", key: (check) => check.index + 1, show: String },
  hasSeveral("file") && { title: "file", key: (check) => check.file },
  hasSeveral("function") && { title: "function", key: (check) => check.function },
  { title: "value", key: (check) => check.value },
  { title: "op", key: (check) => check.op },
  { title: "location", key: (check) => check.loc ?? "" },
  { title: "verdict", key: (check) => (check.lost ? "LOST" : VERDICTS[check.verdict]) },
  { title: "isolated", key: (check) => check.rel_l2, show: brief },
  { title: "accumulated", key: (check) => check.accumulated.rel_l2, show: brief },
  { title: "max abs", key: (check) => check.max_abs, show: brief },
  { title: "PCC", key: (check) => check.accumulated.pcc, show: (pcc) => pcc.toFixed(6) },
  { title: "notes", key: remarks },
].filter(Boolean);
const collator = new Intl.Collator("en", { numeric: true });

function shownChecks() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const text = (check) => [check.file, check.function, check.value, check.op, check.loc].join(" ").toLowerCase();
  const shown = (byId("only-failed").checked ? failures : checks).filter((check) => words.every((word) => text(check).includes(word)));
  const { key, show } = view.sortedBy ?? COLUMNS[0];
  return shown.sort((a, b) => view.direction * (show ? key(a) - key(b) : collator.compare(key(a), key(b))));
}

function drawTable() {
  const shown = shownChecks(), start = view.page * PAGE_ROWS, page = shown.slice(start, start + PAGE_ROWS);
  byId("rows").replaceChildren(...page.map((check) => {
    const cells = COLUMNS.map(({ key, show }) => (show ? element("td", "number", show(key(check))) : element("td", "", key(check))));
    const row = element("tr", check.passed ? "" : "failed", ...cells);
    row.classList.toggle("selected", check === view.selected);
    row.tabIndex = 0;
    row.onclick = () => {
      select(check);
      byId("detail").scrollIntoView({ block: "nearest" });
    };
    row.onkeydown = (event) => event.key === "Enter" && row.click();
    return row;
  }));
  byId("shown").textContent = shown.length ? `${start + 1}–${start + page.length} of ${shown.length}` : "no value matches";
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE_ROWS >= shown.length;
}

function turnTo(page) {
  view.page = page;
  drawTable();
}

for (const column of COLUMNS) {
  const heading = element("th", column.show ? "number" : "", element("button", "", column.title));
  heading.onclick = () => {
    view.direction = view.sortedBy === column ? -view.direction : column.show === brief ? -1 : 1;
    view.sortedBy = column;
    for (const other of byId("columns").children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
    turnTo(0);
  };
  byId("columns").append(heading);
}
byId("filter").oninput = byId("only-failed").onchange = () => turnTo(0);
byId("previous").onclick = () => turnTo(view.page - 1);
byId("next").onclick = () => turnTo(view.page + 1);
byId("chart").onclick = (event) => select(pointedCheck(event));
byId("chart").onmousemove = (event) => {
  const check = pointedCheck(event);
  if (check) byId("pointed").textContent = `${describe(check)}: isolated ${brief(check.rel_l2)}, accumulated ${brief(check.accumulated.rel_l2)}`;
};
addEventListener("resize", drawChart);
drawHeader();
select(view.selected);
