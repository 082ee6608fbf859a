//! Rules files: TOML that gives just the figures which differ from the standard.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use bolo_core::rules::{Figure, Preset, Rules};
use toml_edit::{Item, TableLike};

use crate::storage;
use crate::typed_file::{self, is_same_name, place, quoted};

const MAX_KIB: usize = 64;

/// Reads the file of that name or, if there is none, the preset.
pub fn load(name: &Path) -> Result<Rules> {
    if let Some(preset) = name.to_str().and_then(Preset::named).filter(|_| !storage::is_file(name))
    {
        return Ok(preset.rules());
    }
    let presets = Preset::ALL.map(Preset::name).join(", ");
    ensure!(
        storage::entry(name).is_ok(),
        "there is no file {}, and the presets are {presets}",
        name.display()
    );
    let text = typed_file::read(name, MAX_KIB).map_err(|error| format!("{error:#}"));
    text.and_then(|text| parse(&text))
        .map_err(|fault| anyhow!("cannot use the rules in {}, {fault}", name.display()))
}

fn parse(text: &str) -> Result<Rules, String> {
    let mut reader = Reader { text, rules: Rules::STANDARD, seen: Vec::new() };
    reader.table("", typed_file::parse_toml(text)?.as_table()).map(|()| reader.rules)
}

struct Reader<'a> {
    text: &'a str,
    rules: Rules,
    seen: Vec<Figure>,
}

impl Reader<'_> {
    fn table(&mut self, prefix: &str, table: &dyn TableLike) -> Result<(), String> {
        for (key, item) in table.iter() {
            let name = format!("{prefix}{}", key.trim());
            if let Some(inner) = item.as_table_like() {
                self.table(&format!("{name}."), inner)?;
            } else if let Err(why) = self.figure(&name, item) {
                return Err(format!(
                    "{}: {why}",
                    place(self.text, table.key(key).and_then(|it| it.span()))
                ));
            }
        }
        Ok(())
    }

    fn figure(&mut self, name: &str, item: &Item) -> Result<(), String> {
        let figure =
            Figure::all().find(|it| is_same_name(it.name(), name)).ok_or_else(|| unknown(name))?;
        if self.seen.contains(&figure) {
            return Err(format!("{} is given twice", figure.name()));
        }
        self.seen.push(figure);
        let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
        let number = number.ok_or_else(|| {
            format!("{} must be {}, with no quotes", figure.name(), figure.allowed())
        })?;
        self.rules.set(figure, number).map_err(|error| format!("{error}, not {number}"))
    }
}

/// Offers the figures that have the same group, or the same name in another.
fn unknown(name: &str) -> String {
    let (group, own) = name.rsplit_once('.').unwrap_or(("", name));
    let with = |is_like: &dyn Fn((&str, &str)) -> bool| {
        Vec::from_iter(
            Figure::all().map(Figure::name).filter(|it| it.split_once('.').is_some_and(is_like)),
        )
    };
    let similar = [with(&|it| is_same_name(it.1, own)), with(&|it| is_same_name(it.0, group))];
    match similar.iter().find(|names| !names.is_empty()) {
        Some(names) => format!("{} is no figure. There is {}", quoted(name), names.join(", ")),
        None => format!("{} is no figure. `bolo rules` lists them", quoted(name)),
    }
}

/// A file with every figure, its meaning and its range. Those that are standard are commented out.
pub fn as_file(rules: &Rules) -> String {
    let mut text =
        "# Rules for Bolo. To change a figure, take the # from its line. Then use --rules FILE.\n\
        # A square is 256 units, a second is 50 ticks, and a full turn is 256 bradians.\n"
            .to_owned();
    let mut last_group = "";
    for figure in Figure::all() {
        let (group, name) = figure.name().split_once('.').unwrap_or_default();
        if std::mem::replace(&mut last_group, group) != group {
            _ = write!(text, "\n[{group}]\n");
        }
        let (amount, mark) =
            (rules.get(figure), if rules.get(figure) == figure.standard() { "# " } else { "" });
        _ = write!(
            text,
            "## {}: {}.\n{mark}{name} = {amount}\n",
            figure.meaning(),
            figure.allowed()
        );
    }
    text
}

/// As the settings keep them: a preset's name, or else the figures that differ.
pub(crate) fn on_one_line(rules: &Rules) -> String {
    let figures =
        rules.differences().map(|(figure, amount)| format!("{} = {amount}", figure.name()));
    Preset::of(rules).map_or_else(|| Vec::from_iter(figures).join(", "), |it| it.name().to_owned())
}

pub(crate) fn from_one_line(line: &str) -> Option<Rules> {
    Preset::named(line.trim()).map(Preset::rules).or_else(|| parse(&line.replace(',', "\n")).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_printed_or_remembered_reads_back_the_same() {
        let mut extreme = Rules::STANDARD;
        Figure::all().for_each(|it| extreme.set(it, *it.range().end()).unwrap());
        for rules in Preset::ALL.map(Preset::rules).into_iter().chain([extreme]) {
            assert_eq!(parse(&as_file(&rules)), Ok(rules));
            assert_eq!(from_one_line(&on_one_line(&rules)), Some(rules));
        }
    }

    #[test]
    fn a_file_is_read_as_people_type_it() {
        let clean = parse("[tank]\narmour = 12\n[pillbox]\ncalm_reload = 1").unwrap();
        assert_eq!(clean.differences().count(), 2);
        assert_eq!(
            parse("\u{feff}Tank.Armour=12.0\r\npillbox = { calm-reload = 1 }\r\n"),
            Ok(clean)
        );
    }

    #[test]
    fn a_mistake_names_its_line_and_what_is_allowed() {
        for (line, words) in [
            ("armour = 41", "tank.armour must be a whole number from 2 to 40, not 41"),
            ("armour = 9.5", "a whole number from 2 to 40, not 9.5"),
            ("reload = \"1\"", "from 0.1 to 3 s, in steps of 0.02, with no quotes"),
            ("armor = 9", "\"tank.armor\" is no figure. There is tank.armour, tank.capacity"),
            ("harvest = 9", "There is builder.harvest"),
            ("Range = 8", "tank.range is given twice"),
            ("reload = 0,5", ""),
        ] {
            let error = parse(&format!("[tank]\nrange = 8\n{line}")).unwrap_err();
            assert!(error.starts_with("line 3: ") && error.contains(words), "{error}");
        }
    }
}
