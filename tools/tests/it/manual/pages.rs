//! The Markdown pages of the repository, as the parts that can be tested.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::repository;

pub(super) enum Part {
    /// Code in running text or in a table.
    Span(String),
    Block {
        language: String,
        text: String,
    },
    Link(String),
    Heading(String),
}

/// The text of a file, with Unix line ends.
pub(super) fn text(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n")
}

/// The names in a folder of the repository, in order.
pub(super) fn names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(repository(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The paths of the README, the docs and each package's README.
pub(super) fn all() -> Vec<String> {
    let docs = names("docs").into_iter().map(|name| format!("docs/{name}"));
    let packages = names("").into_iter().chain(["tools/python".into()]).map(|name| name + "/README.md");
    let paths = ["README.md".to_owned()].into_iter().chain(docs).chain(packages);
    paths.filter(|path| path.ends_with(".md") && repository(path).exists()).collect()
}

pub(super) fn parts(path: &str) -> Vec<Part> {
    let (page, mut parts, mut inner) = (text(path), Vec::new(), String::new());
    let mut language = String::new();
    for event in Parser::new_ext(&page, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) if !name.is_empty() => {
                (language, inner) = (name.into_string(), String::new());
            }
            Event::Start(Tag::CodeBlock(_)) => panic!("{path}: a block of code does not name its language"),
            Event::End(TagEnd::CodeBlock) => {
                parts.push(Part::Block { language: language.clone(), text: inner.clone() });
            }
            Event::Start(Tag::Heading { .. }) => inner.clear(),
            Event::End(TagEnd::Heading(_)) => parts.push(Part::Heading(inner.clone())),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                parts.push(Part::Link(dest_url.into_string()));
            }
            Event::Text(text) => inner += &text,
            Event::Code(code) => {
                inner += &code;
                parts.push(Part::Span(code.into_string()));
            }
            _ => {}
        }
    }
    parts
}
