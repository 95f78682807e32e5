//! The HTML report: one page that holds the JSON report, and the script that draws it.

use super::json::Document;
use super::session::Session;

const PAGE: &str = include_str!("page.html");

pub(super) fn render(session: &Session) -> String {
    let data = serde_json::to_string(&Document::new(session)).expect("every key is a string");
    // The data goes in last, so that nothing in it is taken for a placeholder. Without `<`, it cannot end its element.
    PAGE.replace("/*STYLE*/", include_str!("style.css"))
        .replace("/*SCRIPT*/", concat!(include_str!("script.js"), include_str!("stages.js")))
        .replace("/*DATA*/", &data.replace('<', "\\u003c"))
}
