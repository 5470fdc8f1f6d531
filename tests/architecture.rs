//! Holds the source to what `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules in the page's table, row by row, as paths under `src`.
fn rows() -> Vec<Vec<String>> {
    let page = include_str!("../docs/architecture.md");
    let modules = |line: &str| {
        line.split('|')
            .nth(1)
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2)
            .map(|it| it.replace("::", "/"))
            .collect()
    };
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module |"))
        .take_while(|line| line.starts_with('|'));
    table.skip(2).map(modules).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each path that a file's code starts with `crate::`, or with enough `super::` to leave its own module.
fn imports(file: &str, source: &str) -> Vec<String> {
    let code: String = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect();
    let own: Vec<&str> = file
        .trim_end_matches(".rs")
        .trim_end_matches("/mod")
        .split('/')
        .collect();
    let mut found = Vec::new();
    for (at, _) in code
        .match_indices("crate::")
        .chain(code.match_indices("super::"))
        .filter(|(at, _)| !code[..*at].ends_with("::"))
    {
        let rest = code[at..]
            .trim_start_matches("crate::")
            .trim_start_matches("super::");
        let ups = code[at..code.len() - rest.len()].matches("super").count();
        // Inside an inline `mod tests`, one `super` leads only to the file itself.
        let ups = ups.saturating_sub(usize::from(code[..at].contains("mod tests {")));
        let base = if code[at..].starts_with("crate") {
            &[][..]
        } else {
            &own[..own.len().saturating_sub(ups)]
        };
        let (path, after) = rest.split_at(
            rest.find(|it: char| !(it.is_alphanumeric() || "_:".contains(it)))
                .unwrap_or(rest.len()),
        );
        let group = after
            .strip_prefix('{')
            .filter(|_| path.is_empty() || path.ends_with("::"));
        for leaf in group
            .map_or("", |group| group.split(';').next().unwrap())
            .split(',')
        {
            let full = format!(
                "{}/{path}{}",
                base.join("/"),
                leaf.trim().trim_end_matches('}')
            );
            found.push(full.trim_start_matches('/').replace("::", "/"));
        }
    }
    found
}

fn module_of<'a>(path: &str, rows: &'a [Vec<String>]) -> Option<(usize, &'a str)> {
    let is_in = |module: &str| {
        path.strip_prefix(module)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '.']))
    };
    rows.iter()
        .enumerate()
        .find_map(|(row, modules)| Some((row, modules.iter().find(|it| is_in(it))?.as_str())))
}

fn faults(file: &str, source: &str) -> Vec<String> {
    let rows = rows();
    let Some((row, module)) = module_of(file, &rows) else {
        return vec![format!("{file} is in no row of the table")];
    };
    let is_against_the_order = |import: &String| match module_of(import, &rows) {
        Some((other_row, other)) => other != module && other_row >= row,
        // What the crate's root exports belongs to the game, but for the macros.
        None => {
            !import.starts_with("engine/") && !["actions", "components"].contains(&import.as_str())
        }
    };
    let devices = ["sfml::", "gilrs::"]
        .into_iter()
        .filter(|name| source.contains(name) && module != "engine/platform");
    let codec = ["bincode::"]
        .into_iter()
        .filter(|name| source.contains(name) && module != "engine/codec");
    let named = imports(file, source)
        .into_iter()
        .filter(is_against_the_order)
        .chain(devices.chain(codec).map(String::from));
    named
        .map(|import| format!("{file} imports {import}"))
        .collect()
}

#[test]
fn modules_import_only_from_the_rows_above() {
    let mut found = Vec::new();
    for path in sources(Path::new("src")) {
        let file = path
            .strip_prefix("src")
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        if !["lib.rs", "main.rs", "engine/mod.rs"].contains(&file.as_str()) {
            found.extend(faults(&file, &fs::read_to_string(&path).unwrap()));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn an_import_against_the_order_is_caught_however_it_is_spelled() {
    let sources = [
        "use crate::game::Level;",
        "use crate::engine::{text, replay};",
        "use crate::{engine::text::Error, view::Picture};",
        "fn f() { super::super::app::App::new() }",
        "use crate::Reprise;",
        "use sfml::window::Key;",
    ];
    for source in sources {
        assert_eq!(faults("engine/ecs/world.rs", source).len(), 1, "{source}");
    }
    assert_eq!(
        faults(
            "engine/ecs/world.rs",
            "use super::{Entity, World};\nuse crate::engine::value::Vec2;"
        ),
        [""; 0]
    );
}

/// Tests are debug builds, so none of them would notice this going.
#[test]
fn release_builds_check_for_overflow() {
    assert!(
        include_str!("../Cargo.toml")
            .contains("[profile.release.package.reprise]\noverflow-checks = true")
    );
}
