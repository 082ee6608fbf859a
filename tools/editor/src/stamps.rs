//! Our own stamps: pieces of map that can be put down again and again.

use bolo_core::map::Map;
use bolo_core::terrain::{Cell, Terrain};

use crate::objects::ObjectData;
use crate::{MIDDLE, ObjectKind};

/// In the order of [`Terrain::ALL`]. `*` is a mine in grass, and `P` and `B` stand on road.
const SIGNS: &str = "#~sc=Trg%b.";

/// Deep sea, `.`, leaves the map as it is.
#[rustfmt::skip]
const DRAWINGS: [(&str, &[&str]); 6] = [
    ("Fort", &[
        "####=####",
        "#Pgg=ggg#",
        "#ggg=ggg#",
        "#gg===gg#",
        "====B====",
        "#gg===gg#",
        "#ggg=ggg#",
        "#ggg=ggP#",
        "####=####",
    ]),
    ("Outpost", &[
        ".TTgTT.",
        "TTgggTT",
        "Tg#=#gT",
        "gg=B=Pg",
        "Tg#=#gT",
        "TTgggTT",
        ".TTgTT.",
    ]),
    ("Bunker", &[
        "%#g#%",
        "#g*g#",
        "g*P*g",
        "#g*g#",
        "%#g#%",
    ]),
    ("Harbour", &[
        "ggg=B=ggg",
        "g=======g",
        "g=b~b~b=g",
        "g=~~~~~=g",
        "##~~~~~##",
        ".##~~~##.",
    ]),
    ("Islet", &[
        "...~~~~~...",
        ".~~~ggg~~~.",
        "~~gggTTgg~~",
        "~ggggTTTgg~",
        "~gsgBgTTgg~",
        "~~ssggggg~~",
        ".~~~ggg~~~.",
        "...~~~~~...",
    ]),
    ("Village", &[
        "T##g=g#gT",
        "g##g=g##g",
        "gggg=gggg",
        "=========",
        "gggg=gcgg",
        "g#Tg=g%rg",
        "T##g=g##T",
    ]),
];

/// Each with its name. A stamp is a map, of which all but the deep sea counts.
pub fn bundled() -> impl Iterator<Item = (&'static str, Map)> {
    DRAWINGS.into_iter().map(|(name, rows)| (name, drawn(rows)))
}

/// Centred on the middle square. Any other sign is grass.
fn drawn(rows: &[&str]) -> Map {
    let mut map = Map::default();
    for (row, south) in rows.iter().zip(-(rows.len() as i32 / 2)..) {
        for (sign, east) in row.chars().zip(-(row.len() as i32 / 2)..) {
            let Some(square) = MIDDLE.offset(east, south) else { continue };
            let object = [('P', ObjectKind::Pillbox), ('B', ObjectKind::Base)]
                .into_iter()
                .find(|it| it.0 == sign);
            let ground = if object.is_some() { Terrain::Road } else { Terrain::Grass };
            let terrain = SIGNS.find(sign).map_or(ground, |index| Terrain::ALL[index]);
            map.grid.set(square, Cell::new(terrain).with_mine(sign == '*'));
            if let Some((_, kind)) = object {
                ObjectData::new(kind, square).store(&mut map, None);
            }
        }
    }
    map
}
