//! Checks that no crate's top-level modules depend on each other in a circle.
//!
//! A module depends on those that it names through `crate::` or `super::`, directly or by an item
//! that the crate's root re-exports. Test code does not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The names at a crate's root that each of its top-level modules uses.
#[derive(Default)]
struct ModuleGraph {
    uses: BTreeMap<String, BTreeSet<String>>,
    /// The module that each name imported by the root comes from.
    reexports: BTreeMap<String, String>,
}

impl ModuleGraph {
    fn of_crate(root: &Path) -> Self {
        let mut graph = Self::default();
        graph.scan(tokens_in(root), root.parent().unwrap(), &[]);
        graph
    }

    /// Scans code of the module at the path `module`, whose submodules' files are in `folder`.
    fn scan(&mut self, code: TokenStream, folder: &Path, module: &[String]) {
        let tokens = Vec::from_iter(code);
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (word(first).as_str(), after) {
                ("#", [attribute, item @ ..]) if is_for_tests(attribute) => after_item(item),
                ("mod", [name, body, after @ ..]) => {
                    self.scan_submodule(word(name), body, folder, module);
                    after
                }
                ("use", _) if module.is_empty() => {
                    self.add_reexports(after.split(|token| word(token) == ";").next().unwrap());
                    after
                }
                ("crate" | "super", _) => self.scan_path(rest, module),
                _ => {
                    if let TokenTree::Group(group) = first {
                        self.scan(group.stream(), folder, module);
                    }
                    after
                }
            };
        }
    }

    fn scan_submodule(&mut self, name: String, body: &TokenTree, folder: &Path, parent: &[String]) {
        let folder = folder.join(&name);
        let code = match body {
            TokenTree::Group(inline) => inline.stream(),
            _ if folder.join("mod.rs").exists() => tokens_in(&folder.join("mod.rs")),
            _ => tokens_in(&folder.with_extension("rs")),
        };
        self.scan(code, &folder, &[parent, &[name]].concat());
    }

    /// Notes what a path that starts with `crate` or `super` names at the root, if it reaches that.
    /// Returns the tokens after those first segments.
    fn scan_path<'a>(&mut self, mut path: &'a [TokenTree], module: &[String]) -> &'a [TokenTree] {
        let mut depth = module.len();
        while let [segment, colon, _, after @ ..] = path {
            depth = match (word(segment).as_str(), word(colon).as_str()) {
                ("crate", ":") => 0,
                ("super", ":") => depth.saturating_sub(1),
                _ => break,
            };
            path = after;
        }
        if let (0, Some(user)) = (depth, module.first()) {
            self.uses.entry(user.clone()).or_default().extend(first_segments(&path[0]));
        }
        &path[1..]
    }

    fn add_reexports(&mut self, use_tree: &[TokenTree]) {
        if let [TokenTree::Group(list)] = use_tree {
            let list = Vec::from_iter(list.stream());
            let trees = list.split(|token| word(token) == ",").filter(|tree| !tree.is_empty());
            return trees.for_each(|tree| self.add_reexports(tree));
        }
        let text = TokenStream::from_iter(use_tree.iter().cloned()).to_string();
        let mut names = text
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|name| !["", "crate", "self"].contains(name));
        let source = names.next().unwrap();
        self.reexports.extend(names.map(|name| (name.to_owned(), source.to_owned())));
    }

    fn dependencies_of<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'a str> {
        let names = self.uses.get(module).into_iter().flatten();
        let resolve = |name: &'a String| match self.reexports.get(name) {
            Some(source) if !self.uses.contains_key(name) => source.as_str(),
            _ => name.as_str(),
        };
        names.map(resolve).filter(move |&other| other != module)
    }

    /// The shortest cycle, such as `a -> b -> a`, if there is any.
    fn cycle(&self) -> Option<String> {
        let cycles = self.uses.keys().filter_map(|start| self.cycle_through(start));
        cycles.min_by_key(Vec::len).map(|cycle| cycle.join(" -> "))
    }

    /// A breadth-first search from `start` back to itself.
    fn cycle_through<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let (mut paths, mut seen, mut next) = (vec![vec![start]], BTreeSet::new(), 0);
        while let Some(path) = paths.get(next).cloned() {
            for module in self.dependencies_of(path[path.len() - 1]) {
                let longer = [&path[..], &[module]].concat();
                if module == start {
                    return Some(longer);
                } else if seen.insert(module) {
                    paths.push(longer);
                }
            }
            next += 1;
        }
        None
    }
}

fn tokens_in(file: &Path) -> TokenStream {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    text.parse().unwrap_or_else(|error| panic!("{file:?}: {error}"))
}

/// The text of an identifier or a punctuation mark. Empty for any other token.
fn word(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(_) | TokenTree::Punct(_) => token.to_string(),
        TokenTree::Group(_) | TokenTree::Literal(_) => String::new(),
    }
}

fn is_for_tests(attribute: &TokenTree) -> bool {
    let text = attribute.to_string().replace(' ', "");
    ["[test]", "[cfg(test)]", "[cfg(all(test,"].iter().any(|start| text.starts_with(start))
}

/// The tokens after the item, field or statement that `tokens` starts with.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let is_end = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => matches!(word(token).as_str(), ";" | ","),
    };
    tokens.iter().position(is_end).map_or(&[], |end| &tokens[end + 1..])
}

/// `a` for `a`, and `a` and `b` for `{a::X, b}`.
fn first_segments(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(list) = token else { return vec![word(token)] };
    let tokens = Vec::from_iter(list.stream());
    tokens.split(|token| word(token) == ",").filter_map(<[_]>::first).map(word).collect()
}

/// The root file of every library and program in the workspace.
fn crate_roots() -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--no-deps", "--offline"]);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    targets
        .filter(|target| target["kind"][0] == "lib" || target["kind"][0] == "bin")
        .map(|target| target["src_path"].as_str().unwrap().into())
        .collect()
}

#[test]
fn no_crate_has_a_cycle_between_its_top_level_modules() {
    let roots = crate_roots();
    assert!(roots.len() > 10, "{roots:?}");
    let cycle = |root: &PathBuf| {
        Some(format!("{}: {}", root.display(), ModuleGraph::of_crate(root).cycle()?))
    };
    let cycles = Vec::from_iter(roots.iter().filter_map(cycle));
    assert!(cycles.is_empty(), "\n{}", cycles.join("\n"));
}

/// The cycle in a crate where `a` uses `b`, `b` uses `c`, and `c/inner.rs` holds `code`.
fn cycle_with(code: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("c")).unwrap();
    for (file, text) in [
        ("lib.rs", "mod a; mod b { use super::c; } pub mod c; pub use self::a::{Other, Thing};"),
        ("a.rs", "use crate::b;"),
        ("c/mod.rs", "mod inner;"),
        ("c/inner.rs", code),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    ModuleGraph::of_crate(&folder.path().join("lib.rs")).cycle()
}

#[test]
fn a_planted_cycle_is_found_however_its_path_is_written() {
    for code in [
        "use crate::a::Thing;",
        "use crate::{c::X, a::{Thing, Other}};",
        "use crate::Thing;",
        "use super::super::a;",
        "fn f() { println!(\"{}\", crate::a::NAME); }",
        "#[cfg(test)] mod tests; pub(crate) fn f(_: crate::a::Thing) {}",
    ] {
        assert_eq!(cycle_with(code).as_deref(), Some("a -> b -> c -> a"), "{code}");
    }
}

#[test]
fn comments_strings_tests_and_a_modules_own_parts_make_no_cycle() {
    for code in [
        "/// See [`crate::a`].\nconst PATH: &str = \"crate::a\";",
        "#[cfg(test)] mod tests { use crate::a; } #[test] fn f() { crate::a::g() }",
        "use super::a; use crate::c::a; pub(super) fn a() {}",
    ] {
        assert_eq!(cycle_with(code), None, "{code}");
    }
}
