
// What `ttir bisect` adds: the stages as a strip, and the ops at which two of them part.

const stageTitle = (number) => `stage ${number}, ${report.stages[number].name}`;

function describeStage(number) {
  const stage = report.stages[number];
  return [
    `${stageTitle(number)} (${stage.file}${stage.line ? `:${stage.line}` : ""}): ${stage.verdict ?? "not tried"}`,
    stage.rel_l2 !== null && `error ${brief(stage.rel_l2)}`,
    stage.rounding !== null && `rounding costs ${brief(stage.rounding)}`,
    stage.note,
  ].filter(Boolean).join("; ");
}

// A stage that was not tried is a thin tick among many, so that the others keep their names.
function drawStages() {
  const pointed = element("p", "quiet", "Point at a stage to see what it showed.");
  const strips = new Map();
  report.stages.forEach((stage, number) => {
    const isNamed = stage.verdict || report.stages.length <= 12;
    const cell = element("button", `stage ${stage.verdict ?? "untried"}`,
      isNamed && element("span", "", element("b", "", `${number} `), stage.name),
      stage.verdict && element("small", "", VERDICTS[stage.verdict] + (stage.rounding === null ? "" : `, rounding ${brief(stage.rounding)}`)));
    cell.classList.toggle("first-bad", number === report.first_bad);
    cell.title = cell.ariaLabel = describeStage(number);
    cell.onmouseenter = cell.onfocus = cell.onclick = () => (pointed.textContent = describeStage(number));
    if (!strips.has(stage.program)) strips.set(stage.program, element("div", "strip"));
    strips.get(stage.program).append(cell);
  });
  const sentences = report.summary.map((sentence) => element("p", "", sentence));
  byId("stages").append(element("h2", "", "Stages"), ...strips.values(), pointed, ...sentences);
}

function drawSide(side, index, sides) {
  // Where both sides have an op, an attribute that only one has is the likeliest fault.
  const isChanged = (op, attribute) => {
    const twins = sides[1 - index].ops.filter((twin) => twin.op === op.op);
    return twins.length && !twins.some((twin) => twin.attributes.includes(attribute));
  };
  const attributes = (op) => op.attributes.flatMap((it, at) => [at ? ", " : " {", isChanged(op, it) ? element("mark", "", it) : it]);
  const file = report.stages[side.stage].file;
  const ops = side.ops.map((op) => element("li", "",
    element("code", "", `${op.results.join(", ")} = `, element("b", "", op.op), `(${op.operands.join(", ")})`,
      ...attributes(op), `${op.attributes.length ? "}" : ""} : ${op.type}`),
    element("small", "quiet", [op.line && `${file}:${op.line}`, op.loc && `"${op.loc}"`, op.source].filter(Boolean).join(" · "))));
  const takes = side.takes.filter(Boolean).map((site) => site.value).join(", ");
  return element("div", `side ${index ? "failed" : "passed"}`,
    element("h3", "", stageTitle(side.stage)),
    element("p", "quiet", `takes ${takes || "only constants"}`),
    ops.length ? element("ol", "", ...ops) : element("p", "", "No op."),
    element("p", "quiet", `gives ${side.gives.value}`));
}

function drawGroups({ sides, difference }) {
  const areEqual = sides.some((side) => side.takes.every(Boolean));
  byId("groups").append(
    element("h2", "", `These ops take ${areEqual ? "equal" : "unlike"} values and give different ones`),
    element("div", "sides", ...sides.map(drawSide)),
    ...difference.map((line) => element("p", "", line)));
}

if (report.stages) {
  document.title = "ttir bisect";
  if (report.first_bad !== null) byId("headline").textContent = `${stageTitle(report.first_bad)}, is the first that is known to differ`;
  else if (report.passed) byId("headline").textContent = "the last stage gives the results of the first";
  drawStages();
  if (report.groups) drawGroups(report.groups);
  if (report.reproducer) byId("groups").append(element("pre", "", report.reproducer));
}
