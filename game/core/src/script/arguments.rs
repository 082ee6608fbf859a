//! Reads what a script passes to a function. An error goes on from the parameter's name.

use bolo_sandbox::Value;

use crate::bot::Skill;
use crate::ids::{BaseId, PillboxId, SeatId, Side, TeamId};
use crate::mode::{OrderKind, PanelText};
use crate::rules::Figure;
use crate::stocks::Stocks;
use crate::terrain::Terrain;
use crate::text::{Message, Name};
use crate::units::{Area, Square};
use crate::wire::Millis;
use crate::world::GameType;

pub(super) trait Argument: Sized {
    fn read(value: &Value) -> Result<Self, String>;

    fn check(value: &Value) -> Result<(), String> {
        Self::read(value).map(drop)
    }
}

/// A span that a timer or a countdown can have.
pub(super) struct Seconds(pub Millis);

/// The stocks that a record names.
pub(super) struct SomeStocks([Option<u8>; 4]);

impl SomeStocks {
    const NAMES: [&str; 4] = ["armour", "shells", "mines", "wood"];

    pub fn over(&self, old: Stocks) -> Stocks {
        let [armour, shells, mines, wood] = self.0;
        Stocks {
            armour: armour.unwrap_or(old.armour),
            shells: shells.unwrap_or(old.shells),
            mines: mines.unwrap_or(old.mines),
            wood: wood.unwrap_or(old.wood),
        }
    }
}

/// Implements [`Argument`] from what is wanted, in words, and a function that may find it.
macro_rules! arguments {
    ($($kind:ty, $wanted:expr, $find:expr;)*) => {$(
        impl Argument for $kind {
            fn read(value: &Value) -> Result<Self, String> {
                let find: fn(&Value) -> Option<Self> = $find;
                find(value).ok_or_else(|| format!("must be {}, not {value}", $wanted))
            }
        }
    )*};
}

arguments! {
    u8, "a whole number from 0 to 255", whole;
    i32, "a whole number", whole;
    f64, "a number", number;
    Seconds, "from 0.25 to 86400", |it| {
        number(it).filter(|it| (0.25..=86_400.0).contains(it)).map(|it| Seconds(Millis((it * 1000.0).round() as u32)))
    };
    SeatId, "a number from 1 to 16", |it| SeatId::new(index(it)?);
    BaseId, "a number from 1 to 16", |it| BaseId::new(index(it)?);
    PillboxId, "a number from 1 to 16", |it| PillboxId::new(index(it)?);
    TeamId, "a number from 1 to 16", |it| TeamId::new(index(it)?);
    Side, "a side's number, from 1", |it| index(it).map(Side);
    Name, "text of 1 to 24 characters", |it| {
        text(it).filter(|it| (1..=Name::MAX_CHARS).contains(&it.chars().count())).map(Name::new)
    };
    Message, "text", |it| text(it).map(Message::new);
    PanelText, "text", |it| text(it).map(PanelText::new);
    Square, "[x, y] from 0 to 255, or a record with x and y", square;
    Area, "[x1, y1, x2, y2] from 0 to 255, around(place, radius) or a place", area;
    Terrain, one_of(Terrain::ALL.map(terrain_name)), |it| {
        Terrain::ALL.into_iter().find(|&terrain| Some(terrain_name(terrain)) == text(it))
    };
    Skill, one_of(["easy", "normal", "hard"]), |it| text(it)?.parse().ok();
    OrderKind, one_of(OrderKind::ALL.map(OrderKind::name)), |it| {
        OrderKind::ALL.into_iter().find(|kind| Some(kind.name()) == text(it))
    };
    GameType, one_of(["open", "tournament", "strict"]), |it| match text(it)? {
        "open" => Some(GameType::Open),
        "tournament" => Some(GameType::Tournament),
        "strict" => Some(GameType::Strict),
        _ => None,
    };
    Figure, "one that `bolo rules` lists, such as \"tank.armour\"", |it| Figure::named(text(it)?);
    SomeStocks, "a record with armour, shells, mines or wood, each from 0 to 255", |it| {
        let Value::Record(fields) = it else { return None };
        let mut stocks = [None; 4];
        for (name, value) in fields {
            stocks[SomeStocks::NAMES.iter().position(|it| it == name)?] = Some(whole(value)?);
        }
        Some(SomeStocks(stocks))
    };
}

impl<T: Argument> Argument for Option<T> {
    fn read(value: &Value) -> Result<Self, String> {
        (*value != Value::Nothing).then(|| T::read(value)).transpose()
    }
}

pub(super) fn terrain_name(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Wall => "wall",
        Terrain::River => "river",
        Terrain::Swamp => "swamp",
        Terrain::Crater => "crater",
        Terrain::Road => "road",
        Terrain::Forest => "forest",
        Terrain::Rubble => "rubble",
        Terrain::Grass => "grass",
        Terrain::DamagedWall => "damaged_wall",
        Terrain::Boat => "boat",
        Terrain::DeepSea => "deep_sea",
    }
}

fn one_of<const N: usize>(names: [&str; N]) -> String {
    format!("one of {}", names.join(" "))
}

fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    if let Value::Whole(whole) = *value { whole.try_into().ok() } else { None }
}

/// Scripts count from 1, as the editor and the lobby do.
fn index(value: &Value) -> Option<u8> {
    whole::<u8>(value)?.checked_sub(1)
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Whole(whole) => Some(whole as f64),
        Value::Decimal(decimal) => Some(decimal),
        _ => None,
    }
}

fn text(value: &Value) -> Option<&str> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

fn square(value: &Value) -> Option<Square> {
    let (x, y) = match value {
        Value::List(list) if list.len() == 2 => (&list[0], &list[1]),
        Value::Record(fields) => {
            let field = |name| fields.iter().find(|(it, _)| it == name).map(|(_, value)| value);
            field("x").zip(field("y"))?
        }
        _ => return None,
    };
    Some(Square::new(whole(x)?, whole(y)?))
}

fn area(value: &Value) -> Option<Area> {
    match value {
        Value::List(list) if list.len() == 4 => {
            let corner = |at: usize| Some(Square::new(whole(&list[at])?, whole(&list[at + 1])?));
            Some(Area::between(corner(0)?, corner(2)?))
        }
        _ => square(value).map(|square| Area::around(square, 0)),
    }
}
