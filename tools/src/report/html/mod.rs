//! The HTML report: one page that holds the JSON report, and the script that draws it.

use super::json::Document;
use super::session::Session;

pub(super) fn render(session: &Session) -> String {
    fill(
        include_str!("page.html"),
        concat!(include_str!("script.js"), include_str!("stages.js")),
        &Document::new(session),
    )
}

/// `page` with the style, with the `script` that draws it after the code that all pages share, and with its `data`.
pub(super) fn fill(page: &str, script: &str, data: &impl serde::Serialize) -> String {
    let data = serde_json::to_string(data).expect("every key is a string");
    // The data goes in last, so that nothing in it is taken for a placeholder. Without `<`, it cannot end its element.
    page.replace("/*STYLE*/", include_str!("style.css"))
        .replace("/*SCRIPT*/", &[include_str!("common.js"), script].concat())
        .replace("/*DATA*/", &data.replace('<', "\\u003c"))
}
