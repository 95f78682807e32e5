//! The HTML report in headless Chromium. The tests skip where there is none, unless `TTIR_REQUIRE_BROWSER=1`.
#![cfg(unix)]

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use super::reports::{NAME, awkwardly_named};
use super::{Bench, floats, negations};
use crate::planted::chain;
use crate::support::ttir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --dump-dom";

/// Opens the bench's `r.html`, and gives the array that `script` returns there.
pub(super) fn evaluate(bench: &Bench, script: &str) -> Option<serde_json::Value> {
    let is_installed =
        |name: &&str| Command::new(name).arg("--version").output().is_ok_and(|run| run.status.success());
    let Some(browser) = ["chromium", "chromium-browser", "google-chrome"].into_iter().find(is_installed)
    else {
        assert!(std::env::var("TTIR_REQUIRE_BROWSER").as_deref() != Ok("1"), "no Chromium is on the PATH");
        eprintln!("skipping the browser: no Chromium is on the PATH");
        return None;
    };
    let probe = format!(
        "<script>const all = (selector) => [...document.querySelectorAll(selector)];
        const answer = (() => {{ {script} }})();
        document.documentElement.textContent = JSON.stringify(answer).replace(/[<>&]/g, (c) => '\\\\u00' + c.charCodeAt(0).toString(16));
        </script></body>"
    );
    bench.write("probed.html", &bench.read("r.html").replace("</body>", &probe));
    let mut command = Command::new(browser);
    command
        .args(FLAGS.split_whitespace())
        .arg(format!("--user-data-dir={}", bench.path("profile").display()));
    // Chromium refuses to start its sandbox as root.
    command.args((bench.path("r.html").metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    let page = String::from_utf8(command.arg(bench.path("probed.html")).output().unwrap().stdout).unwrap();
    let answer = page.split_once("<html lang=\"en\">").and_then(|(_, rest)| rest.split_once("</html>"));
    Some(answer.and_then(|(answer, _)| serde_json::from_str(answer).ok()).expect("the page's scripts ran"))
}

#[test]
fn the_page_shows_names_as_text() {
    let bench = awkwardly_named();
    bench.check("--actual dump --report r.html").blames(&["%0"]);
    let script = "return [all('#rows td')[3].textContent, all('script').length, performance.getEntriesByType('resource')]";
    let Some(answer) = evaluate(&bench, script) else { return };
    assert_eq!(answer, serde_json::json!([NAME, 3, []]));
}

#[test]
fn the_page_sorts_filters_and_draws_five_thousand_values() {
    let bench = Bench::new(&negations(5000, |index| format!("loc(\"layer.{index}\")")));
    let keys: Vec<_> = (0..5000).map(|index| format!("f/%{index}")).collect();
    let value = |index: usize| {
        floats(
            &[1.0, if index < 4321 { 2.0 } else { 3.0 }]
                .map(|x| if index.is_multiple_of(2) { -x } else { x }),
        )
    };
    let dumped = keys.iter().enumerate().map(|(index, key)| (key.as_str(), value(index)));
    bench.save("dump", &dumped.chain([("arg0", floats(&[1.0, 2.0]))]).collect::<Vec<_>>());
    bench.check("--actual dump --report r.html").blames(&["%4321"]);
    let script = "
        const values = () => all('#rows td:nth-child(2)').map((cell) => cell.textContent);
        const pixels = (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
        const answer = [values().length, pixels(all('#chart')[0]).some(Boolean)];
        const heat = pixels(all('#detail canvas')[0]);
        answer.push([0, 4].map((cell) => heat[cell] > heat[cell + 2] ? 'hot' : 'cold'));
        all('#next')[0].click();
        answer.push(values()[0]);
        all('th').find((heading) => heading.textContent === 'isolated').click();
        answer.push(values()[0]);
        Object.assign(all('#filter')[0], { value: 'LAYER.4999' }).dispatchEvent(new Event('input'));
        return [...answer, values()];";
    let Some(answer) = evaluate(&bench, script) else { return };
    assert_eq!(answer, serde_json::json!([200, true, ["cold", "hot"], "%200", "%4321", ["%4999"]]));
}

#[test]
fn the_page_of_a_bisection_has_a_strip_of_stages_and_the_groups_side_by_side() {
    let bench = Bench::new("");
    let dump = |(pass, op)| {
        format!("// -----// IR Dump After {pass} //----- //\n{}\n", chain("@f", &["neg", op, "exp"]))
    };
    bench.write("log", &[("A", "sin"), ("B", "sin"), ("<b>C", "cos"), ("D", "cos")].map(dump).concat());
    assert_eq!(ttir(&bench.path(""), "bisect log --backend cpu --report r.html").status, Some(1));
    let script = "
        const [left, right] = all('.side').map((side) => side.getBoundingClientRect());
        return [all('.stage').map((stage) => stage.className), all('#headline')[0].textContent,
            all('.side b').map((op) => op.textContent), left.top === right.top && left.right <= right.left];";
    let Some(answer) = evaluate(&bench, script) else { return };
    let stages = ["stage passed", "stage untried", "stage failed first-bad", "stage failed"];
    let headline = "stage 2, <b>C, is the first that is known to differ";
    assert_eq!(answer, serde_json::json!([stages, headline, ["ttir.sin", "ttir.cos"], true]));
}
