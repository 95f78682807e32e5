"use strict";
// Names come from users' files, so they enter the page only as text nodes.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function brief(number) {
  const isPlain = number === 0 || (number >= 1e-3 && number < 1e5);
  return isPlain ? String(Number(number.toPrecision(3))) : number.toExponential(1);
}

function describe(site) {
  return `${site.value} = ${site.op}` + (site.line ? `, line ${site.line}` : "") + (site.loc ? `, loc("${site.loc}")` : "");
}
