//! One setting, seen as a TOML value.

use bolo_core::bot::Skill;
use bolo_core::rules::Rules;
use bolo_core::world::GameType;
use icu_normalizer::ComposingNormalizer;
use toml_edit::Value;

use crate::rules;

/// A mutable reference to one setting, with its type and range.
pub(super) enum SettingRef<'a> {
    Flag(&'a mut bool),
    UpTo(u8, &'a mut u8),
    Positive(&'a mut u32),
    Megabytes(&'a mut u32),
    Skill(&'a mut Skill),
    GameType(&'a mut GameType),
    Rules(&'a mut Rules),
    Text(&'a mut String),
    /// Text to be drawn, so its accents are joined to their letters. A path's must not be.
    Name(&'a mut String),
    Texts(&'a mut Vec<String>),
}

impl SettingRef<'_> {
    pub fn get(&self) -> Value {
        match self {
            Self::Flag(flag) => (**flag).into(),
            Self::UpTo(_, number) => i64::from(**number).into(),
            Self::Positive(number) | Self::Megabytes(number) => i64::from(**number).into(),
            Self::Skill(skill) => skill.to_string().into(),
            Self::GameType(game_type) => name_of(**game_type).into(),
            Self::Rules(chosen) => rules::on_one_line(chosen).into(),
            Self::Text(text) | Self::Name(text) => text.as_str().into(),
            Self::Texts(texts) => texts.iter().collect(),
        }
    }

    /// None, with nothing changed, if `value` is not what is [`wanted`](Self::wanted).
    pub fn set(&mut self, value: &Value) -> Option<()> {
        match self {
            Self::Flag(flag) => **flag = value.as_bool()?,
            Self::UpTo(most, number) => {
                **number = value.as_integer()?.try_into().ok().filter(|n| *n <= *most)?;
            }
            Self::Positive(number) => {
                **number = value.as_integer()?.try_into().ok().filter(|&n| n > 0)?;
            }
            Self::Megabytes(number) => **number = value.as_integer()?.try_into().ok()?,
            Self::Skill(skill) => **skill = value.as_str()?.parse().ok()?,
            Self::GameType(game_type) => {
                let (typed, all) = (
                    value.as_str()?.trim(),
                    [GameType::Open, GameType::Tournament, GameType::Strict],
                );
                **game_type =
                    all.into_iter().find(|&it| name_of(it).eq_ignore_ascii_case(typed))?;
            }
            Self::Rules(chosen) => **chosen = rules::from_one_line(value.as_str()?)?,
            Self::Text(text) => **text = value.as_str()?.to_owned(),
            Self::Name(name) => {
                **name = ComposingNormalizer::new_nfc().normalize(value.as_str()?).into_owned()
            }
            Self::Texts(list) => **list = texts(value)?.into_iter().map(str::to_owned).collect(),
        }
        Some(())
    }

    pub fn wanted(&self) -> String {
        match self {
            Self::Flag(_) => "true or false, with no quotes".to_owned(),
            Self::UpTo(most, _) => format!("a whole number from 0 to {most}, with no quotes"),
            Self::Positive(_) => "a whole number above 0, with no quotes".to_owned(),
            Self::Megabytes(_) => "a whole number of megabytes, with no unit or quotes".to_owned(),
            Self::Skill(_) => r#""easy", "normal" or "hard", in quotes"#.to_owned(),
            Self::GameType(_) => r#""open", "tournament" or "strict", in quotes"#.to_owned(),
            Self::Rules(_) => {
                r#"a preset, or figures such as "tank.armour = 12", in quotes"#.to_owned()
            }
            Self::Text(_) | Self::Name(_) => "text in quotes".to_owned(),
            Self::Texts(_) => r#"a list such as ["one", "two"]"#.to_owned(),
        }
    }
}

fn name_of(game_type: GameType) -> &'static str {
    match game_type {
        GameType::Open => "open",
        GameType::Tournament => "tournament",
        GameType::Strict => "strict",
    }
}

/// A list of strings, or one alone. Empty strings count for nothing.
pub(super) fn texts(value: &Value) -> Option<Vec<&str>> {
    let mut texts = match value {
        Value::Array(list) => list.iter().map(Value::as_str).collect::<Option<_>>()?,
        single => vec![single.as_str()?],
    };
    texts.retain(|text| !text.is_empty());
    Some(texts)
}
