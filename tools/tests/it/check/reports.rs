//! Report files, and names that could be taken for markup or paths.

use super::{Bench, floats, negations};

pub(super) const NAME: &str = "../</script><script>alert(\"x\" & 'y')</script>]]>\u{1b}[2J";

/// A module whose function and only location are both [`NAME`], and a dump in which its op failed.
pub(super) fn awkwardly_named() -> Bench {
    let literal = NAME.replace('"', "\\22").replace('\u{1b}', "\\1B");
    let module = negations(1, |_| format!("loc(\"{literal}\")")).replace("@f", &format!("@\"{literal}\""));
    let bench = Bench::new(&module);
    bench.save("dump/input_0.pt", &[("x", floats(&[1.0, 2.0]))]);
    let stem = NAME.replace(['/', '"', '\u{1b}'], "_");
    bench.save(&format!("dump/loc(_{stem}_)_0_device.pt"), &[("x", floats(&[f64::NAN, f64::INFINITY]))]);
    bench
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_every_report() {
    let bench = awkwardly_named();
    let outcome = bench.check("--actual dump --report r.XML --report r.Html");
    let check = outcome.blames(&["%0"]).of("%0");
    assert_eq!((&check["function"], &check["loc"]), (&NAME.into(), &NAME.into()));
    assert_eq!((&check["nan_mismatches"], &check["worst"][0]["actual"]), (&1.into(), &"NaN".into()));
    assert!(!outcome.stdout.contains('\u{1b}'));

    let xml = bench.read("r.XML");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let case = document.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    assert!(case.attribute("name").unwrap()[1..].starts_with(NAME.split('\u{1b}').next().unwrap()), "{xml}");
    assert!(!xml.contains("<script") && !xml.contains("]]>") && !xml.contains('\u{1b}'));

    let html = bench.read("r.Html");
    assert_eq!((html.matches("<script").count(), html.matches("</script").count()), (2, 2));
    assert!(!html.contains("://"));
    assert_eq!(std::fs::read_dir(&bench.0).unwrap().count(), 5);
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_the_run() {
    let bench = Bench::new(&negations(1, |_| String::new()));
    bench.check("--report r.txt").is_refused("ends in .json, .xml or .html");
    let outcome = bench.check("--report missing/r.json");
    outcome.is_refused("missing/r.json: cannot write");
    assert!(outcome.stdout.is_empty() && outcome.json.is_null());
}

/// Much of a failure is written by the types of another crate, which must not change the format unnoticed.
#[test]
fn the_json_report_has_the_fields_of_its_version() {
    let dump = [("arg0", floats(&[1.0, 2.0])), ("f/%0", floats(&[-1.0, 5.0]))];
    let report = Bench::new(&negations(1, |_| String::new())).check_dump(&dump).json;
    assert_eq!(report["format_version"], 1);
    let figures = "rel_l2 max_abs pcc max_ulp nan_mismatches infinity_mismatches";
    for (place, fields) in [
        ("", "passed comparison"),
        ("/files/0", "file passed error unmatched ambiguous reproducer"),
        ("/checks/0", "file function value op loc line types passed decides rel_l2_limit ops result device"),
        ("/checks/0", "fused_through notes violations hints"),
        ("/checks/0", figures),
        ("/checks/0/accumulated", figures),
        ("/checks/0/worst/0", "index golden actual"),
        ("/checks/0/span/0", "function value op loc line"),
        ("/checks/0/limits", "pcc rel_l2 bounds_elements atol rtol spread noise"),
        ("/checks/0/heat_map", "matrix cell levels"),
    ] {
        for field in fields.split(' ') {
            assert!(report.pointer(&format!("{place}/{field}")).is_some(), "{place}/{field}");
        }
    }
}
