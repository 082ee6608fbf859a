//! Every link in the manual, and every page that the source names, must lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Folders of files that are built or fetched.
const NOT_OURS: [&str; 4] = ["target", "node_modules", ".git", "corpus"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let ours = paths.filter(|path| !NOT_OURS.iter().any(|name| path.ends_with(name)));
    ours.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// As GitHub makes them from headings.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), None);
    for event in Parser::new(markdown) {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { .. }), _) => heading = Some(String::new()),
            (Event::Text(text) | Event::Code(text), Some(heading)) => {
                let kept = text.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
                heading.push_str(&String::from_iter(kept).to_lowercase().replace(' ', "-"));
            }
            (Event::End(TagEnd::Heading(_)), _) => anchors.extend(heading.take()),
            _ => {}
        }
    }
    anchors
}

/// Those that point inside the project.
fn links(markdown: &str) -> Vec<String> {
    let targets =
        Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url)
            }
            _ => None,
        });
    targets.filter(|it| !it.contains("://")).map(|it| it.to_string()).collect()
}

fn is_sound(page: &Path, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if path.is_empty() { page.to_owned() } else { page.with_file_name(path) };
    let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
    if anchor.is_empty() {
        target.exists()
    } else {
        fs::read_to_string(target).is_ok_and(has_anchor)
    }
}

/// Such as a comment's mention of a page of the manual.
fn pages_named_in(source: &str) -> Vec<String> {
    let words = source.split(|it: char| !it.is_alphanumeric() && !"/-.#".contains(it));
    let words = words.map(|word| word.trim_end_matches('.'));
    words.filter(|it| it.starts_with("docs/") && it.contains(".md")).map(str::to_owned).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let (mut count, mut broken) = (0, Vec::new());
    for file in files_in(Path::new(ROOT)) {
        let Ok(text) = fs::read_to_string(&file) else { continue };
        let (from, links) = match file.extension().is_some_and(|it| it == "md") {
            true => (file.clone(), links(&text)),
            false => (Path::new(ROOT).join("README.md"), pages_named_in(&text)),
        };
        count += links.len();
        let unsound = links.iter().filter(|link| !is_sound(&from, link));
        broken.extend(unsound.map(|link| format!("{}: {link}", file.display())));
    }
    assert!(count > 100 && broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let (page, text) =
        (folder.path().join("a.md"), "# It's `here`\n[1](#its-here) [2](#gone) ![3](b.png)");
    fs::write(&page, text).unwrap();
    assert_eq!(
        Vec::from_iter(links(text).iter().map(|it| is_sound(&page, it))),
        [true, false, false]
    );
}
