//! `peers pulldown|comrak FOLDER` counts the table cells of a Markdown tree;
//! `peers render FOLDER OUT` writes it as HTML.

use std::error::Error;
use std::fs;
use std::path::Path;

use comrak::nodes::NodeValue;
use pulldown_cmark::{Event, Options, Parser, Tag};

fn events(text: &str) -> Parser<'_> {
    Parser::new_ext(
        text,
        Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS,
    )
}

fn comrak_cells(text: &str) -> usize {
    let (arena, mut options) = (comrak::Arena::new(), comrak::Options::default());
    options.extension.table = true;
    let nodes = comrak::parse_document(&arena, text, &options).descendants();
    nodes
        .filter(|node| matches!(node.data.borrow().value, NodeValue::TableCell))
        .count()
}

fn render(text: &str, to: &Path) -> std::io::Result<()> {
    let mut page =
        String::from("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"></head><body>\n");
    pulldown_cmark::html::push_html(&mut page, events(text));
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::write(to, page + "</body></html>\n")
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, folder, rest @ ..] = &arguments[..] else {
        return Err("name a job and a folder".into());
    };
    let mut cells = 0;
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let text = fs::read_to_string(&path)?;
        let text = text.trim_start_matches('\u{feff}');
        match (job.as_str(), rest) {
            ("pulldown", []) => {
                cells += events(text)
                    .filter(|event| matches!(event, Event::Start(Tag::TableCell)))
                    .count()
            }
            ("comrak", []) => cells += comrak_cells(text),
            ("render", [out]) => render(
                text,
                &Path::new(out)
                    .join(path.strip_prefix(folder)?)
                    .with_extension("html"),
            )?,
            _ => return Err("the jobs are pulldown, comrak and render".into()),
        }
    }
    println!("{cells}");
    Ok(())
}
